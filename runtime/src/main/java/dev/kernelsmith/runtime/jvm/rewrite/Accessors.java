package dev.kernelsmith.runtime.jvm.rewrite;

import dev.kernelsmith.runtime.descriptor.KernelDescriptor;
import dev.kernelsmith.runtime.jvm.bytecode.Types;
import dev.kernelsmith.runtime.jvm.run.Faults;
import dev.kernelsmith.runtime.jvm.run.OvershootWatch;
import dev.kernelsmith.runtime.jvm.site.ArrayOrigin;
import dev.kernelsmith.runtime.jvm.site.Observed;
import dev.kernelsmith.runtime.jvm.site.Site;
import java.util.HashMap;
import java.util.Map;
import java.util.OptionalDouble;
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
 *
 * <p>Each takes room in its caller's constant pool. So in a very large kernel, the later sites that are alike share one
 * method, and pass it their number.
 */
final class Accessors {
    static final String CLASS = "dev/kernelsmith/runtime/jvm/generated/Accessors";

    private static final int ARRAY = 0;
    private static final int INDEX = 1;
    private static final int VALUE = 2;

    private static final int MAX_UNSHARED = 1024;

    /** Writes an accessor's code, and leaves the result of its last path on the stack. */
    private interface Body {
        void write(MethodCopy output, Runnable pushSite);
    }

    /** All that an accessor's code depends on, but for the site's number. */
    private record Form(
            String operation,
            Type signature,
            boolean followsViews,
            boolean observes,
            boolean watchesOvershoot,
            boolean checksSet,
            OptionalDouble pad) {
        Form(AbstractInsnNode instruction, Type signature) {
            this(operationOf(instruction), signature, false, false, false, false, OptionalDouble.empty());
        }
    }

    private final KernelDescriptor kernel;
    private final Observed observed;
    private final boolean followsViews;
    private final ClassWriter writer = ClassCopy.newWriter();
    private final Map<Form, Rewriter.Copy> shared = new HashMap<>();
    private int unshared;

    Accessors(KernelDescriptor kernel, Observed observed, boolean followsViews) {
        this.followsViews = followsViews;
        this.kernel = kernel;
        this.observed = observed;
        writer.visit(Opcodes.V17, Opcodes.ACC_PUBLIC | Opcodes.ACC_SYNTHETIC, CLASS, null, "java/lang/Object", null);
    }

    void element(MethodCopy caller, Site.Element site, AbstractInsnNode instruction, Type array) {
        Type element = Types.componentOf(array);
        Type signature = switch (site.use()) {
            case READ -> Type.getMethodType(element, array, Type.INT_TYPE);
            case WRITE -> Type.getMethodType(Type.VOID_TYPE, array, Type.INT_TYPE, element);
            case ATOMIC, ATOMIC_READ -> Type.getMethodType(((MethodInsnNode) instruction).desc);
        };
        Form form = new Form(
                operationOf(instruction),
                signature,
                followsViews && element.getSort() != Type.ARRAY && mayBeSharedOrBuffer(site),
                observed != Observed.NOTHING && element.getSort() != Type.ARRAY && mayBeSharedOrBuffer(site),
                element.getSort() != Type.ARRAY && OvershootWatch.mayWatch(kernel, site),
                site.use() == Site.Use.READ && element.getSort() == Type.OBJECT && isLocal(site),
                site.arrays().size() == 1 && !Types.isReference(element)
                        ? Faults.pad(kernel, site, site.arrays().get(0))
                        : OptionalDouble.empty());
        invoke(caller, site, form, (output, pushSite) -> {
            InstructionAdapter out = output.asm();
            Label outside = new Label();
            out.load(INDEX, Type.INT_TYPE);
            out.iflt(outside);
            out.load(INDEX, Type.INT_TYPE);
            out.load(ARRAY, array);
            out.arraylength();
            out.ificmpge(outside);
            if (form.followsViews()) {
                followView(output, array);
            }
            if (form.watchesOvershoot()) {
                bring(output, pushSite, site.use(), element);
            }
            if (form.observes()) {
                observe(output, pushSite, site.use(), element);
            }
            if (form.checksSet()) {
                loadElementArguments(output, pushSite);
                output.invoke("checkSet", "(ILjava/lang/Object;I)V");
            }
            perform(out, signature, instruction);
            out.mark(outside);
            if (form.pad().isPresent()) {
                // Without a call on this path, the JIT compiler can optimise the loop around it.
                out.dconst(form.pad().getAsDouble());
                substitute(out, element);
                return;
            }
            loadElementArguments(output, pushSite);
            if (Types.isReference(signature.getReturnType())) {
                output.invoke("outsideObjects", "(ILjava/lang/Object;I)Ljava/lang/Object;");
                out.checkcast(element);
            } else {
                output.invoke("outside", "(ILjava/lang/Object;I)D");
                substitute(out, signature.getReturnType());
            }
        });
    }

