package dev.kernelsmith.runtime.jvm.site;

import dev.kernelsmith.intrinsic.Subgroup;
import dev.kernelsmith.intrinsic.Workgroup;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/**
 * A method of {@code Workgroup} or {@code Subgroup} at which the invocations wait for each other.
 *
 * @param type the sort of its ASM {@link Type}; values travel as longs, and floating-point ones as their bits
 */
public record Collective(boolean subgroup, String name, int type) {
    static final String WORKGROUP = Type.getInternalName(Workgroup.class);
    static final String SUBGROUP = Type.getInternalName(Subgroup.class);

    private static final Set<String> QUERIES = Set.of("inGrid", "size", "lane", "flatIndex", "width", "height");

    public static @Nullable Collective of(AbstractInsnNode instruction) {
        if (instruction instanceof MethodInsnNode call && isCooperation(call) && !QUERIES.contains(call.name)) {
            return new Collective(
                    call.owner.equals(SUBGROUP),
                    call.name,
                    Type.getReturnType(call.desc).getSort());
        }
        return null;
    }

    public static boolean isCooperation(MethodInsnNode call) {
        return call.owner.equals(WORKGROUP) || call.owner.equals(SUBGROUP);
    }

    public boolean isUniform() {
        return !subgroup && !name.equals("exclusiveSum");
    }

    @Override
    public String toString() {
        return (subgroup ? "Subgroup." : "Workgroup.") + name;
    }
}
