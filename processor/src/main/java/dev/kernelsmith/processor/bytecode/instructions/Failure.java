package dev.kernelsmith.processor.bytecode.instructions;

import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.MethodInsnNode;

/** The instruction that takes the place of the throw in an {@code assert}. */
public final class Failure {
    private static final String REPORT = "<report>";

    private Failure() {}

    /** {@return an instruction that reports the exception on the stack, and goes on} */
    public static MethodInsnNode instruction() {
        return new MethodInsnNode(Opcodes.INVOKESTATIC, "java/lang/Object", REPORT, "(Ljava/lang/Throwable;)V");
    }

    static boolean isInstruction(MethodInsnNode call) {
        return call.name.equals(REPORT);
    }
}
