package dev.kernelsmith.runtime.jvm.bytecode;

import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.InstructionAdapter;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Writes the JDK's methods that fill and copy arrays as loops, so that each access is checked, guarded and observed. */
public final class ArrayLoops {
    /** The locals of {@code arraycopy} that hold its arrays. Each one's position is in the next. */
    public static final int SOURCE = 0;

    public static final int TARGET = 2;

    private static final Type INT = Type.INT_TYPE;
    private static final int EXTRA_STACK = 6;

    private final MethodNode method;
    private final InstructionAdapter out;
    private final Type array;
    private final int counter;
    private final int spare;

    private ArrayLoops(String name, Type result, Type... parameters) {
        method = new MethodNode(Opcodes.ACC_STATIC, name, Type.getMethodDescriptor(result, parameters), null, null);
        out = new InstructionAdapter(method);
        array = parameters[0];
        counter = (Type.getArgumentsAndReturnSizes(method.desc) >> 2) - 1;
        spare = counter + 1;
        method.maxLocals = spare + 1;
        method.maxStack = EXTRA_STACK;
    }

    public static boolean replaces(MethodInsnNode call) {
        return switch (call.name) {
            // Before version 49, class files name Object for the clone of any array.
            case "clone" -> call.owner.startsWith("[") || call.owner.equals("java/lang/Object");
            case "fill", "copyOf" -> call.owner.equals("java/util/Arrays");
            case "arraycopy" -> call.owner.equals("java/lang/System");
            default -> false;
        };
    }

    /** Whether this is the branch of {@code arraycopy} that compares the positions, with the source's on top of the stack. */
    public static boolean choosesDirection(CompiledMethod code, int index) {
        return !code.isVisible()
                && code.method().name.equals("arraycopy")
                && code.instruction(index).getOpcode() == Opcodes.IF_ICMPLE;
    }

    /** A static method that takes the operands of the call at this index. */
    public static MethodNode write(CompiledMethod caller, int index) {
        MethodInsnNode call = (MethodInsnNode) caller.instruction(index);
        int first = caller.height(index) - Instructions.operands(call);
        Type array = caller.stack(index, first);
        Type other = call.name.equals("arraycopy") ? caller.stack(index, first + 2) : array;
        boolean copies = call.name.equals("clone") || call.name.equals("copyOf");
        if (array.getSort() != Type.ARRAY
                || other.getSort() != Type.ARRAY
                || (copies && Types.componentOf(array).equals(Types.OBJECT))) {
            throw caller.unsupported(index, "a call of " + call.name + " on an array whose type is erased");
        }
        Type[] parameters = call.name.equals("clone") ? new Type[] {array} : Type.getArgumentTypes(call.desc);
        parameters[0] = array;
        if (call.name.equals("arraycopy")) {
            parameters[2] = other;
        }
        ArrayLoops loops = new ArrayLoops(call.name, copies ? array : Type.VOID_TYPE, parameters);
        if (copies) {
            loops.copyOf(parameters.length > 1);
        } else if (call.name.equals("fill")) {
            loops.fill(parameters.length > 2);
        } else {
            loops.copy(other);
        }
        loops.out.areturn(Type.getReturnType(loops.method.desc));
        return loops.method;
    }

    private void fill(boolean hasRange) {
        Type element = Types.componentOf(array);
        if (hasRange) {
            Label hasElements = new Label();
            loadInts(1, 2);
            out.ificmplt(hasElements);
            loadInts(1, 2);
            check("checkFromToIndex", 0);
            out.mark(hasElements);
        }
        repeat(
                hasRange ? () -> loadInts(1) : () -> out.iconst(0),
                hasRange ? () -> loadInts(2) : () -> loadLength(0),
                () -> {
                    out.load(0, array);
                    loadInts(counter);
                    out.load(hasRange ? 3 : 1, element);
                    store(element);
                });
    }

    private void copyOf(boolean hasLength) {
        Type element = Types.componentOf(array);
        Runnable length = hasLength ? () -> loadInts(1) : () -> loadLength(0);
        length.run();
        out.newarray(element);
        out.store(spare, array);
        Runnable end = () -> {
            length.run();
            loadLength(0);
            out.invokestatic("java/lang/Math", "min", "(II)I", false);
        };
        repeat(() -> out.iconst(0), end, () -> {
            out.load(spare, array);
            loadInts(counter);
            out.load(0, array);
            loadInts(counter);
            out.aload(element);
            store(element);
        });
        out.load(spare, array);
    }

    /** The locals are the source, its position, the target, its position and the length. */
    private void copy(Type target) {
        Label hasElements = new Label();
        loadInts(4);
        out.ifgt(hasElements);
        for (int slot : new int[] {SOURCE, TARGET}) {
            loadInts(slot + 1, 4);
            check("checkFromIndexSize", slot);
        }
        out.mark(hasElements);
        Label upwards = new Label();
        Label end = new Label();
        loadInts(TARGET + 1, SOURCE + 1);
        out.ificmple(upwards);
        move(target, true);
        out.goTo(end);
        out.mark(upwards);
        move(target, false);
        out.mark(end);
    }

    private void move(Type target, boolean downwards) {
        repeat(() -> out.iconst(0), () -> loadInts(4), () -> {
            for (int slot : new int[] {TARGET, SOURCE}) {
                out.load(slot, array);
                loadInts(slot + 1);
                if (downwards) {
                    loadInts(4);
                    out.iconst(1);
                    out.sub(INT);
                    loadInts(counter);
                    out.sub(INT);
                } else {
                    loadInts(counter);
                }
                out.add(INT);
            }
            out.aload(Types.componentOf(array));
            store(Types.componentOf(target));
        });
    }

    private void repeat(Runnable from, Runnable to, Runnable body) {
        Label head = new Label();
        Label end = new Label();
        from.run();
        out.store(counter, INT);
        out.mark(head);
        loadInts(counter);
        to.run();
        out.ificmpge(end);
        body.run();
        out.iinc(counter, 1);
        out.goTo(head);
        out.mark(end);
    }

    /** Checks the range on the stack against the array in this slot. The accesses check one that has elements. */
    private void check(String name, int slot) {
        loadLength(slot);
        out.invokestatic("java/util/Objects", name, "(III)I", false);
        out.pop();
    }

    private void store(Type element) {
        if (Types.isReference(element)) {
            out.checkcast(element);
        }
        out.astore(element);
    }

    private void loadLength(int slot) {
        out.load(slot, array);
        out.arraylength();
    }

    private void loadInts(int... slots) {
        for (int slot : slots) {
            out.load(slot, INT);
        }
    }
}
