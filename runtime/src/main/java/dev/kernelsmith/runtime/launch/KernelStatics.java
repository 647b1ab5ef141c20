package dev.kernelsmith.runtime.launch;

import dev.kernelsmith.format.LaunchSection;
import dev.kernelsmith.format.Parts;
import dev.kernelsmith.runtime.GpuException;
import dev.kernelsmith.runtime.data.ArrayShape;
import dev.kernelsmith.runtime.data.HostArray;
import dev.kernelsmith.runtime.data.ImmutableObjects;
import dev.kernelsmith.runtime.data.Rights;
import dev.kernelsmith.runtime.data.ValueLayout;
import dev.kernelsmith.runtime.descriptor.KernelDescriptor;
import dev.kernelsmith.runtime.descriptor.Reduction;
import dev.kernelsmith.runtime.descriptor.StaticField;
import dev.kernelsmith.runtime.descriptor.Table;
import dev.kernelsmith.runtime.driver.DeviceBuffer;
import dev.kernelsmith.runtime.driver.DeviceInfo;
import dev.kernelsmith.runtime.driver.Driver;
import dev.kernelsmith.runtime.driver.HostSpan;
import java.lang.invoke.VarHandle;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What a kernel takes from its classes at its first launch. It is read with the rights of the launcher. */
public final class KernelStatics {
    private final Map<LaunchSection, int[]> words = new EnumMap<>(LaunchSection.class);
    private final List<DeviceBuffer> tables;

    private record HostTable(List<Integer> lengths, HostSpan values) {}

    /** Reads the fields, and copies the tables to the device, where they stay. */
    public KernelStatics(KernelDescriptor kernel, Driver driver) {
        List<HostTable> hostTables =
                kernel.tables().stream().map(table -> read(kernel, table)).toList();
        words.put(LaunchSection.STATIC_FIELDS, fieldWords(kernel));
        words.put(
                LaunchSection.TABLE_LENGTHS,
                hostTables.stream()
                        .flatMapToInt(table -> table.lengths().stream().mapToInt(Integer::intValue))
                        .toArray());
        words.put(
                LaunchSection.ASSERTIONS,
                kernel.assertionClasses().stream()
                        .mapToInt(name -> load(kernel, name).desiredAssertionStatus() ? 1 : 0)
                        .toArray());
        tables = copy(kernel, hostTables.stream().map(HostTable::values).toList(), driver);
    }

    /** In the order of their bindings. The scratch buffer of a kernel that returns a value is the last. */
    public List<DeviceBuffer> tables() {
        return tables;
    }

    /** The sections of the launch words that are the same in every launch. */
    Map<LaunchSection, int[]> words() {
        return words;
    }

    private static List<DeviceBuffer> copy(KernelDescriptor kernel, List<HostSpan> tables, Driver driver) {
        DeviceInfo device = driver.info();
        List<DeviceBuffer> copies = new ArrayList<>();
        try {
            for (HostSpan table : tables) {
                if (table.bytes() > device.maxBufferBytes()) {
                    throw new GpuException("Kernel " + kernel.name() + " has a table of " + table.bytes()
                            + " bytes, but the largest buffer on " + device.name() + " has " + device.maxBufferBytes());
                }
                DeviceBuffer copy = driver.allocate(table.type().arrayType(), table.length());
                copies.add(copy);
                if (table.length() > 0) {
                    driver.write(copy, 0, table);
                }
            }
            Reduction reduction = kernel.reduction();
            if (reduction != null) {
                copies.add(driver.allocate(
                        int[].class,
                        Parts.scratchLength(ValueLayout.of(reduction.type()).words())));
            }
        } catch (GpuException e) {
            copies.forEach(driver::release);
            throw e;
        }
        return List.copyOf(copies);
    }

    private static int[] fieldWords(KernelDescriptor kernel) {
        IntStream.Builder words = IntStream.builder();
        for (StaticField named : kernel.staticFields()) {
            Field field = field(kernel, named.owner(), named.name(), named.type(), true);
            try {
                IntStream.of(ImmutableObjects.words(
                                field.getType(), getter(kernel, field).get()))
                        .forEach(words);
            } catch (NullPointerException e) {
                throw new NullPointerException(
                        describe(kernel, named.owner(), named.name()) + " is null or has a null component");
            }
        }

        return words.build().toArray();
    }

    private static HostTable read(KernelDescriptor kernel, Table table) {
        Supplier<String> role = () -> describe(kernel, table.owner(), table.name());
        Object array = array(kernel, table);
        boolean hasObjects = ImmutableObjects.areIn(array.getClass());
        Object flat;
        try {
            flat = switch (table.kind()) {
                case JOINED_ROWS -> joined((Object[]) array);
                case ROW_STARTS -> starts((Object[]) array);
                case WHOLE, OPTIONAL, OF_ENUM -> hasObjects ? ImmutableObjects.asRows(array) : array;
            };
        } catch (NullPointerException e) {
            throw new NullPointerException(role.get() + " has a null in it");
        }
        HostArray host = HostArray.of(flat, role);
        return new HostTable(
                IntStream.of(host.shape().lengths())
                        .limit(ArrayShape.rank(flat.getClass()) - (hasObjects ? 1L : 0L))
                        .boxed()
                        .toList(),
                host.values());
    }

    private static int[] starts(Object[] rows) {
        int[] starts = new int[rows.length + 1];
        for (int i = 0; i < rows.length; i++) {
            starts[i + 1] = Math.addExact(starts[i], Array.getLength(rows[i]));
        }
        return starts;
    }

    private static Object joined(Object[] rows) {
        int[] starts = starts(rows);
        Object all = Array.newInstance(rows.getClass().getComponentType().getComponentType(), starts[rows.length]);
        for (int i = 0; i < rows.length; i++) {
            System.arraycopy(rows[i], 0, all, starts[i], starts[i + 1] - starts[i]);
        }
        return all;
    }

    private static Object array(KernelDescriptor kernel, Table table) {
        boolean isStatic = table.kind() != Table.Kind.OF_ENUM;
        Field field = field(kernel, table.owner(), table.name(), table.type(), isStatic);
        VarHandle getter = getter(kernel, field);
        if (isStatic) {
            Object value = getter.get();
            return value == null && table.kind() == Table.Kind.OPTIONAL
                    ? Array.newInstance(field.getType().getComponentType(), 0)
                    : Objects.requireNonNull(value, () -> describe(kernel, table.owner(), table.name()) + " is null");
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
