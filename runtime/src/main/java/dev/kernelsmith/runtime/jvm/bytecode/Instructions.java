package dev.kernelsmith.runtime.jvm.bytecode;

import dev.kernelsmith.intrinsic.Atomics;
import dev.kernelsmith.runtime.jvm.site.Site;
import java.lang.runtime.ObjectMethods;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;

/** Questions about single instructions. */
public final class Instructions {
    /** The field in which javac keeps the constants of an enum. */
    public static final String ENUM_VALUES = "$VALUES";

    private static final String ATOMICS = Type.getInternalName(Atomics.class);

    private static final Pattern THROWING = Pattern.compile(
            "\\w+Exact|(floor|ceil)(Div|Mod)|(divide|remainder)Unsigned|checkIndex|checkFromToIndex|checkFromIndexSize");

    private Instructions() {}

    static List<LabelNode> targets(AbstractInsnNode instruction) {
        if (instruction instanceof TableSwitchInsnNode table) {
            return Stream.concat(table.labels.stream(), Stream.of(table.dflt)).toList();
        }
        if (instruction instanceof LookupSwitchInsnNode lookup) {
            return Stream.concat(lookup.labels.stream(), Stream.of(lookup.dflt)).toList();
        }
        return instruction instanceof JumpInsnNode jump ? List.of(jump.label) : List.of();
    }

    public static boolean isReturn(AbstractInsnNode instruction) {
        return isBetween(instruction, Opcodes.IRETURN, Opcodes.RETURN);
    }

    public static boolean fallsThrough(AbstractInsnNode instruction) {
        return !isBetween(instruction, Opcodes.GOTO, Opcodes.RETURN) && instruction.getOpcode() != Opcodes.ATHROW;
    }

    /** The values by which a branch or switch decides, or 0 for any other instruction. */
    public static int branchOperands(AbstractInsnNode instruction) {
        if (isBetween(instruction, Opcodes.IF_ICMPEQ, Opcodes.IF_ACMPNE)) {
            return 2;
        }
        return targets(instruction).isEmpty() || instruction.getOpcode() == Opcodes.GOTO ? 0 : 1;
    }

    public static boolean isIntegerDivision(AbstractInsnNode instruction) {
        return switch (instruction.getOpcode()) {
            case Opcodes.IDIV, Opcodes.IREM, Opcodes.LDIV, Opcodes.LREM -> true;
            default -> false;
        };
    }

    /** Whether the call is of one of the JDK's methods that a GPU has too and that can throw. */
    public static boolean mayThrow(MethodInsnNode call) {
        if (call.owner.equals("java/lang/String")) {
            return call.name.equals("charAt");
        }
        return call.getOpcode() == Opcodes.INVOKESTATIC
                && (call.owner.startsWith("java/lang/") || call.owner.equals("java/util/Objects"))
                && THROWING.matcher(call.name).matches();
    }

    /** How the instruction touches the element that its first two operands name, or null if it touches none. */
    public static Site.@Nullable Use use(AbstractInsnNode instruction) {
        if (isBetween(instruction, Opcodes.IALOAD, Opcodes.SALOAD)) {
            return Site.Use.READ;
        }
        if (isBetween(instruction, Opcodes.IASTORE, Opcodes.SASTORE)) {
            return Site.Use.WRITE;
        }
        if (instruction instanceof MethodInsnNode call && call.owner.equals(ATOMICS)) {
            return call.name.equals("get") ? Site.Use.ATOMIC_READ : Site.Use.ATOMIC;
        }
        return null;
    }

    /** The operands of an element access or a call, with the receiver. */
    public static int operands(AbstractInsnNode instruction) {
        if (instruction instanceof MethodInsnNode call) {
            return Type.getArgumentCount(call.desc) + (call.getOpcode() == Opcodes.INVOKESTATIC ? 0 : 1);
        }
        return use(instruction) == Site.Use.READ ? 2 : 3;
    }

    /** Whether this is the {@code equals}, {@code hashCode} or {@code toString} that a record gets by default. */
    public static boolean isGeneratedForRecord(MethodNode method) {
        return Stream.of(method.instructions.toArray())
                .anyMatch(instruction -> instruction instanceof InvokeDynamicInsnNode dynamic
                        && dynamic.bsm.getOwner().equals(Type.getInternalName(ObjectMethods.class)));
    }

    private static boolean isBetween(AbstractInsnNode instruction, int first, int last) {
        return instruction.getOpcode() >= first && instruction.getOpcode() <= last;
    }
}
