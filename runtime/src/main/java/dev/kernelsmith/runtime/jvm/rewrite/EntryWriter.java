package dev.kernelsmith.runtime.jvm.rewrite;

import dev.kernelsmith.format.IdKind;
import dev.kernelsmith.runtime.descriptor.Declaration;
import dev.kernelsmith.runtime.descriptor.KernelDescriptor;
import dev.kernelsmith.runtime.descriptor.Parameter;
import dev.kernelsmith.runtime.descriptor.Reduction;
import dev.kernelsmith.runtime.jvm.analysis.Plan;
import dev.kernelsmith.runtime.jvm.bytecode.Types;
import dev.kernelsmith.runtime.jvm.run.CopyLoader;
import dev.kernelsmith.runtime.jvm.run.Cores;
import dev.kernelsmith.runtime.jvm.run.Entry;
import dev.kernelsmith.runtime.jvm.run.Geometry;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.InstructionAdapter;

/** Writes a kernel's {@link Entry}. */
public final class EntryWriter {
    private static final List<String> ID_FIELDS = List.of("x", "y", "z");

    // The slots of both methods of Entry.
    private static final int FIRST_PARAMETER = 1;
    private static final int ARGUMENTS = 2;
    private static final int COUNTER = 3;
    private static final int END = 4;
    private static final int INVOCATION = 5;
    private static final int UNPACKED = 6;

    private final KernelDescriptor kernel;
    private final boolean isRow;
    private final InstructionAdapter out;
    private final MethodCopy output;

    private EntryWriter(KernelDescriptor kernel, boolean isRow, ClassWriter writer) {
        this.kernel = kernel;
        this.isRow = isRow;
        String descriptor = "(" + (isRow ? "" : "[") + Rewriter.INVOCATION.getDescriptor() + "[Ljava/lang/Object;II)V";
        out = method(writer, isRow ? "runRow" : "runLanes", descriptor);
        output = new MethodCopy(out, isRow ? FIRST_PARAMETER : INVOCATION);
    }

    static byte[] write(KernelDescriptor kernel, Plan plan, Rewriter.Copy copy, Rewriter.@Nullable Copy combiner) {
        ClassWriter writer = ClassCopy.newWriter();
        String[] interfaces = {Type.getInternalName(Entry.class)};
        writer.visit(
                Opcodes.V17,
                Opcodes.ACC_PUBLIC | Opcodes.ACC_SYNTHETIC,
                CopyLoader.ENTRY_CLASS,
                null,
                "java/lang/Object",
                interfaces);
        InstructionAdapter constructor = method(writer, "<init>", "()V");
        constructor.load(0, Types.OBJECT);
        constructor.invokespecial("java/lang/Object", "<init>", "()V", false);
        constructor.areturn(Type.VOID_TYPE);
        constructor.visitMaxs(0, 0);
        Reduction reduction = kernel.reduction();
        TotalCode total = reduction == null ? null : new TotalCode(reduction, combiner);
        new EntryWriter(kernel, true, writer).writeLoop(plan, copy, total);
        new EntryWriter(kernel, false, writer).writeLoop(plan, copy, total);
        if (total != null) {
            total.writeCombine(method(writer, "combine", TotalCode.COMBINE));
        }
        return writer.toByteArray();
    }

    private static InstructionAdapter method(ClassWriter writer, String name, String descriptor) {
        InstructionAdapter out =
                new InstructionAdapter(writer.visitMethod(Opcodes.ACC_PUBLIC, name, descriptor, null, null));
        out.visitCode();
        return out;
    }

    private void writeLoop(Plan plan, Rewriter.Copy copy, @Nullable TotalCode total) {
        List<Declaration> parameters = kernel.declarations();
        for (int i = 0; i < parameters.size(); i++) {
            if (idOf(parameters.get(i)) == null) {
                Type type = Type.getType(parameters.get(i).type());
                out.load(ARGUMENTS, Types.OBJECT);
                out.iconst(i);
                out.aload(Types.OBJECT);
                Types.castFromObject(out, type);
                out.store(UNPACKED + 2 * i, type);
            }
        }
        int free = UNPACKED + 2 * parameters.size();
        if (total != null) {
            total.start(out, free);
        }
        Label head = new Label();
        Label done = new Label();
        out.mark(head);
        out.load(COUNTER, Type.INT_TYPE);
        out.load(END, Type.INT_TYPE);
        out.ificmpge(done);
        if (!isRow) {
            out.load(FIRST_PARAMETER, Types.OBJECT);
            out.load(COUNTER, Type.INT_TYPE);
            out.aload(Rewriter.INVOCATION);
            out.store(INVOCATION, Rewriter.INVOCATION);
        }
        for (int i = 0; i < parameters.size(); i++) {
            Parameter.Id id = idOf(parameters.get(i));
            if (id != null) {
                pushId(id.kind(), id.axis().ordinal());
            } else {
                out.load(UNPACKED + 2 * i, Type.getType(parameters.get(i).type()));
            }
        }
        output.loadInvocation();
        copy.call(out);
        if (total != null) {
            total.add(out, free, output::loadInvocation);
            if (!isRow) {
                total.handOver(out, free, output::loadInvocation);
            }
        }
        out.iinc(COUNTER, 1);
        output.poll(plan.loops().isLongNestIfRepeated(Cores.MAX_CHUNK));
        out.goTo(head);
        out.mark(done);
        if (total != null && isRow) {
            total.handOver(out, free, output::loadInvocation);
        }
        out.areturn(Type.VOID_TYPE);
        out.visitMaxs(0, 0);
    }

    private Parameter.@Nullable Id idOf(Declaration declared) {
        return !declared.isRecordOfArrays() && kernel.parameters().get(declared.parameter()) instanceof Parameter.Id id
                ? id
                : null;
    }

    private void pushId(IdKind kind, int axis) {
        switch (kind) {
            case GLOBAL_ID -> pushGlobalId(axis);
            case LOCAL_ID -> divideGlobalId(axis, Opcodes.LREM);
            case WORKGROUP_ID -> divideGlobalId(axis, Opcodes.LDIV);
            case GRID_SIZE -> output.ask("gridSize", Type.INT_TYPE, axis);
            case WORKGROUP_COUNT -> output.ask("workgroupCount", Type.INT_TYPE, axis);
        }
    }

    private void pushGlobalId(int axis) {
        if (isRow && axis == 0) {
            out.load(COUNTER, Type.INT_TYPE);
        } else {
            output.loadInvocation();
            out.getfield(Rewriter.INVOCATION.getInternalName(), ID_FIELDS.get(axis), "I");
        }
    }

    /** Unsigned, since an id past a grid of nearly 2^31 has wrapped around. */
    private void divideGlobalId(int axis, int opcode) {
        pushGlobalId(axis);
        out.invokestatic("java/lang/Integer", "toUnsignedLong", "(I)J", false);
        out.lconst(Geometry.workgroupSize(kernel)[axis]);
        out.visitInsn(opcode);
        out.visitInsn(Opcodes.L2I);
    }
}
