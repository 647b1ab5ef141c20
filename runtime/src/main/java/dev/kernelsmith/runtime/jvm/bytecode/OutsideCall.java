package dev.kernelsmith.runtime.jvm.bytecode;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/**
 * On the way to a throw, a call or a read of a field that goes to the program's own classes and not to their copies. So
 * an exception may be made by any code, and is of its real class.
 */
public final class OutsideCall extends MethodInsnNode {
    private final UserClass holder;
    private final int originalOpcode;
    private final String originalOwner;
    private final String member;
    private final String originalDescriptor;

    /** The descriptor is a method's, also for a field. That of a constructor returns what it makes. */
    private OutsideCall(
            ClassFiles classes, UserClass user, int opcode, String owner, String member, String descriptor) {
        super(
                Opcodes.INVOKESTATIC,
                Types.OBJECT.getInternalName(),
                "outside",
                erase(user, descriptor, opcode == Opcodes.INVOKEVIRTUAL),
                false);
        holder = classes.write(user, "Outside", Types.OBJECT.getInternalName());
        originalOpcode = opcode;
        originalOwner = owner;
        this.member = member;
        originalDescriptor = descriptor;
    }

    /** What takes the place of the instruction, if it gives an object that no copy could make. */
    static @Nullable OutsideCall of(ClassFiles classes, UserClass user, AbstractInsnNode instruction) {
        int opcode = instruction.getOpcode();
        if (instruction instanceof FieldInsnNode read && opcode == Opcodes.GETSTATIC) {
            Type type = Type.getType(read.desc);
            return isForeign(classes, user, type) && classes.find(user, type.getInternalName()) != null
                    ? new OutsideCall(classes, user, opcode, read.owner, read.name, "()" + read.desc)
                    : null;
        }
        if (!(instruction instanceof MethodInsnNode call) || classes.find(user, call.owner) == null) {
            return null;
        }
        boolean constructs = call.name.equals("<init>");
        Type result = constructs ? Type.getObjectType(call.owner) : Type.getReturnType(call.desc);
        boolean isPlain = constructs || opcode == Opcodes.INVOKESTATIC || opcode == Opcodes.INVOKEVIRTUAL;
        // The program's class has no way to make the equal of such an object.
        boolean takesObject = Stream.concat(
                        Stream.of(Type.getArgumentTypes(call.desc)),
                        Stream.of(Type.getObjectType(call.owner)).limit(opcode == Opcodes.INVOKEVIRTUAL ? 1 : 0))
                .filter(type -> type.getSort() == Type.OBJECT)
                .map(type -> classes.find(user, type.getInternalName()))
                .anyMatch(type -> type != null && type.isImmutableClass());
        return isPlain && (constructs || !takesObject) && isForeign(classes, user, result)
                ? new OutsideCall(
                        classes,
                        user,
                        opcode,
                        call.owner,
                        call.name,
                        Type.getMethodDescriptor(result, Type.getArgumentTypes(call.desc)))
                : null;
    }

    /** Whether no value of a kernel has the type. */
    static boolean isForeign(ClassFiles classes, UserClass user, Type type) {
        if (type.getSort() != Type.OBJECT || type.equals(Types.OBJECT)) {
            return false;
        }
        UserClass own = classes.find(user, type.getInternalName());
        return own == null
                ? !ClassFiles.load(user, type.getInternalName()).isInterface()
                : !own.isInterface() && !own.isEnum() && !own.isRecord();
    }

    /** An empty class for the method that makes this call. */
    public UserClass holder() {
        return holder;
    }

    /** The original, with this call's descriptor. If it is out of reach, the fault says so. */
    public MethodHandle target(Originals originals) {
        ClassLoader loader = holder.host().getClassLoader();
        MethodType erased = MethodType.fromMethodDescriptorString(desc, loader);
        MethodHandle target;
        try {
            target = originals
                    .member(
                            ClassFiles.load(holder, originalOwner),
                            originalOpcode,
                            member,
                            MethodType.fromMethodDescriptorString(originalDescriptor, loader))
                    .asFixedArity()
                    .asType(erased);
        } catch (UnsupportedCodeException refusal) {
            MethodHandle failing = MethodHandles.throwException(erased.returnType(), UnsupportedCodeException.class);
            return MethodHandles.dropArguments(failing.bindTo(refusal), 0, erased.parameterList());
        }
        for (int i = 0; i < erased.parameterCount(); i++) {
            if (!erased.parameterType(i).isPrimitive()) {
                target = MethodHandles.filterArguments(target, i, new OriginalValues(originals, loader).converter());
            }
        }
        return target;
    }

    /** A copy must not name the program's classes, whose names stand for other copies there. */
    private static String erase(UserClass user, String descriptor, boolean hasReceiver) {
        Type[] parameters = Stream.of(Type.getArgumentTypes(hasReceiver ? Types.withReceiver(descriptor) : descriptor))
                .map(type -> Types.isReference(type) ? Types.OBJECT : type)
                .toArray(Type[]::new);
        Class<?> result = ClassFiles.load(user, Type.getReturnType(descriptor).getInternalName());
        while (ClassFiles.isCopied(result)) {
            result = result.getSuperclass();
        }
        return Type.getMethodDescriptor(Type.getType(result), parameters);
    }
}
