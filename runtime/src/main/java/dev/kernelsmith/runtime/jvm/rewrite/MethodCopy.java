package dev.kernelsmith.runtime.jvm.rewrite;

import dev.kernelsmith.runtime.jvm.bytecode.Types;
import dev.kernelsmith.runtime.jvm.cancel.Safepoints;
import dev.kernelsmith.runtime.jvm.run.CopyLoader;
import dev.kernelsmith.runtime.jvm.run.InvocationState;
import java.lang.invoke.CallSite;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.InstructionAdapter;

/** The copy of a method as it is written. Its extra parameter moves the original's other locals up by one slot. */
final class MethodCopy {
    private static final Handle LINK_POLL = new Handle(
            Opcodes.H_INVOKESTATIC,
            Type.getInternalName(CopyLoader.class),
            "linkPoll",
            MethodType.methodType(CallSite.class, MethodHandles.Lookup.class, String.class, MethodType.class)
                    .toMethodDescriptorString(),
            false);

    private final InstructionAdapter out;
    private final int invocationSlot;

    MethodCopy(InstructionAdapter out, int invocationSlot) {
        this.out = out;
        this.invocationSlot = invocationSlot;
    }

    InstructionAdapter asm() {
        return out;
    }

    int slot(int original) {
        return original < invocationSlot ? original : original + 1;
    }

    void loadInvocation() {
        out.load(invocationSlot, Rewriter.INVOCATION);
    }

    /** Pushes a number without using the constant pool, which has less room than a kernel may have sites. */
    void push(int number) {
        if (number <= Short.MAX_VALUE) {
            out.iconst(number);
            return;
        }
        out.iconst(number / Short.MAX_VALUE);
        out.iconst(Short.MAX_VALUE);
        out.mul(Type.INT_TYPE);
        out.iconst(number % Short.MAX_VALUE);
        out.add(Type.INT_TYPE);
    }

    /** Calls a method of the invocation with constant arguments. */
    void ask(String method, Type result, int... arguments) {
        loadInvocation();
        for (int argument : arguments) {
            push(argument);
        }
        invoke(method, "(" + "I".repeat(arguments.length) + ")" + result.getDescriptor());
    }

    /** Calls a method of the invocation, which is on the stack under the arguments. */
    void invoke(String method, String descriptor) {
        out.invokevirtual(Rewriter.INVOCATION.getInternalName(), method, descriptor, false);
    }

    /** Pushes where the array in one of the original's locals starts in its holder. */
    void pushStartOf(int local) {
        loadInvocation();
        out.load(slot(local), Types.OBJECT);
        invoke("startOf", "(Ljava/lang/Object;)I");
    }

    /** Calls a static method of {@link InvocationState} with what is on the stack, the invocation and a constant. */
    void hand(String method, String stackDescriptors, int constant) {
        hand(method, stackDescriptors, () -> push(constant));
    }

    /** The same with any int. */
    void hand(String method, String stackDescriptors, Runnable pushInt) {
        loadInvocation();
        pushInt.run();
        String descriptor = "(" + stackDescriptors + Rewriter.INVOCATION.getDescriptor() + "I)V";
        out.invokestatic(Rewriter.INVOCATION.getInternalName(), method, descriptor, false);
    }

    /** Lets a launch be cancelled at this pass of a loop. */
    void poll(boolean isLongNest) {
        out.visitInvokeDynamicInsn("poll", "()V", LINK_POLL);
        if (isLongNest && !Safepoints.areInEveryLoop()) {
            out.invokestatic(Type.getInternalName(Safepoints.class), "pass", "()V", false);
        }
    }

    void jumpIfSuspended(Label target) {
        loadInvocation();
        out.getfield(Rewriter.INVOCATION.getInternalName(), "suspended", "Z");
        out.ifne(target);
    }
}
