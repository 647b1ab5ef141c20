package dev.kernelsmith.runtime.jvm;

import dev.kernelsmith.runtime.descriptor.KernelDescriptor;
import java.util.OptionalDouble;
import java.util.function.Consumer;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.InstructionAdapter;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/**
 * Writes a small method for each array access and integer division, which checks it and knows its site.
 *
 * <p>A method of its own keeps the copy short enough to be inlined, and keeps one site's faults out of the JIT
 * compiler's profile of the others. The methods are synthetic and have no lines, so debuggers step over them.
 */
final class Accessors {
    static final String CLASS = "dev/kernelsmith/runtime/jvm/generated/Accessors";

    private static final int ARRAY = 0;
    private static final int INDEX = 1;
    private static final int VALUE = 2;

    private final KernelDescriptor kernel;
    private final Observed observed;
    private final ClassWriter writer = ClassCopy.newWriter();

    Accessors(KernelDescriptor kernel, Observed observed) {
        this.kernel = kernel;
        this.observed = observed;
        writer.visit(Opcodes.V17, Opcodes.ACC_PUBLIC | Opcodes.ACC_SYNTHETIC, CLASS, null, "java/lang/Object", null);
    }

    Rewriter.Copy element(Site.Element site, AbstractInsnNode instruction, Type array) {
        Type element = Types.componentOf(array);
        Type signature = switch (site.use()) {
            case READ -> Type.getMethodType(element, array, Type.INT_TYPE);
            case WRITE -> Type.getMethodType(Type.VOID_TYPE, array, Type.INT_TYPE, element);
            case ATOMIC -> Type.getMethodType(((MethodInsnNode) instruction).desc);
        };
        return write(site, signature, output -> {
            InstructionAdapter out = output.asm();
            Label outside = new Label();
            out.load(INDEX, Type.INT_TYPE);
            out.iflt(outside);
            out.load(INDEX, Type.INT_TYPE);
            out.load(ARRAY, array);
            out.arraylength();
            out.ificmpge(outside);
            if (observed != Observed.NOTHING && element.getSort() != Type.ARRAY && mayBeSharedOrBuffer(site)) {
                observe(output, site, element);
            }
            if (site.use() == Site.Use.READ && element.getSort() == Type.OBJECT && isLocal(site)) {
                loadElementArguments(output, site);
                output.invoke("checkSet", "(ILjava/lang/Object;I)V");
            }
            perform(out, signature, instruction);
            out.mark(outside);
            OptionalDouble pad = site.arrays().size() == 1 && !Types.isReference(element)
                    ? Faults.pad(kernel, site, site.arrays().get(0))
                    : OptionalDouble.empty();
            if (pad.isPresent()) {
                // Without a call on this path, the JIT compiler can optimise the loop around it.
                out.dconst(pad.getAsDouble());
                substitute(out, element);
                return;
            }
            loadElementArguments(output, site);
            if (Types.isReference(signature.getReturnType())) {
                output.invoke("outsideObjects", "(ILjava/lang/Object;I)Ljava/lang/Object;");
                out.checkcast(element);
            } else {
                output.invoke("outside", "(ILjava/lang/Object;I)D");
                substitute(out, signature.getReturnType());
            }
        });
    }

    Rewriter.Copy division(Site site, AbstractInsnNode instruction, Type type) {
        Type signature = Type.getMethodType(type, type, type);
        return write(site, signature, output -> {
            InstructionAdapter out = output.asm();
            Label zero = new Label();
            out.load(type.getSize(), type);
            if (type.getSort() == Type.LONG) {
                out.lconst(0);
                out.lcmp();
            }
            out.ifeq(zero);
            perform(out, signature, instruction);
            out.mark(zero);
            output.ask("divideByZero", Type.VOID_TYPE, site.number());
            Types.pushZero(out, type);
        });
    }

