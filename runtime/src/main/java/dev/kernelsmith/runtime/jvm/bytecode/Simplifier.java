package dev.kernelsmith.runtime.jvm.bytecode;

import dev.kernelsmith.format.bytecode.PatternSwitches;
import dev.kernelsmith.format.bytecode.ThrowPaths;
import java.util.Set;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.JSRInlinerAdapter;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * Turns constructors and lambdas into plain methods and records.
 *
 * <p>The JVM lets no object be stored before its constructor has run, yet a barrier may come among the arguments. So here
 * {@code NEW} gives a blank record that is ready for use, and a constructor is a method that fills it in and returns it.
 */
public final class Simplifier {
    /** The name of such a method, which no Java method can have. */
    public static final String CONSTRUCTOR = "new";

    private final ClassFiles classes;
    private final Synthetics synthetics;
    private final UserClass owner;
    private final MethodNode method;
    private int blanks;

    private Simplifier(ClassFiles classes, Synthetics synthetics, UserClass owner, MethodNode method) {
        this.classes = classes;
        this.synthetics = synthetics;
        this.owner = owner;
        this.method = method;
    }

    /** Returns a changed copy of the method. */
    public static MethodNode simplify(ClassFiles classes, Synthetics synthetics, UserClass owner, MethodNode original) {
        boolean constructor = original.name.equals("<init>");
        // Before version 51, compilers could use subroutines.
        MethodNode method = new JSRInlinerAdapter(
                null,
                original.access,
                constructor ? CONSTRUCTOR : original.name,
                constructor ? returning(original.desc, owner) : original.desc,
                null,
                null);
        original.accept(method);
        method.tryCatchBlocks.removeIf(Simplifier::guardsRecordPattern);
        PatternSwitches.expand(method);
        Simplifier simplifier = new Simplifier(classes, synthetics, owner, method);
        Set<AbstractInsnNode> throwPaths = ThrowPaths.in(method);
        for (AbstractInsnNode instruction : method.instructions.toArray()) {
            if (!throwPaths.contains(instruction) || !simplifier.leaveCopies(instruction)) {
                simplifier.simplify(instruction);
            }
        }
        return method;
    }

    /** Lets the program's own classes make an exception, and returns whether the instruction is dealt with. */
    private boolean leaveCopies(AbstractInsnNode instruction) {
        if (instruction.getOpcode() == Opcodes.ATHROW) {
            // Where exceptions of two classes meet, a copy knows only that it has an object.
            method.instructions.insertBefore(
                    instruction, new TypeInsnNode(Opcodes.CHECKCAST, Type.getInternalName(Throwable.class)));
            return true;
        }
        if (instruction instanceof TypeInsnNode allocation
                && allocation.getOpcode() == Opcodes.NEW
                && allocation.getNext().getOpcode() == Opcodes.DUP
                && classes.find(owner, allocation.desc) != null
                && OutsideCall.isForeign(classes, owner, Type.getObjectType(allocation.desc))) {
            method.instructions.remove(allocation.getNext());
            method.instructions.remove(allocation);
            return true;
        }
        OutsideCall call = OutsideCall.of(classes, owner, instruction);
        if (call != null) {
            method.instructions.set(instruction, call);
        }
        return call != null;
    }

    private void simplify(AbstractInsnNode instruction) {
        if (instruction instanceof TypeInsnNode allocation && allocation.getOpcode() == Opcodes.NEW) {
            allocate(allocation);
        } else if (instruction instanceof MethodInsnNode call && call.name.equals("<init>")) {
            construct(call);
        } else if (instruction.getOpcode() == Opcodes.RETURN && method.name.equals(CONSTRUCTOR)) {
            method.instructions.insertBefore(instruction, new VarInsnNode(Opcodes.ALOAD, 0));
            method.instructions.set(instruction, new InsnNode(Opcodes.ARETURN));
        } else if (instruction instanceof InvokeDynamicInsnNode lambda && Synthetics.isLambda(lambda)) {
            method.instructions.set(lambda, synthetics.closure(owner, lambda));
        } else if (instruction instanceof FieldInsnNode read && read.getOpcode() == Opcodes.GETSTATIC) {
            ClassFiles.Member<FieldNode> field = classes.field(owner, read);
            InvokeDynamicInsnNode lambda = field == null ? null : Initialisers.lambda(field);
            if (field != null && lambda != null) {
                method.instructions.set(read, synthetics.closure(field.owner(), lambda));
            }
        }
    }

    private void allocate(TypeInsnNode allocation) {
        UserClass type = classes.find(owner, allocation.desc);
        if (type == null) {
            return;
        }
        if (!type.isRecord() || allocation.getNext().getOpcode() != Opcodes.DUP) {
            throw new UnsupportedCodeException(owner + "." + method.name + " makes a " + type + ", which is no record");
        }
        method.instructions.remove(allocation.getNext());
        blanks++;
    }

    private void construct(MethodInsnNode call) {
        UserClass type = classes.find(owner, call.owner);
        if (type != null) {
            call.name = CONSTRUCTOR;
            call.desc = returning(call.desc, type);
            if (blanks > 0) {
                blanks--;
            } else {
                // One constructor has called another.
                method.instructions.insert(call, new VarInsnNode(Opcodes.ASTORE, 0));
            }
        } else if (call.owner.equals(owner.node().superName) && owner.isRecord() && method.name.equals(CONSTRUCTOR)) {
            method.instructions.set(call, new InsnNode(Opcodes.POP));
        }
    }

    /** Such a handler only wraps what an accessor throws, and whatever is thrown ends the launch. */
    private static boolean guardsRecordPattern(TryCatchBlockNode block) {
        AbstractInsnNode instruction = block.handler;
        while (instruction.getOpcode() < 0 || instruction.getOpcode() == Opcodes.ASTORE) {
            instruction = instruction.getNext();
        }
        return instruction instanceof TypeInsnNode allocation && allocation.desc.equals("java/lang/MatchException");
    }

    private static String returning(String descriptor, UserClass type) {
        return Type.getMethodDescriptor(type.type(), Type.getArgumentTypes(descriptor));
    }
}
