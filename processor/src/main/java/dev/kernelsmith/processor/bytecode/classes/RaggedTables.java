package dev.kernelsmith.processor.bytecode.classes;

import java.util.HashSet;
import java.util.Set;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.IntInsnNode;

/** Finds the tables whose initialiser lists rows of different lengths. The runtime refuses any other that is ragged. */
public final class RaggedTables {
    private RaggedTables() {}

    /** {@return the names of those fields} */
    public static Set<String> in(byte[] classFile) {
        ClassNode owner = new ClassNode();
        try {
            new ClassReader(classFile).accept(owner, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
        } catch (IllegalArgumentException | IndexOutOfBoundsException unreadable) {
            return Set.of();
        }
        Set<String> ragged = new HashSet<>();
        Set<Integer> lengths = new HashSet<>();
        for (AbstractInsnNode instruction : ClassFileCache.initialiser(owner)) {
            AbstractInsnNode before = instruction.getPrevious();
            if (instruction.getOpcode() == Opcodes.NEWARRAY && before instanceof IntInsnNode push)
                lengths.add(push.operand);
            else if (instruction.getOpcode() == Opcodes.NEWARRAY
                    && before.getOpcode() >= Opcodes.ICONST_0
                    && before.getOpcode() <= Opcodes.ICONST_5) lengths.add(before.getOpcode() - Opcodes.ICONST_0);
            if (instruction instanceof FieldInsnNode store && store.getOpcode() == Opcodes.PUTSTATIC) {
                if (lengths.size() > 1) ragged.add(store.name);
                lengths.clear();
            }
        }
        return ragged;
    }
}
