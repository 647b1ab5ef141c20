package dev.kernelsmith.runtime.jvm;

import dev.kernelsmith.intrinsic.Atomics;
import dev.kernelsmith.runtime.descriptor.KernelDescriptor;
import dev.kernelsmith.runtime.descriptor.Parameter;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Reads the class files of a kernel and its helpers, and resolves the names in them as the JVM does. */
final class ClassFiles {
    private final Map<Class<?>, ClassNode> classes = new HashMap<>();
    private final Map<MethodNode, Code> methods = new IdentityHashMap<>();

    /** A static field with the class that declares it. */
    record StaticVariable(Class<?> owner, FieldNode node) {}

    Code kernel(KernelDescriptor kernel) {
        Type[] types = kernel.parameters().stream()
                .map(Parameter::type)
                .map(Type::getType)
                .toArray(Type[]::new);
        return method(kernel.owner(), kernel.method(), Type.getMethodDescriptor(Type.VOID_TYPE, types));
    }

    /** The helper that this instruction calls, or null if it is no call of a method that gets copied. */
    @Nullable
    Code helper(Code caller, AbstractInsnNode instruction) {
        if (instruction.getOpcode() == Opcodes.INVOKESTATIC && instruction instanceof MethodInsnNode call) {
            Class<?> owner = resolve(caller, call.owner);
            return isCopied(owner) ? method(owner, call.name, call.desc) : null;
        }
        return null;
    }

    /** The field that this instruction reads, or null if it is not of a class that gets copied. */
    @Nullable
    StaticVariable field(Code reader, FieldInsnNode read) {
        Class<?> owner = resolve(reader, read.owner);
        if (!isCopied(owner)) {
            return null;
        }
        StaticVariable found = findField(owner, read);
        if (found == null) {
            throw missing(owner, read.name);
        }
        return found;
    }

    /** Whether the type is one of the program's own, and not the JDK's or an intrinsic. */
    boolean isCopied(Code user, Type type) {
        Type element = type.getSort() == Type.ARRAY ? type.getElementType() : type;
        return element.getSort() == Type.OBJECT && isCopied(resolve(user, element.getInternalName()));
    }

    private static boolean isCopied(Class<?> type) {
        ClassLoader loader = type.getClassLoader();
        return loader != null
                && loader != ClassLoader.getPlatformClassLoader()
                && !type.getPackageName().equals(Atomics.class.getPackageName());
    }

    ClassNode read(Class<?> type) {
        return classes.computeIfAbsent(type, ClassFiles::parse);
    }

    private Code method(Class<?> owner, String name, String descriptor) {
        for (Class<?> type = owner; type != null; type = type.getSuperclass()) {
            for (MethodNode method : read(type).methods) {
                if (method.name.equals(name) && method.desc.equals(descriptor)) {
                    Class<?> declaring = type;
                    return methods.computeIfAbsent(method, node -> new Code(declaring, read(declaring), node));
                }
            }
        }
        throw missing(owner, name);
    }

    private @Nullable StaticVariable findField(Class<?> type, FieldInsnNode read) {
        for (FieldNode field : read(type).fields) {
            if (field.name.equals(read.name) && field.desc.equals(read.desc)) {
                return new StaticVariable(type, field);
            }
        }
        return Stream.concat(Stream.of(type.getInterfaces()), Stream.ofNullable(type.getSuperclass()))
                .map(parent -> findField(parent, read))
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
    }

    private static Class<?> resolve(Code user, String internalName) {
        String name = internalName.replace('/', '.');
        try {
            return Class.forName(name, false, user.owner().getClassLoader());
        } catch (ClassNotFoundException | LinkageError e) {
            throw new UnsupportedCodeException(user + " uses " + name + ", which cannot be loaded", e);
        }
    }

    private static ClassNode parse(Class<?> type) {
        // Modules do not encapsulate class files.
        try (InputStream bytes = type.getResourceAsStream("/" + Type.getInternalName(type) + ".class")) {
            if (bytes == null) {
                throw new UnsupportedCodeException(
                        "the class loader of " + type.getName() + " does not give its class file as a resource");
            }
            ClassNode node = new ClassNode();
            new ClassReader(bytes).accept(node, ClassReader.SKIP_FRAMES);
            return node;
        } catch (IOException | IllegalArgumentException e) {
            throw new UnsupportedCodeException("the class file of " + type.getName() + " is unreadable: " + e, e);
        }
    }

    private static UnsupportedCodeException missing(Class<?> owner, String member) {
        return new UnsupportedCodeException(
                owner.getName() + " has no " + member + " of the expected type. Recompile the kernel");
    }
}
