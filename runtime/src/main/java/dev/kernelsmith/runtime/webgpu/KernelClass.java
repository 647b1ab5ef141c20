package dev.kernelsmith.runtime.webgpu;

import dev.kernelsmith.runtime.GpuException;
import dev.kernelsmith.runtime.data.HostArray;
import dev.kernelsmith.runtime.data.Rights;
import dev.kernelsmith.runtime.data.ValueLayout;
import dev.kernelsmith.runtime.descriptor.KernelDescriptor;
import dev.kernelsmith.runtime.descriptor.StaticField;
import dev.kernelsmith.runtime.descriptor.Table;
import dev.kernelsmith.runtime.descriptor.Variant;
import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.VarHandle;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads what a kernel needs from its classes, with the rights of its launcher. */
final class KernelClass {
    private KernelClass() {}

    static List<HostArray> tables(KernelDescriptor kernel) {
        return kernel.tables().stream()
                .map(table -> HostArray.of(array(kernel, table), () -> describe(kernel, table.owner(), table.name())))
                .toList();
    }

    /** The launch words that are the same in every launch: static fields, the tables' lengths, assertion statuses. */
    static int[] constantWords(KernelDescriptor kernel, List<HostArray> tables) {
        IntStream.Builder words = IntStream.builder();
        for (StaticField named : kernel.staticFields()) {
            Field field = field(kernel, named.owner(), named.name(), named.type(), true);
            ValueLayout layout = ValueLayout.of(field.getType());
            int[] value = new int[layout.words()];
            try {
                layout.write(getter(kernel, field).get(), value, 0);
            } catch (NullPointerException e) {
                throw new NullPointerException(
                        describe(kernel, named.owner(), named.name()) + " is null or has a null component");
            }
            IntStream.of(value).forEach(words);
        }
        tables.forEach(table -> IntStream.of(table.shape().lengths()).forEach(words));
        kernel.assertionClasses().forEach(name -> words.add(load(kernel, name).desiredAssertionStatus() ? 1 : 0));
        return words.build().toArray();
    }

    static String wgsl(KernelDescriptor kernel, Variant variant) {
        Class<?> launcher = kernel.lookup().lookupClass();
        try (InputStream bytes = kernel.open(variant.resource())) {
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

    private static Object array(KernelDescriptor kernel, Table table) {
        Field field = field(kernel, table.owner(), table.name(), table.type(), !table.ofEnum());
        VarHandle getter = getter(kernel, field);
        if (!table.ofEnum()) {
            return Objects.requireNonNull(
                    getter.get(), () -> describe(kernel, table.owner(), table.name()) + " is null");
        }
        Object[] constants = field.getDeclaringClass().getEnumConstants();
        Object array = Array.newInstance(field.getType(), constants.length);
        for (int i = 0; i < constants.length; i++) {
            Array.set(array, i, getter.get(constants[i]));
        }
        return array;
    }

    private static Field field(KernelDescriptor kernel, String owner, String name, String type, boolean isStatic) {
        return Arrays.stream(load(kernel, owner).getDeclaredFields())
                .filter(field -> field.getName().equals(name)
                        && type.equals(field.getType().getCanonicalName())
                        && Modifier.isStatic(field.getModifiers()) == isStatic)
                .findFirst()
                .orElseThrow(() -> changed(kernel, type + " " + owner + "." + name, null));
    }

    private static VarHandle getter(KernelDescriptor kernel, Field field) {
        Class<?> owner = field.getDeclaringClass();
        try {
            return Rights.in(owner).orElse(kernel.lookup()).unreflectVarHandle(field);
        } catch (IllegalAccessException e) {
            throw new GpuException(
                    "Kernel " + kernel.name() + " may not read " + owner.getName() + "." + field.getName()
                            + ". Open the package " + owner.getPackageName() + " to "
                            + kernel.lookup().lookupClass().getModule(),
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

    private static String describe(KernelDescriptor kernel, String owner, String field) {
        return "Field " + owner + "." + field + " of kernel " + kernel.name();
    }

    private static GpuException changed(KernelDescriptor kernel, String missing, @Nullable Exception cause) {
        return new GpuException(
                "Kernel " + kernel.name() + " was compiled against " + missing + ", which is gone. Recompile it.",
                cause);
    }
}
