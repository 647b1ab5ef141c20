package dev.kernelsmith.processor.bytecode.flow;

import dev.kernelsmith.format.bytecode.PatternSwitches;
import dev.kernelsmith.format.bytecode.ThrowPaths;
import dev.kernelsmith.processor.bytecode.classes.ClassFileCache;
import dev.kernelsmith.processor.bytecode.instructions.Failure;
import dev.kernelsmith.processor.diagnostic.CompileError;
import dev.kernelsmith.processor.diagnostic.Location;
import dev.kernelsmith.processor.diagnostic.Problem;
import dev.kernelsmith.processor.front.calls.Intrinsics;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.analysis.AnalyzerException;

/** A compiled method, prepared for translation. Instructions are known by their index in ASM's list. */
public final class Body {
    private static final String ASSERTIONS_DISABLED = "$assertionsDisabled";

    private final String className;
    private final String file;
    private final String name;
    private final MethodNode method;
    private final Webs webs;
    private final int[] lines;
    private final Set<AbstractInsnNode> throwPaths;
    /** By its last instruction: the first of each statement that ends by writing an element. */
    private final Map<Integer, Integer> writes = new HashMap<>();

    private final List<Node> nodes;
    private final Set<Integer> loopHeads = new HashSet<>();

    /** @throws CompileError at {@code call} if a GPU could not follow the method's control flow */
    public Body(ClassNode owner, MethodNode original, Location call) {
        className = ClassFileCache.binaryName(owner.name);
        String simpleName = className.substring(className.lastIndexOf('.') + 1);
        file = owner.sourceFile != null ? owner.sourceFile : simpleName.replaceAll("\\$.*", "") + ".java";
        // A nameless class goes by its number after the name of the class around it.
        name = simpleName.replaceFirst("^.*\\$(?=\\D)", "") + "." + original.name;
        method = new MethodNode(original.access, original.name, original.desc, null, null);
        original.accept(method);
        method.tryCatchBlocks.removeIf(Body::guardsRecordPattern);
        if (method.instructions.size() == 0) throw Problem.NO_CODE.at(call, name);
        if (!method.tryCatchBlocks.isEmpty())
            throw Problem.EXCEPTION.at(new Location(file, 0, name, call.anchor(), call));
        PatternSwitches.expand(method);
        throwPaths = ThrowPaths.in(method);
        SwitchChains.split(method);
        goOnAfterAssertions();
        // The first node is then never the head of a loop.
        method.instructions.insert(new InsnNode(Opcodes.NOP));
        try {
            webs = new Webs(owner.name, method);
        } catch (AnalyzerException e) {
            throw Problem.CLASS_FILE.at(call, name, String.valueOf(e.getMessage()));
        }
        lines = new int[method.instructions.size()];
        for (int i = 1; i < lines.length; i++) {
            lines[i] = instruction(i) instanceof LineNumberNode marker ? marker.line : lines[i - 1];
            // A vector's store is guarded as a whole, where it is called.
            if (!isVector()) findWrite(i);
        }
        nodes = Ordering.of(cut(), 0)
                .orElseThrow(() -> Problem.CLASS_FILE.at(call, name, "it has a loop with two entries"));
        Set<Integer> seen = new HashSet<>();
        for (Node node : nodes) {
            seen.add(node.first());
            node.successors().stream().filter(seen::contains).forEach(loopHeads::add);
        }
    }

    public String className() {
        return className;
    }

    /** {@return the source file's name, without folders} */
    public String file() {
        return file;
    }

    /** {@return the name for messages, such as {@code Blas.saxpy}} */
    public String name() {
        return name;
    }

    public boolean isVector() {
        return Intrinsics.isVector(className);
    }

    /** {@return whether the instruction can only lead to a throw} */
    public boolean leadsToThrow(int index) {
        return throwPaths.contains(instruction(index));
    }

    public boolean isLoopHead(Node node) {
        return loopHeads.contains(node.first());
    }

    public long count(Predicate<AbstractInsnNode> test) {
        return Stream.of(method.instructions.toArray()).filter(test).count();
    }

    /** {@return the name of the local that gets the array which this instruction makes} */
    public String nameOfResult(int index) {
        int height = webs.height(index + 1);
        for (int i = index + 1; i < lines.length && webs.height(i) >= height; i++) {
            if (webs.height(i) == height && instruction(i).getOpcode() == Opcodes.ASTORE)
                return webs.of(instruction(i)).name();
        }
        return "array";
    }

    public MethodNode method() {
        return method;
    }

    public Webs webs() {
        return webs;
    }

    /** {@return the nodes that can be reached, in the order of {@link Ordering}} */
    public List<Node> nodes() {
        return nodes;
    }

    public AbstractInsnNode instruction(int index) {
        return method.instructions.get(index);
    }

    /** {@return the instruction's line, or 0 if the class file has none} */
    public int line(int index) {
        return lines[index];
    }

