package dev.kernelsmith.runtime.jvm.bytecode;

import dev.kernelsmith.intrinsic.Atomics;
import dev.kernelsmith.intrinsic.BFloat16;
import dev.kernelsmith.intrinsic.FastMath;
import dev.kernelsmith.intrinsic.Half;
import dev.kernelsmith.intrinsic.Subgroup;
import dev.kernelsmith.intrinsic.Workgroup;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.MethodNode;

/** Reads the class files of a kernel and its helpers, and resolves the names in them as the JVM does. */
public final class ClassFiles {
    /** The intrinsics that are no ordinary code. */
    private static final Set<Class<?>> OPERATIONS =
            Set.of(Atomics.class, BFloat16.class, FastMath.class, Half.class, Subgroup.class, Workgroup.class);

    private final Map<Class<?>, UserClass> loaded = new HashMap<>();
    private final Map<String, UserClass> written = new HashMap<>();

    /** A field or method with the class that declares it. */
    public record Member<N>(UserClass owner, N node) {}

    /** Whether the class is the program's own, and not the JDK's or an operation of the device. */
    public static boolean isCopied(Class<?> type) {
        ClassLoader loader = type.getClassLoader();
        return loader != null && loader != ClassLoader.getPlatformClassLoader() && !OPERATIONS.contains(type);
    }

    public UserClass read(Class<?> type) {
        return loaded.computeIfAbsent(type, unused -> new UserClass(type, parse(type), false));
    }

    /** The class that {@code user} means by this name, or null if that is an array type or is not copied. */
    public @Nullable UserClass find(UserClass user, String internalName) {
        UserClass found = written.get(internalName);
        if (found != null || internalName.startsWith("[")) {
            return found;
        }
        Class<?> type = load(user, internalName);
        return isCopied(type) ? read(type) : null;
    }

    /** Starts a class that has no class file. */
    UserClass write(UserClass user, String purpose, String superName, String... interfaces) {
        ClassNode node = new ClassNode();
        String name = user.name() + "$$" + purpose + written.size();
        node.visit(Opcodes.V17, Opcodes.ACC_FINAL, name, null, superName, interfaces);
        UserClass type = new UserClass(user.host(), node, true);
        written.put(name, type);
        return type;
    }

    /** The superclass, if it is copied. */
    @Nullable
    UserClass superclass(UserClass type) {
        return find(type, type.node().superName);
    }

    /** The direct interfaces that are copied. */
    public List<UserClass> interfaces(UserClass type) {
        return type.node().interfaces.stream()
                .map(name -> find(type, name))
                .filter(Objects::nonNull)
                .toList();
    }

    /** The field that the instruction names, or null if it is not of a class that gets copied. */
    public @Nullable Member<FieldNode> field(UserClass user, FieldInsnNode access) {
        UserClass owner = find(user, access.owner);
        if (owner == null) {
            return null;
        }
        for (UserClass type : ancestry(owner)) {
            for (FieldNode field : type.node().fields) {
                if (field.name.equals(access.name) && field.desc.equals(access.desc)) {
                    return new Member<>(type, field);
                }
            }
        }
        throw missing(owner, access.name);
    }

    /** The body that the class has or inherits for this method, or null if none of the copied classes has one. */
    public @Nullable Member<MethodNode> method(UserClass owner, String name, String descriptor) {
        Member<MethodNode> found = null;
        for (UserClass type : ancestry(owner)) {
            for (MethodNode method : type.node().methods) {
                if (method.name.equals(name)
                        && method.desc.equals(descriptor)
                        && (method.access & Opcodes.ACC_ABSTRACT) == 0
                        && (found == null || overridesDefault(type, found.owner()))) {
                    found = new Member<>(type, method);
                }
            }
        }
        return found;
    }

    private boolean overridesDefault(UserClass type, UserClass other) {
        return other.isInterface() && ancestry(type).contains(other);
    }

    /** The class and its copied superclasses in order, then their copied interfaces. */
    private List<UserClass> ancestry(UserClass start) {
        List<UserClass> types = new ArrayList<>();
        for (UserClass type = start; type != null; type = superclass(type)) {
            types.add(type);
        }
        for (int i = 0; i < types.size(); i++) {
            interfaces(types.get(i)).stream()
                    .filter(next -> !types.contains(next))
                    .toList()
                    .forEach(types::add);
        }
        return types;
    }

    public static Class<?> load(UserClass user, String internalName) {
        String name = internalName.replace('/', '.');
        try {
            return Class.forName(name, false, user.host().getClassLoader());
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

    public static UnsupportedCodeException missing(UserClass owner, String member) {
        return new UnsupportedCodeException(
                owner + " has no " + member + " of the expected type. Recompile the kernel");
    }
}
