package dev.kernelsmith.runtime.jvm;

import dev.kernelsmith.runtime.GpuException;
import dev.kernelsmith.runtime.descriptor.Assumption;
import dev.kernelsmith.runtime.descriptor.KernelDescriptor;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.objectweb.asm.tree.ClassNode;

/** Refuses a kernel that was compiled against other versions of its helpers, records or enums than are loaded. */
public final class Assumptions {
    private Assumptions() {}

    /** Throws {@link GpuException} if one of the kernel's assumptions does not hold, or cannot be checked. */
    public static void check(KernelDescriptor kernel) {
        ClassFiles classes = new ClassFiles();
        for (Assumption assumption : kernel.assumptions()) {
            Class<?> owner = load(kernel, assumption.owner());
            if (assumption instanceof Assumption.Layout layout
                    && !layout.members().equals(members(owner))) {
                throw stale(
                        kernel,
                        owner.getName() + " had (" + layout.members() + ") and now has (" + members(owner) + ")");
            }
            if (assumption instanceof Assumption.Methods methods
                    && !methods.digest().equals(Digests.of(read(kernel, classes, owner), methods.name()))) {
                throw stale(kernel, owner.getName() + "." + methods.name() + ", which it has inlined, has changed");
            }
        }
    }

    private static Class<?> load(KernelDescriptor kernel, String name) {
        try {
            return Class.forName(name, false, kernel.owner().getClassLoader());
        } catch (ClassNotFoundException | LinkageError e) {
            throw new GpuException(
                    "Kernel " + kernel.name() + " was compiled with the class " + name
                            + ", which cannot be loaded. Put it on the class path, or recompile the kernel.",
                    e);
        }
    }

    private static ClassNode read(KernelDescriptor kernel, ClassFiles classes, Class<?> owner) {
        try {
            return classes.read(owner).node();
        } catch (UnsupportedCodeException e) {
            throw new GpuException(
                    "Cannot check that the helpers of kernel " + kernel.name() + " are unchanged: " + e.getMessage(),
                    e.getCause());
        }
    }

    private static String members(Class<?> type) {
        Stream<String> members = Stream.empty();
        if (type.isEnum()) {
            members = Stream.of(type.getEnumConstants()).map(constant -> ((Enum<?>) constant).name());
        } else if (type.isRecord()) {
            members = Stream.of(type.getRecordComponents())
                    .map(part -> part.getType().getSimpleName() + " " + part.getName());
        }
        return members.collect(Collectors.joining(","));
    }

    private static GpuException stale(KernelDescriptor kernel, String change) {
        return new GpuException("Kernel " + kernel.name() + " is out of date: " + change + ". Recompile "
                + kernel.owner().getNestHost().getName() + ".");
    }
}
