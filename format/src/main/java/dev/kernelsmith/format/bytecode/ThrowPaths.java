package dev.kernelsmith.format.bytecode;

import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;

/** Finds the code that can only end in a throw. Both the processor and the JVM device let it make objects. */
public final class ThrowPaths {
    private ThrowPaths() {}

    /** {@return the instructions from which every way leads to a throw, and none through a loop} */
    public static Set<AbstractInsnNode> in(MethodNode method) {
        Set<AbstractInsnNode> found = Collections.newSetFromMap(new IdentityHashMap<>());
        int known;
        do {
            known = found.size();
            for (AbstractInsnNode step = method.instructions.getLast(); step != null; step = step.getPrevious()) {
                if (step.getOpcode() == Opcodes.ATHROW || (!found.isEmpty() && leadsOnlyTo(step, found)))
                    found.add(step);
            }
        } while (found.size() > known);
        return found;
    }

    private static boolean leadsOnlyTo(AbstractInsnNode step, Set<AbstractInsnNode> found) {
        if (step instanceof TableSwitchInsnNode table)
            return found.contains(table.dflt) && found.containsAll(table.labels);
        if (step instanceof LookupSwitchInsnNode lookup)
            return found.contains(lookup.dflt) && found.containsAll(lookup.labels);
        if (step instanceof JumpInsnNode jump)
            return found.contains(jump.label) && (jump.getOpcode() == Opcodes.GOTO || found.contains(jump.getNext()));
        boolean returns = step.getOpcode() >= Opcodes.RET && step.getOpcode() <= Opcodes.RETURN;
        return !returns && found.contains(step.getNext());
    }
}
