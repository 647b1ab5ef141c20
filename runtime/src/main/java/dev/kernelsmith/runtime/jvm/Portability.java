package dev.kernelsmith.runtime.jvm;

import java.lang.invoke.StringConcatFactory;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MultiANewArrayInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;

/**
 * Refuses instructions that would not mean the same in a copy. A copy holds only static members, and its loader does not
 * see the program's classes, so objects of those cannot be used.
 */
final class Portability {
    private static final String STRING_CONCATENATION = Type.getInternalName(StringConcatFactory.class);

    private Portability() {}

    static void check(ClassFiles classes, Code code, int index) {
        AbstractInsnNode instruction = code.instruction(index);
        if (instruction.getOpcode() == Opcodes.PUTSTATIC) {
            throw code.unsupported(index, "assigning a static field");
        }
        if (instruction instanceof InvokeDynamicInsnNode dynamic
                && !dynamic.bsm.getOwner().equals(STRING_CONCATENATION)) {
            throw code.unsupported(index, "the lambda or pattern");
        }
        Type type = typeUsedBy(instruction);
        if (classes.isCopied(code, type)) {
            throw code.unsupported(index, "the use of " + type.getClassName());
        }
    }

    private static Type typeUsedBy(AbstractInsnNode instruction) {
        if (instruction instanceof FieldInsnNode field) {
            return field.getOpcode() == Opcodes.GETSTATIC ? Type.getType(field.desc) : Type.getObjectType(field.owner);
        }
        if (instruction instanceof MethodInsnNode call) {
            return Type.getObjectType(call.owner);
        }
        if (instruction instanceof TypeInsnNode use) {
            return Type.getObjectType(use.desc);
        }
        if (instruction instanceof MultiANewArrayInsnNode allocation) {
            return Type.getType(allocation.desc);
        }
        return instruction instanceof LdcInsnNode load && load.cst instanceof Type constant ? constant : Type.VOID_TYPE;
    }
}
