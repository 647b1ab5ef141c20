package dev.kernelsmith.runtime.jvm.bytecode;

import dev.kernelsmith.annotation.Kernel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.AnnotationNode;
import org.objectweb.asm.tree.IincInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.LocalVariableNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;
import org.objectweb.asm.tree.analysis.BasicValue;
import org.objectweb.asm.tree.analysis.Frame;
import org.objectweb.asm.tree.analysis.SourceInterpreter;
import org.objectweb.asm.tree.analysis.SourceValue;

/** A method as it was compiled. Its instructions are numbered from 0, without ASM's labels and line markers. */
public final class CompiledMethod {
    private final UserClass owner;
    private final @Nullable Place place;
    private final MethodNode method;
    private final List<AbstractInsnNode> instructions = new ArrayList<>();
    private final List<Integer> lines = new ArrayList<>();
    private final List<Frame<BasicValue>> frames = new ArrayList<>();
    private final Map<LabelNode, Integer> labels = new IdentityHashMap<>();
    private final Map<AbstractInsnNode, Integer> indices = new IdentityHashMap<>();
    private final List<Frame<SourceValue>> sources = new ArrayList<>();
    private final ControlFlow flow;

    /** Takes the place that stands for all lines of a method that is not the user's own, or else null. */
    public CompiledMethod(UserClass owner, MethodNode method, @Nullable Place place) {
        this.owner = owner;
        this.method = method;
        this.place = place;
        if (method.instructions.size() == 0 || !method.tryCatchBlocks.isEmpty()) {
            throw new UnsupportedCodeException(this + " is native or handles exceptions");
        }
        Frame<BasicValue>[] types = Types.infer(this, method);
        int line = 0;
        for (int i = 0; i < types.length; i++) {
            AbstractInsnNode node = method.instructions.get(i);
            if (node instanceof LabelNode label) {
                labels.put(label, instructions.size());
            } else if (node instanceof LineNumberNode marker) {
                line = marker.line;
            } else if (types[i] != null) {
                indices.put(node, instructions.size());
                instructions.add(node);
                lines.add(line);
                frames.add(types[i]);
            }
        }
        flow = new ControlFlow(instructions, this::indexOf);
    }

    public UserClass owner() {
        return owner;
    }

    public MethodNode method() {
        return method;
    }

    public String file() {
        return place != null ? place.file() : owner.sourceFile();
    }

    /** Whether its lines are the user's. */
    public boolean isVisible() {
        return place == null;
    }

    public boolean isStatic() {
        return (method.access & Opcodes.ACC_STATIC) != 0;
    }

    public ControlFlow flow() {
        return flow;
    }

    public int size() {
        return instructions.size();
    }

    public AbstractInsnNode instruction(int index) {
        return instructions.get(index);
    }

    public int indexOf(LabelNode label) {
        return Objects.requireNonNull(labels.get(label));
    }

    public int indexOfInstruction(AbstractInsnNode instruction) {
        return Objects.requireNonNull(indices.get(instruction));
    }

    public int line(int index) {
        return place != null ? place.line() : lines.get(index);
    }

    public Place place(int index) {
        return new Place(file(), line(index));
    }

    /** The values on the stack before the instruction. A long or double counts once. */
    public int height(int index) {
        return frames.get(index).getStackSize();
    }

    /** The type of a value on the stack before the instruction, counted from the bottom. */
    public Type stack(int index, int position) {
        return frames.get(index).getStack(position).getType();
    }

    /** The type of a local before the instruction, or null if it holds nothing. */
    public @Nullable Type local(int index, int slot) {
        return frames.get(index).getLocal(slot).getType();
    }

    /** The local that the instruction assigns, or -1. A constructor that assigns a field changes {@code this}. */
    public int assigned(int index) {
        AbstractInsnNode instruction = instruction(index);
        if (instruction.getOpcode() == Opcodes.PUTFIELD) {
            return 0;
        }
        if (instruction instanceof IincInsnNode increment) {
            return increment.var;
        }
        return instruction instanceof VarInsnNode access && access.getOpcode() >= Opcodes.ISTORE ? access.var : -1;
    }

    /** The name of the local that this store assigns, or empty. */
    public String assignedName(int index) {
        for (LocalVariableNode variable : variables()) {
            if (variable.index == assigned(index)
                    && indexOf(variable.start) <= index + 1
                    && index < indexOf(variable.end)) {
                return variable.name;
            }
        }
        return "";
    }

    public List<LocalVariableNode> variables() {
        return Objects.requireNonNullElse(method.localVariables, List.of());
    }

    public int parameterSlots() {
        return (Type.getArgumentsAndReturnSizes(method.desc) >> 2) - (isStatic() ? 1 : 0);
    }

    /** The first instruction of the expressions whose values lie above {@code base} when {@code end} runs. */
    public int startOfOperands(int end, int base) {
        int start = end;
        for (int inside = end; inside >= start; inside--) {
            while (height(start) > base) {
                start--;
            }
            // Each arm of a conditional starts at the same height as the whole. Jumps from before give them away.
            if (inside > start) {
                for (int from : flow.predecessors(inside)) {
                    start = Math.min(start, from);
                }
            }
        }
        return start;
    }

    /** The instruction that pushes the receiver of the call at this index, if only one does. */
    public @Nullable AbstractInsnNode receiverOf(int index) {
        if (sources.isEmpty()) {
            sources.addAll(Arrays.asList(Types.analyse(this, method, new SourceInterpreter())));
        }
        AbstractInsnNode call = instruction(index);
        Set<AbstractInsnNode> pushes = sources.get(method.instructions.indexOf(call))
                .getStack(height(index) - Instructions.operands(call))
                .insns;
        return pushes.size() == 1 ? pushes.iterator().next() : null;
    }

    public boolean hasBoundsChecks() {
        return kernelAttribute("boundsChecks", true).equals(true);
    }

    public int recursionDepth() {
        return (Integer) kernelAttribute("recursionDepth", 0);
    }

    private Object kernelAttribute(String attribute, Object otherwise) {
        for (AnnotationNode annotation :
                Objects.<List<AnnotationNode>>requireNonNullElse(method.visibleAnnotations, List.of())) {
            if (annotation.desc.equals(Type.getDescriptor(Kernel.class)) && annotation.values != null) {
                int name = annotation.values.indexOf(attribute);
                return name < 0 ? otherwise : annotation.values.get(name + 1);
            }
        }
        return otherwise;
    }

    public UnsupportedCodeException unsupported(int index, String what) {
        return new UnsupportedCodeException(what + " at " + file() + ":" + line(index) + " is not supported");
    }

    @Override
    public String toString() {
        return owner + "." + method.name;
    }
}