    /** {@return where the statement starts, if the node ends one that writes an element} */
    @Nullable
    public Integer startOfWrite(Node node) {
        return writes.get(node.last());
    }

    /** {@return the start of the statement that has this instruction before its write, or -1} */
    int startOfWriteAround(int index) {
        return writes.entrySet().stream()
                .filter(write -> write.getValue() <= index && index < write.getKey())
                .mapToInt(Map.Entry::getValue)
                .findFirst()
                .orElse(-1);
    }

    /**
     * {@return whether the jump tests for null or for a class} The way that it does not take may be impossible to translate.
     * Other constant conditions must stay, since the overshoot guard does not look at their values.
     */
    public boolean testsClass(int jump) {
        int opcode = instruction(jump).getOpcode();
        return opcode == Opcodes.IFNULL
                || opcode == Opcodes.IFNONNULL
                || instruction(jump - 1).getOpcode() == Opcodes.INSTANCEOF;
    }

    public static boolean readsAssertionStatus(AbstractInsnNode instruction) {
        return instruction instanceof FieldInsnNode field && field.name.equals(ASSERTIONS_DISABLED);
    }

    /** A failed assertion does not leave the method, where other invocations may wait at a barrier. */
    private void goOnAfterAssertions() {
        Deque<LabelNode> ends = new ArrayDeque<>();
        boolean failing = false;
        for (AbstractInsnNode instruction : method.instructions.toArray()) {
            if (readsAssertionStatus(instruction) && instruction.getNext() instanceof JumpInsnNode skip) {
                ends.push(skip.label);
            } else if (instruction instanceof MethodInsnNode call) {
                failing = call.owner.equals("java/lang/AssertionError") && !ends.isEmpty();
            } else if (failing && instruction.getOpcode() == Opcodes.ATHROW) {
                method.instructions.insertBefore(instruction, Failure.instruction());
                method.instructions.set(instruction, new JumpInsnNode(Opcodes.GOTO, ends.pop()));
                failing = false;
            }
        }
    }

    private void findWrite(int index) {
        AbstractInsnNode instruction = instruction(index);
        int operands;
        int last = index;
        if (instruction.getOpcode() >= Opcodes.IASTORE && instruction.getOpcode() <= Opcodes.SASTORE) {
            operands = 3;
        } else if (instruction instanceof MethodInsnNode call
                && Intrinsics.isVector(ClassFileCache.binaryName(call.owner))
                && call.name.equals("store")) {
            operands = 3;
        } else if (instruction instanceof MethodInsnNode call
                && call.owner.equals("dev/kernelsmith/intrinsic/Atomics")
                && (call.getNext().getOpcode() == Opcodes.POP || call.getNext().getOpcode() == Opcodes.POP2)) {
            operands = org.objectweb.asm.Type.getArgumentCount(call.desc);
            last++;
        } else {
            return;
        }
        if (webs.height(index) != operands) return;
        int first = index;
        while (webs.height(first) != 0) first--;
        writes.put(last, first);
    }

    private Map<Integer, Node> cut() {
        TreeSet<Integer> starts = new TreeSet<>(Set.of(0, lines.length));
        writes.forEach((last, first) -> starts.addAll(List.of(first, last + 1)));
        for (int i = 0; i < lines.length; i++) {
            List<Integer> successors = successors(i);
            if (!successors.equals(List.of(i + 1))) {
                starts.addAll(successors);
                starts.add(i + 1);
            }
        }

        Map<Integer, Node> cut = new HashMap<>();
        for (int first : starts.headSet(lines.length)) {
            int last = Objects.requireNonNull(starts.higher(first)) - 1;
            cut.put(first, new Node(first, last, successors(last)));
        }
        return cut;
    }

    /** {@return where the instruction leads, as {@link Node#successors} has it} */
    List<Integer> successors(int index) {
        AbstractInsnNode instruction = instruction(index);
        if (instruction instanceof LookupSwitchInsnNode test)
            return List.of(indexOf(test.labels.get(0)), indexOf(test.dflt));
        if (instruction instanceof JumpInsnNode jump) {
            return jump.getOpcode() == Opcodes.GOTO
                    ? List.of(indexOf(jump.label))
                    : List.of(indexOf(jump.label), index + 1);
        }
        int opcode = instruction.getOpcode();
        boolean leaves = (opcode >= Opcodes.IRETURN && opcode <= Opcodes.RETURN) || opcode == Opcodes.ATHROW;
        return leaves ? List.of() : List.of(index + 1);
    }

    private int indexOf(LabelNode label) {
        return method.instructions.indexOf(label);
    }

    /** Such a handler only wraps what an accessor throws. */
    private static boolean guardsRecordPattern(TryCatchBlockNode block) {
        AbstractInsnNode instruction = block.handler;
        while (instruction.getOpcode() < 0 || instruction.getOpcode() == Opcodes.ASTORE)
            instruction = instruction.getNext();
        return instruction instanceof TypeInsnNode allocation && allocation.desc.equals("java/lang/MatchException");
    }
}
