package dev.kernelsmith.runtime.jvm.rewrite;

import dev.kernelsmith.annotation.Reduce;
import dev.kernelsmith.format.KernelFormat;
import dev.kernelsmith.runtime.descriptor.Reduction;
import dev.kernelsmith.runtime.jvm.bytecode.Types;
import dev.kernelsmith.runtime.jvm.run.Entry;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.InstructionAdapter;

/** The code with which a kernel's entry combines what its invocations return. It keeps the total in some free local slots. */
final class TotalCode {
    /** The descriptor of {@link Entry#combine}. */
    static final String COMBINE =
            Type.getMethodDescriptor(Types.OBJECT, Types.OBJECT, Types.OBJECT, Rewriter.INVOCATION);

    // The slots after the total's own.
    private static final int NEXT = 2;
    private static final int HAS_VALUE = 4;

    private final Reduce op;
    private final Type type;
    private final Rewriter.@Nullable Copy combiner;

    TotalCode(Reduction reduction, Rewriter.@Nullable Copy combiner) {
        this.combiner = combiner;
        op = reduction.op();
        type = Type.getType(reduction.type());
    }

    /** A sum starts from zero, and any other total from the first value. */
    void start(InstructionAdapter out, int total) {
        Types.pushZero(out, type);
        out.store(total, type);
        out.iconst(op == Reduce.SUM ? 1 : 0);
        out.store(total + HAS_VALUE, Type.INT_TYPE);
    }

    /** Takes a value from the stack. */
    void add(InstructionAdapter out, int total, Runnable loadInvocation) {
        Label keep = new Label();
        out.load(total + HAS_VALUE, Type.INT_TYPE);
        out.ifeq(keep);
        out.store(total + NEXT, type);
        out.load(total, type);
        out.load(total + NEXT, type);
        combine(out, loadInvocation);
        out.mark(keep);
        out.store(total, type);
        out.iconst(1);
        out.store(total + HAS_VALUE, Type.INT_TYPE);
    }

    /** Leaves the total in the invocation, and starts another. */
    void handOver(InstructionAdapter out, int total, Runnable loadInvocation) {
        loadInvocation.run();
        out.load(total, type);
        box(out);
        out.putfield(Rewriter.INVOCATION.getInternalName(), "returned", Types.OBJECT.getDescriptor());
        start(out, total);
    }

    void writeCombine(InstructionAdapter out) {
        for (int operand = 1; operand <= 2; operand++) {
            out.load(operand, Types.OBJECT);
            Types.castFromObject(out, type);
        }
        combine(out, () -> out.load(3, Rewriter.INVOCATION));
        box(out);
        out.areturn(Types.OBJECT);
        out.visitMaxs(0, 0);
    }

    private void combine(InstructionAdapter out, Runnable loadInvocation) {
        if (combiner != null) {
            loadInvocation.run();
            combiner.call(out);
        } else if (op == Reduce.SUM) {
            out.add(type);
        } else {
            out.invokestatic(
                    "java/lang/Math", KernelFormat.word(op), Type.getMethodDescriptor(type, type, type), false);
        }
    }

    private void box(InstructionAdapter out) {
        new GeneratorAdapter(out, Opcodes.ACC_STATIC, "box", "()V").valueOf(type);
    }
}
