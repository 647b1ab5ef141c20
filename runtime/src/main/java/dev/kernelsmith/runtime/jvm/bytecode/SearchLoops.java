package dev.kernelsmith.runtime.jvm.bytecode;

import java.lang.invoke.MethodType;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Writes the JDK's methods that search and compare arrays of primitives as loops, as {@link ArrayLoops} does for others. */
public final class SearchLoops {
    private static final Set<String> METHODS = Set.of("binarySearch", "equals", "compare", "mismatch");
    private static final Type INT = Type.INT_TYPE;
    private static final int MOST_STACK = 6;

    private final MethodNode method;
    private final GeneratorAdapter out;
    private final Type element;
    private final int arguments;

    /** An argument, with the locals that hold the ends of its range. */
    private record Range(int array, int from, int to) {}

    private SearchLoops(MethodInsnNode call) {
        method = new MethodNode(Opcodes.ACC_STATIC, call.name, call.desc, null, null);
        out = new GeneratorAdapter(method, method.access, method.name, method.desc);
        element = Type.getArgumentTypes(call.desc)[0].getElementType();
        arguments = Type.getArgumentCount(call.desc);
    }

    public static boolean replaces(MethodInsnNode call) {
        return call.owner.equals("java/util/Arrays") && METHODS.contains(call.name) && !call.desc.startsWith("([L");
    }

    /** A static method that takes the operands of the call. */
    public static MethodNode write(MethodInsnNode call) {
        SearchLoops loops = new SearchLoops(call);
        if (call.name.equals("binarySearch")) {
            loops.search();
        } else {
            loops.walk();
        }
        loops.out.visitMaxs(MOST_STACK, 0);
        return loops.method;
    }

    /** The range narrows around the key. */
    private void search() {
        Range range = range(0);
        int middle = out.newLocal(INT);
        int order = out.newLocal(INT);
        Label absent = out.newLabel();
        Label above = out.newLabel();
        Label differs = out.newLabel();

        Label head = out.mark();
        load(range.from(), range.to());
        out.ifICmp(GeneratorAdapter.GE, absent);
        load(range.from(), range.to());
        out.math(GeneratorAdapter.ADD, INT);
        combine(GeneratorAdapter.SUB, 1);
        combine(GeneratorAdapter.USHR, 1);
        out.storeLocal(middle);
        out.loadArg(range.array());
        load(middle);
        out.arrayLoad(element);
        out.loadArg(arguments - 1);
        compareInto(order);
        out.ifZCmp(GeneratorAdapter.NE, differs);
        load(middle);
        out.returnValue();

        out.mark(differs);
        load(order);
        out.ifZCmp(GeneratorAdapter.GT, above);
        load(middle);
        combine(GeneratorAdapter.ADD, 1);
        out.storeLocal(range.from());
        out.goTo(head);
        out.mark(above);
        load(middle);
        out.storeLocal(range.to());
        out.goTo(head);

        out.mark(absent);
        load(range.from());
        combine(GeneratorAdapter.XOR, -1);
        out.returnValue();
    }

    /** Goes to the first pair of elements that differ. */
    private void walk() {
        List<Range> ranges = List.of(range(0), range(arguments / 2));
        int order = out.newLocal(INT);
        int index = out.newLocal(INT);
        Label ended = out.newLabel();
        Label differs = out.newLabel();
        out.push(0);
        out.storeLocal(index);
        if (method.name.equals("equals")) {
            compareLengths(ranges, order, differs);
        }

        Label head = out.mark();
        for (Range range : ranges) {
            load(index);
            loadLength(range);
            out.ifICmp(GeneratorAdapter.GE, ended);
        }
        for (Range range : ranges) {
            out.loadArg(range.array());
            load(range.from(), index);
            out.math(GeneratorAdapter.ADD, INT);
            out.arrayLoad(element);
        }
        compareInto(order);
        out.ifZCmp(GeneratorAdapter.NE, differs);
        out.iinc(index, 1);
        out.goTo(head);

        out.mark(ended);
        compareLengths(ranges, order, differs);
        out.push(method.name.equals("equals") ? 1 : method.name.equals("mismatch") ? -1 : 0);
        out.returnValue();
        out.mark(differs);
        if (method.name.equals("equals")) {
            out.push(false);
        } else {
            load(method.name.equals("mismatch") ? index : order);
        }
        out.returnValue();
    }

    private Range range(int array) {
        Range range = new Range(array, out.newLocal(INT), out.newLocal(INT));
        if (arguments > 2) {
            out.loadArgs(array + 1, 2);
            out.loadArg(array);
            out.arrayLength();
            out.visitMethodInsn(Opcodes.INVOKESTATIC, "java/util/Objects", "checkFromToIndex", "(III)I", false);
            out.pop();
            out.loadArgs(array + 1, 2);
        } else {
            out.push(0);
            out.loadArg(array);
            out.arrayLength();
        }
        out.storeLocal(range.to());
        out.storeLocal(range.from());
        return range;
    }

    private void compareLengths(List<Range> ranges, int order, Label differs) {
        ranges.forEach(this::loadLength);
        out.math(GeneratorAdapter.SUB, INT);
        out.storeLocal(order);
        load(order);
        out.ifZCmp(GeneratorAdapter.NE, differs);
    }

    /** Compares the two elements on the stack, and leaves the result there too. */
    private void compareInto(int order) {
        Class<?> box = MethodType.fromMethodDescriptorString("()" + element, null)
                .wrap()
                .returnType();
        out.visitMethodInsn(
                Opcodes.INVOKESTATIC,
                Type.getInternalName(box),
                "compare",
                Type.getMethodDescriptor(INT, element, element),
                false);
        out.storeLocal(order);
        load(order);
    }

    private void loadLength(Range range) {
        load(range.to(), range.from());
        out.math(GeneratorAdapter.SUB, INT);
    }

    private void combine(int operation, int constant) {
        out.push(constant);
        out.math(operation, INT);
    }

    private void load(int... locals) {
        IntStream.of(locals).forEach(out::loadLocal);
    }
}
