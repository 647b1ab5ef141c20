package dev.kernelsmith.runtime.jvm.rewrite;

import dev.kernelsmith.runtime.descriptor.KernelDescriptor;
import dev.kernelsmith.runtime.jvm.analysis.Plan;
import dev.kernelsmith.runtime.jvm.bytecode.ClassFiles;
import dev.kernelsmith.runtime.jvm.bytecode.CompiledMethod;
import dev.kernelsmith.runtime.jvm.bytecode.Originals;
import dev.kernelsmith.runtime.jvm.bytecode.Types;
import dev.kernelsmith.runtime.jvm.bytecode.UnsupportedCodeException;
import dev.kernelsmith.runtime.jvm.bytecode.UserClass;
import dev.kernelsmith.runtime.jvm.run.CopyLoader;
import dev.kernelsmith.runtime.jvm.run.Faults;
import dev.kernelsmith.runtime.jvm.run.InvocationState;
import dev.kernelsmith.runtime.jvm.run.RewrittenCode;
import dev.kernelsmith.runtime.jvm.site.Observed;
import dev.kernelsmith.runtime.jvm.site.Site;
import java.lang.invoke.CallSite;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassTooLargeException;
import org.objectweb.asm.MethodTooLargeException;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.InstructionAdapter;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Writes the classes that hold a kernel's copied methods. */
public final class Rewriter {
    static final Type INVOCATION = Type.getType(InvocationState.class);

    private static final int MAX_PARAMETER_SLOTS = 255;

    /** A copied method. */
    record Copy(int opcode, String owner, String name, String descriptor, boolean inInterface) {
        void call(InstructionAdapter out) {
            out.visitMethodInsn(opcode, owner, name, descriptor, inInterface);
        }
    }

    private record Form(Plan plan, boolean isStatic) {}

    private final KernelDescriptor kernel;
    private final Observed observed;
    private final boolean followsViews;
    private final ClassFiles classes;
    private final Copies copies;
    private final Accessors accessors;
    private final Map<Form, Copy> methods = new HashMap<>();
    private final List<Site> sites = new ArrayList<>();
    private int savedWords;
    private int savedReferences;

    /** With {@code followsViews}, an array parameter may stand for a range of another array. */
    public Rewriter(KernelDescriptor kernel, Observed observed, boolean followsViews, ClassFiles classes) {
        this.followsViews = followsViews;
        this.kernel = kernel;
        this.observed = observed;
        this.classes = classes;
        copies = new Copies(classes, new Originals(kernel));
        accessors = new Accessors(kernel, observed, followsViews);
    }

    public RewrittenCode rewrite(Plan kernelPlan, @Nullable Plan combiner, CallSite poll) {
        try {
            Map<String, byte[]> files = new HashMap<>();
            files.put(
                    CopyLoader.ENTRY_CLASS,
                    EntryWriter.write(
                            kernel,
                            kernelPlan,
                            copy(new Form(kernelPlan, true), true),
                            combiner == null ? null : copy(new Form(combiner, true), false)));
            files.put(Accessors.CLASS, accessors.finish());
            return new RewrittenCode(
                    copies.load(files, poll),
                    List.copyOf(sites),
                    kernelPlan.code().hasBoundsChecks(),
                    savedWords,
                    savedReferences);
        } catch (MethodTooLargeException e) {
            throw new UnsupportedCodeException(whyTooLarge(e), e);
        } catch (ClassTooLargeException e) {
            throw new UnsupportedCodeException(
                    "with its checks added, what it uses of " + nameOf(e.getClassName()) + " needs "
                            + e.getConstantPoolCount()
                            + " constants, and the JVM allows a class 65535. Move some of its"
                            + " methods into another class",
                    e);
        }
    }

    /** Any other method has been split. */
    private static String whyTooLarge(MethodTooLargeException e) {
        String owner = nameOf(e.getClassName());
        if (e.getMethodName().equals("<clinit>")) {
            return "it reads more static fields of " + owner + " than one method of 64 KiB can copy. Move some of them"
                    + " into another class";
        }
        return "with its checks added, one expression in " + owner + "."
                + e.getMethodName().replaceFirst("\\$part.*", "")
                + " exceeds the JVM's 64 KiB for a method, and cannot be"
                + " split: it is nested too deeply, or makes a message. Compute a part of it in a statement of its own";
    }

    private static String nameOf(String internalName) {
        return Type.getObjectType(internalName).getClassName();
    }

    /**
     * The copy that the call is to run. A record's method stays an instance method where it can, so that a debugger shows {@code this}.
     * It cannot if the verifier does not know the receiver's class, or if the call is repeated without operands to resume.
     */
    Copy copyHelper(Plan plan, MethodInsnNode call) {
        UserClass owner = plan.code().owner();
        boolean isStatic =
                plan.code().isStatic() || plan.suspends() || !owner.isRecord() || !call.owner.equals(owner.name());
        return copy(new Form(plan, isStatic), false);
    }

    private Copy copy(Form form, boolean isKernel) {
        Copy copy = methods.get(form);
        if (copy == null) {
            CompiledMethod code = form.plan().code();
            MethodNode method = code.method();
            if (code.parameterSlots() >= MAX_PARAMETER_SLOTS) {
                throw new UnsupportedCodeException("the parameters of " + code + " take all of the JVM's "
                        + MAX_PARAMETER_SLOTS + " slots, and its checks need one. Pass some of them in a record");
            }
            copies.need(code.owner(), Type.getType(method.desc));
            ClassCopy owner = copies.of(code.owner());
            boolean movesReceiver = form.isStatic() && !code.isStatic();
            String descriptor = withInvocation(movesReceiver ? Types.withReceiver(method.desc) : method.desc);
            copy = new Copy(
                    form.isStatic() ? Opcodes.INVOKESTATIC : Opcodes.INVOKEVIRTUAL,
                    owner.name(),
                    owner.freeName(method.name, descriptor),
                    descriptor,
                    code.owner().isInterface());
            methods.put(form, copy);
            new MethodRewriter(this, form.plan(), isKernel)
                    .write(copy, owner.addMethod(copy.name(), descriptor, form.isStatic()));
        }
        return copy;
    }

    /** The descriptor with the extra parameter. */
    static String withInvocation(String descriptor) {
        return descriptor.replace(")", INVOCATION.getDescriptor() + ")");
    }

    <S extends Site> S addSite(IntFunction<S> withNumber) {
        S site = withNumber.apply(sites.size());
        sites.add(site);
        return site;
    }

    /** Reserves a place in every {@link InvocationState} for a value of this type. */
    int reserve(Type type) {
        return Types.isReference(type) ? savedReferences++ : savedWords++;
    }

    Observed observed() {
        return observed;
    }

    boolean followsViews() {
        return followsViews;
    }

    boolean padsRows() {
        return Faults.padsRows(kernel);
    }

    ClassFiles classes() {
        return classes;
    }

    Copies copies() {
        return copies;
    }

    Accessors accessors() {
        return accessors;
    }
}