    /** Hot code throws without a message or a stack trace, so the exception alone would not tell the fault. */
    Rewriter.Copy call(Site.Call site, MethodInsnNode call) {
        Type signature = Type.getMethodType(
                call.getOpcode() == Opcodes.INVOKESTATIC
                        ? call.desc
                        : "(L" + call.owner + ";" + call.desc.substring(1));
        return write(site, signature, output -> {
            InstructionAdapter out = output.asm();
            Label start = new Label();
            Label thrown = new Label();
            out.visitTryCatchBlock(start, thrown, thrown, Type.getInternalName(RuntimeException.class));
            out.mark(start);
            perform(out, signature, call);
            out.mark(thrown);
            output.hand("callFailed", Type.getDescriptor(RuntimeException.class), site.number());
            Types.pushZero(out, signature.getReturnType());
        });
    }

    byte[] finish() {
        return writer.toByteArray();
    }

    /** The body leaves the result of its last path on the stack. */
    private Rewriter.Copy write(Site site, Type signature, Consumer<Output> body) {
        String descriptor = Rewriter.withInvocation(signature.getDescriptor());
        Rewriter.Copy accessor =
                new Rewriter.Copy(Opcodes.INVOKESTATIC, CLASS, "site" + site.number(), descriptor, false);
        int access = Opcodes.ACC_PUBLIC | Opcodes.ACC_STATIC | Opcodes.ACC_SYNTHETIC;
        InstructionAdapter out =
                new InstructionAdapter(writer.visitMethod(access, accessor.name(), descriptor, null, null));
        out.visitCode();
        body.accept(new Output(out, (signature.getArgumentsAndReturnSizes() >> 2) - 1));
        out.areturn(signature.getReturnType());
        out.visitMaxs(0, 0);
        return accessor;
    }

    private static void perform(InstructionAdapter out, Type signature, AbstractInsnNode instruction) {
        int slot = 0;
        for (Type operand : signature.getArgumentTypes()) {
            out.load(slot, operand);
            slot += operand.getSize();
        }
        instruction.accept(out);
        out.areturn(signature.getReturnType());
    }

    private static boolean isLocal(Site.Element site) {
        return !site.arrays().isEmpty()
                && site.arrays().stream().allMatch(origin -> origin.space() == ArrayOrigin.Space.LOCAL);
    }

    private static boolean mayBeSharedOrBuffer(Site.Element site) {
        return site.arrays().isEmpty() || site.arrays().stream().anyMatch(ArrayOrigin::isParameter);
    }

    private static void observe(Output output, Site.Element site, Type element) {
        InstructionAdapter out = output.asm();
        loadElementArguments(output, site);
        if (site.use() != Site.Use.WRITE) {
            output.invoke("access", "(ILjava/lang/Object;I)V");
            return;
        }
        if (Types.isReference(element)) {
            out.load(VALUE, element);
            output.invoke("storeObject", "(ILjava/lang/Object;ILjava/lang/Object;)V");
            return;
        }
        out.load(ARRAY, Types.OBJECT);
        out.load(INDEX, Type.INT_TYPE);
        out.aload(element);
        Words.pack(out, element);
        out.load(VALUE, element);
        Words.pack(out, element);
        output.invoke("store", "(ILjava/lang/Object;IJJ)V");
    }

    private static void loadElementArguments(Output output, Site site) {
        output.loadInvocation();
        output.asm().iconst(site.number());
        output.asm().load(ARRAY, Types.OBJECT);
        output.asm().load(INDEX, Type.INT_TYPE);
    }

    /** Turns the double that stands for a missing element into the result. */
    private static void substitute(InstructionAdapter out, Type result) {
        if (result.getSort() == Type.VOID) {
            out.pop2();
        } else if (result.getSort() == Type.BOOLEAN) {
            out.dconst(0);
            out.cmpl(Type.DOUBLE_TYPE);
            out.iconst(1);
            out.and(Type.INT_TYPE);
        } else {
            out.cast(Type.DOUBLE_TYPE, result);
        }
    }
}