    void division(MethodCopy caller, Site site, AbstractInsnNode instruction, Type type) {
        Type signature = Type.getMethodType(type, type, type);
        invoke(caller, site, new Form(instruction, signature), (output, pushSite) -> {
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
            output.loadInvocation();
            pushSite.run();
            output.invoke("divideByZero", "(I)V");
            Types.pushZero(out, type);
        });
    }

    /** Hot code throws without a message or a stack trace, so the exception alone would not tell the fault. */
    void call(MethodCopy caller, Site.Call site, MethodInsnNode call) {
        Type signature = Type.getMethodType(
                call.getOpcode() == Opcodes.INVOKESTATIC
                        ? call.desc
                        : "(L" + call.owner + ";" + call.desc.substring(1));
        invoke(caller, site, new Form(call, signature), (output, pushSite) -> {
            InstructionAdapter out = output.asm();
            Label start = new Label();
            Label thrown = new Label();
            out.visitTryCatchBlock(start, thrown, thrown, Type.getInternalName(RuntimeException.class));
            out.mark(start);
            perform(out, signature, call);
            out.mark(thrown);
            output.hand("callFailed", Type.getDescriptor(RuntimeException.class), pushSite);
            Types.pushZero(out, signature.getReturnType());
        });
    }

    byte[] finish() {
        return writer.toByteArray();
    }

    private void invoke(MethodCopy caller, Site site, Form form, Body body) {
        caller.loadInvocation();
        if (unshared < MAX_UNSHARED) {
            unshared++;
            write(site, form.signature(), false, body).call(caller.asm());
        } else {
            caller.push(site.number());
            shared.computeIfAbsent(form, unused -> write(site, form.signature(), true, body))
                    .call(caller.asm());
        }
    }

    private Rewriter.Copy write(Site site, Type signature, boolean takesSite, Body body) {
        String descriptor = Rewriter.withInvocation(signature.getDescriptor()).replace(")", takesSite ? "I)" : ")");
        Rewriter.Copy accessor =
                new Rewriter.Copy(Opcodes.INVOKESTATIC, CLASS, "site" + site.number(), descriptor, false);
        int access = Opcodes.ACC_PUBLIC | Opcodes.ACC_STATIC | Opcodes.ACC_SYNTHETIC;
        InstructionAdapter out =
                new InstructionAdapter(writer.visitMethod(access, accessor.name(), descriptor, null, null));
        out.visitCode();
        int invocationSlot = (signature.getArgumentsAndReturnSizes() >> 2) - 1;
        body.write(
                new MethodCopy(out, invocationSlot),
                takesSite ? () -> out.load(invocationSlot + 1, Type.INT_TYPE) : () -> out.iconst(site.number()));
        out.areturn(signature.getReturnType());
        out.visitMaxs(0, 0);
        return accessor;
    }

    private static String operationOf(AbstractInsnNode instruction) {
        return instruction instanceof MethodInsnNode call
                ? call.owner + "." + call.name
                : String.valueOf(instruction.getOpcode());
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

    /** Turns the array and the index, which has been checked, into those that really have the element. */
    private static void followView(MethodCopy output, Type array) {
        InstructionAdapter out = output.asm();
        output.pushStartOf(ARRAY);
        out.load(INDEX, Type.INT_TYPE);
        out.add(Type.INT_TYPE);
        out.store(INDEX, Type.INT_TYPE);
        output.loadInvocation();
        out.load(ARRAY, array);
        output.invoke("holderOf", "(Ljava/lang/Object;)Ljava/lang/Object;");
        out.checkcast(array);
        out.store(ARRAY, array);
    }

    private static void bring(MethodCopy output, Runnable pushSite, Site.Use use, Type element) {
        output.loadInvocation();
        pushSite.run();
        if (use.onlyReads()) {
            output.asm().dconst(0);
        } else {
            output.asm().load(VALUE, element);
            output.asm().cast(element, Type.DOUBLE_TYPE);
        }
        output.invoke("bring", "(ID)V");
    }

    private static void observe(MethodCopy output, Runnable pushSite, Site.Use use, Type element) {
        InstructionAdapter out = output.asm();
        loadElementArguments(output, pushSite);
        if (use != Site.Use.WRITE) {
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
        LongBitsCasts.pack(out, element);
        out.load(VALUE, element);
        LongBitsCasts.pack(out, element);
        output.invoke("store", "(ILjava/lang/Object;IJJ)V");
    }

    private static void loadElementArguments(MethodCopy output, Runnable pushSite) {
        output.loadInvocation();
        pushSite.run();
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
