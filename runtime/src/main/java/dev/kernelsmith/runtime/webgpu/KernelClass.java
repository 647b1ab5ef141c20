package dev.kernelsmith.runtime.webgpu;

import dev.kernelsmith.runtime.GpuException;
import dev.kernelsmith.runtime.descriptor.KernelDescriptor;
import dev.kernelsmith.runtime.descriptor.StaticField;
import dev.kernelsmith.runtime.descriptor.Variant;
import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.MethodType;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Reads what a kernel needs from its classes, with the rights of its launcher. */
final class KernelClass {
    private KernelClass() {}

    /** The launch words that are the same in every launch: static fields, then assertion statuses. */
    static int[] constantWords(KernelDescriptor kernel) {
        int[] words = new int
                [2 * kernel.staticFields().size() + kernel.assertionClasses().size()];
        int count = 0;
        for (StaticField field : kernel.staticFields()) {
            count = Values.put(value(kernel, field), words, count);
        }
        for (String name : kernel.assertionClasses()) {
            words[count++] = load(kernel, name).desiredAssertionStatus() ? 1 : 0;
        }
        return Arrays.copyOf(words, count);
    }

    static String wgsl(KernelDescriptor kernel, Variant variant) {
        Class<?> launcher = kernel.lookup().lookupClass();
        try (InputStream bytes = open(kernel.lookup(), variant.resource())) {
            if (bytes == null) {
                throw new GpuException("Kernel " + kernel.name() + " has no resource " + variant.resource() + " beside "
                        + launcher.getName()
                        + ". The processor writes it among the classes: keep *.wgsl when packaging.");
            }
            return new String(bytes.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new GpuException("Cannot read " + variant.resource() + " for kernel " + kernel.name() + ": " + e, e);
        }
    }

    /** A module hides its resources from the runtime, but not from a call that is made as the launcher. */
    private static @Nullable InputStream open(Lookup lookup, String resource) throws IOException {
        Class<?> launcher = lookup.lookupClass();
        if (!launcher.getModule().isNamed()) {
            return launcher.getResourceAsStream(resource);
        }
        try {
            MethodType type = MethodType.methodType(InputStream.class, String.class);
            return (InputStream)
                    lookup.findVirtual(Class.class, "getResourceAsStream", type).invoke(launcher, resource);
        } catch (Error e) {
            throw e;
        } catch (Throwable e) {
            throw new IOException(e);
        }
    }

    private static Object value(KernelDescriptor kernel, StaticField field) {
        Class<?> owner = load(kernel, field.owner());
        Lookup lookup = kernel.lookup();
        Module module = lookup.lookupClass().getModule();
        try {
            if (owner.getModule().isOpen(owner.getPackageName(), module)) {
                lookup = MethodHandles.privateLookupIn(owner, lookup);
            }
            return lookup.findStaticVarHandle(owner, field.name(), field.type()).get();
        } catch (NoSuchFieldException e) {
            throw changed(kernel, field.type().getTypeName() + " " + field.owner() + "." + field.name(), e);
        } catch (IllegalAccessException e) {
            throw new GpuException(
                    "Kernel " + kernel.name() + " may not read " + field.owner() + "." + field.name()
                            + ". Open the package " + owner.getPackageName() + " to " + module,
                    e);
        }
    }

    private static Class<?> load(KernelDescriptor kernel, String name) {
        try {
            return Class.forName(name, false, kernel.owner().getClassLoader());
        } catch (ClassNotFoundException e) {
            throw changed(kernel, name, e);
        }
    }

    private static GpuException changed(KernelDescriptor kernel, String missing, Exception cause) {
        return new GpuException(
                "Kernel " + kernel.name() + " was compiled against " + missing + ", which is gone. Recompile it.",
                cause);
    }
}
