package dev.kernelsmith.runtime.jvm;

import dev.kernelsmith.runtime.descriptor.KernelDescriptor;
import dev.kernelsmith.runtime.descriptor.Parameter;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.BasicInterpreter;
import org.objectweb.asm.tree.analysis.BasicValue;
import org.objectweb.asm.tree.analysis.Interpreter;

/** What each instruction makes of the {@link Fact}s of its operands. */
final class FactInterpreter extends Interpreter<Fact> {
    // Asked only for the size of a result, for which it ignores the operands.
    private static final BasicInterpreter SIZES = new BasicInterpreter();
    private static final BasicValue ANY = BasicValue.INT_VALUE;

    /** Gives the result of a call of a helper, or null for any other call. */
    interface Helpers {
        @Nullable
        Fact call(AbstractInsnNode instruction, List<Fact> arguments);
    }

    private final KernelDescriptor kernel;
    private final Helpers helpers;

    FactInterpreter(KernelDescriptor kernel, Helpers helpers) {
        super(Opcodes.ASM9);
        this.kernel = kernel;
        this.helpers = helpers;
    }

    @Override
    public Fact newValue(@Nullable Type type) {
        return new Fact(1, Fact.VARYING);
    }

    @Override
    public Fact newOperation(AbstractInsnNode instruction) throws AnalyzerException {
        if (instruction instanceof FieldInsnNode field && field.desc.startsWith("[")) {
            return Fact.array(new ArrayOrigin(ArrayOrigin.Space.CONSTANT, field.name, -1));
        }
        return new Fact(sizeOf(SIZES.newOperation(instruction)), Fact.UNIFORM);
    }

    @Override
    public Fact copyOperation(AbstractInsnNode instruction, Fact value) {
        return value;
    }

    @Override
    public Fact unaryOperation(AbstractInsnNode instruction, Fact value) throws AnalyzerException {
        return switch (instruction.getOpcode()) {
            case Opcodes.INEG, Opcodes.IINC, Opcodes.CHECKCAST -> value;
            case Opcodes.NEWARRAY, Opcodes.ANEWARRAY -> Fact.array(ArrayOrigin.UNNAMED);
            case Opcodes.ARRAYLENGTH -> new Fact(1, value.arrays().size() == 1 ? Fact.UNIFORM : value.axes());
            default -> uniformIf(value.isUniform(), sizeOf(SIZES.unaryOperation(instruction, ANY)));
        };
    }

    @Override
    public Fact binaryOperation(AbstractInsnNode instruction, Fact first, Fact second) throws AnalyzerException {
        int size = sizeOf(SIZES.binaryOperation(instruction, ANY, ANY));
        boolean uniform = first.isUniform() && second.isUniform();
        // VARYING has every bit and UNIFORM none, so this is right for those too.
        Fact sum = new Fact(1, first.axes() | second.axes());
        return switch (instruction.getOpcode()) {
            case Opcodes.IADD, Opcodes.ISUB -> sum;
            case Opcodes.IMUL -> first.isUniform() || second.isUniform() ? sum : sum.varying();
            case Opcodes.ISHL -> second.isUniform() ? sum : sum.varying();
            case Opcodes.AALOAD -> uniform ? first : first.varying();
            default -> uniformIf(uniform && (Instructions.use(instruction) == null || isNeverWritten(first)), size);
        };
    }

    @Override
    public Fact ternaryOperation(AbstractInsnNode instruction, Fact array, Fact index, Fact value) {
        return value;
    }

    @Override
    public Fact naryOperation(AbstractInsnNode instruction, List<? extends Fact> values) throws AnalyzerException {
        if (instruction.getOpcode() == Opcodes.MULTIANEWARRAY) {
            return Fact.array(ArrayOrigin.UNNAMED);
        }
        Fact returned = helpers.call(instruction, List.copyOf(values));
        if (returned != null) {
            return returned;
        }
        int size = sizeOf(SIZES.naryOperation(instruction, List.of()));
        if (instruction instanceof MethodInsnNode call && Collective.isCooperation(call)) {
            Collective collective = Collective.of(call);
            return uniformIf(collective == null ? call.name.equals("size") : collective.isUniform(), size);
        }
        return uniformIf(
                values.stream().allMatch(v -> v.isUniform() && v.arrays().isEmpty()), size);
    }

    @Override
    public void returnOperation(AbstractInsnNode instruction, Fact value, Fact expected) {
        // Analysis collects the returned values, since it knows which paths lead to them.
    }

    @Override
    public Fact merge(Fact first, Fact second) {
        return first.join(second);
    }

    private boolean isNeverWritten(Fact array) {
        return !array.arrays().isEmpty() && array.arrays().stream().allMatch(this::isNeverWritten);
    }

    private boolean isNeverWritten(ArrayOrigin origin) {
        return origin.space() == ArrayOrigin.Space.CONSTANT
                || (origin.isParameter()
                        && kernel.parameters().get(origin.parameter()) instanceof Parameter.Array array
                        && !array.access().writes());
    }

    private static Fact uniformIf(boolean uniform, int size) {
        return new Fact(size, uniform ? Fact.UNIFORM : Fact.VARYING);
    }

    private static int sizeOf(@Nullable BasicValue result) {
        return result == null ? 1 : result.getSize();
    }
}
