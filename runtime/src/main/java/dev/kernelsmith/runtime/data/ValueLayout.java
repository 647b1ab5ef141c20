package dev.kernelsmith.runtime.data;

import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.runtime.GpuException;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.MethodType;
import java.lang.reflect.RecordComponent;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** How a primitive, enum or record is held in words. */
public final class ValueLayout {
    private static final MethodType READER = MethodType.methodType(Object.class, Cursor.class);
    private static final MethodType WRITER = MethodType.methodType(void.class, Cursor.class, Object.class);
    private static final ClassCache<ValueLayout> LAYOUTS = new ClassCache<>(ValueLayout::create);

    private final Class<?> type;
    private final int words;
    /** Both have the value's own type in their signatures, so that a record's handles need no boxing. */
    private final MethodHandle exactReader;

    private final MethodHandle exactWriter;
    private final MethodHandle reader;
    private final MethodHandle writer;

    private ValueLayout(Class<?> type, int words, MethodHandle reader, MethodHandle writer) {
        this.type = type;
        this.words = words;
        exactReader = reader.asType(READER.changeReturnType(type));
        exactWriter = writer.asType(WRITER.changeParameterType(1, type));
        this.reader = reader.asType(READER);
        this.writer = writer.asType(WRITER);
    }

    /** @throws IllegalArgumentException if a device cannot hold the type */
    public static ValueLayout of(Class<?> type) {
        return LAYOUTS.get(type);
    }

    public int words() {
        return words;
    }

    /**
     * Writes a value at an index, and returns the index after it.
     *
     * @throws NullPointerException if it or any part is null
     */
    public int write(@Nullable Object value, int[] target, int at) {
        Cursor cursor = new Cursor(target, at);
        try {
            writer.invokeExact(cursor, value);
        } catch (RuntimeException | Error e) {
            throw e;
        } catch (Throwable e) {
            throw new GpuException("Cannot read a " + type.getName() + ": " + e, e);
        }
        return cursor.at();
    }

    /**
     * The words of a value that is not null.
     *
     * @param role names it at the start of the message, if one of its components is null
     */
    public int[] wordsOf(Object value, Supplier<String> role) {
        int[] held = new int[words];
        try {
            write(value, held, 0);
        } catch (NullPointerException e) {
            throw new NullPointerException(role.get() + " has a null component: " + value);
        }
        return held;
    }

    /**
     * Makes the value that is held at an index.
     *
     * @throws GpuException if Java cannot make that very value
     */
    public Object read(int[] source, int at) {
        Object value;
        try {
            value = (Object) reader.invokeExact(new Cursor(source, at));
        } catch (GpuException | VirtualMachineError e) {
            throw e;
        } catch (Throwable e) {
            throw new GpuException(
                    "The constructor of a " + type.getName() + " refused what the device holds: " + e, e);
        }
        if (type.isRecord()) {
            int[] again = new int[words];
            write(value, again, 0);
            if (!Arrays.equals(again, 0, words, source, at, at + words)) {
                throw new GpuException(
                        "The constructor of " + type.getName() + " changed what the device holds, to " + value
                                + ". A record comes back through its constructor, which must keep a value that it made.");
            }
        }
        return value;
    }

    private static ValueLayout create(Class<?> type) {
        checkSupported(type, new ArrayDeque<>());
        try {
            return type.isPrimitive() ? ofPrimitive(type) : type.isEnum() ? ofEnum(type) : ofRecord(type);
        } catch (ReflectiveOperationException e) {
            throw inaccessible(type, e);
        }
    }

    static GpuException inaccessible(Class<?> record, ReflectiveOperationException cause) {
        return new GpuException(
                "The runtime may not use the record " + record.getName() + ". Open the package "
                        + record.getPackageName()
                        + " to dev.kernelsmith.runtime, or first create a launcher from its module.",
                cause);
    }

    static GpuException unfaithful(Object value, Class<?> record) {
        return new GpuException("The accessors of " + value + " do not give its fields, which the runtime may not read."
                + " Open the package " + record.getPackageName() + " to dev.kernelsmith.runtime.");
    }

    private static void checkSupported(Class<?> type, Deque<Class<?>> enclosing) {
        if (type.isRecord() && !enclosing.contains(type)) {
            enclosing.push(type);
            for (RecordComponent component : type.getRecordComponents()) {
                checkSupported(component.getType(), enclosing);
            }
            enclosing.pop();
        } else if (!type.isEnum() && (!type.isPrimitive() || type == void.class)) {
            throw new IllegalArgumentException("A device holds primitives, enums and records of those, but not "
                    + type.getTypeName()
                    + (enclosing.isEmpty() ? "" : " in " + enclosing.getFirst().getTypeName()));
        }
    }

    private static ValueLayout ofPrimitive(Class<?> type) throws ReflectiveOperationException {
        String name =
                Character.toUpperCase(type.getName().charAt(0)) + type.getName().substring(1);
        Lookup lookup = MethodHandles.lookup();
        return new ValueLayout(
                type,
                type == long.class || type == double.class ? 2 : 1,
                lookup.findVirtual(Cursor.class, "get" + name, MethodType.methodType(type)),
                lookup.findVirtual(Cursor.class, "put" + name, MethodType.methodType(void.class, type)));
    }

    private static ValueLayout ofEnum(Class<?> type) throws ReflectiveOperationException {
        Lookup lookup = MethodHandles.lookup();
        ValueLayout ordinals = of(int.class);
        MethodHandle constant = MethodHandles.insertArguments(
                lookup.findStatic(
                        ValueLayout.class, "constant", MethodType.methodType(Object.class, Object[].class, int.class)),
                0,
                (Object) type.getEnumConstants());
        MethodHandle ordinal = lookup.findVirtual(Enum.class, "ordinal", MethodType.methodType(int.class));
        return new ValueLayout(
                type,
                1,
                MethodHandles.filterReturnValue(ordinals.exactReader, constant),
                MethodHandles.filterArguments(ordinals.exactWriter, 1, ordinal));
    }

    static Object constant(Object[] constants, int ordinal) {
        if (ordinal < 0 || ordinal >= constants.length) {
            throw new GpuException("The device holds the ordinal " + ordinal + ", but "
                    + constants.getClass().getComponentType().getName() + " has " + constants.length + " constants");
        }
        return constants[ordinal];
    }

    private static ValueLayout ofRecord(Class<?> type) throws ReflectiveOperationException {
        Optional<Lookup> inside = Rights.in(type);
        Lookup lookup = inside.orElseGet(MethodHandles::lookup);
        RecordComponent[] components = type.getRecordComponents();
        Class<?>[] types =
                Arrays.stream(components).map(RecordComponent::getType).toArray(Class<?>[]::new);
        MethodHandle[] readers = new MethodHandle[components.length];
        MethodHandle writer = MethodHandles.empty(WRITER.changeParameterType(1, type));
        int words = 0;
        for (int i = components.length - 1; i >= 0; i--) {
            ValueLayout part = of(types[i]);
            // Kernels see the fields, which an accessor that the user wrote may not return as they are.
            MethodHandle getter = inside.isPresent()
                    ? lookup.findGetter(type, components[i].getName(), types[i])
                    : lookup.unreflect(components[i].getAccessor());
            writer = MethodHandles.foldArguments(writer, MethodHandles.filterArguments(part.exactWriter, 1, getter));
            readers[i] = part.exactReader;
            words += part.words;
        }
        MethodHandle constructor = lookup.findConstructor(type, MethodType.methodType(void.class, types));
        MethodHandle reader = MethodHandles.permuteArguments(
                MethodHandles.filterArguments(constructor, 0, readers),
                READER.changeReturnType(type),
                new int[types.length]);
        ValueLayout layout = new ValueLayout(type, words, reader, writer);
        return inside.isPresent() || type.getModule() == Kernel.class.getModule() ? layout : layout.checkingAccessors();
    }

    /** This layout, refusing a value whose accessors do not give its fields. */
    private ValueLayout checkingAccessors() throws ReflectiveOperationException {
        MethodHandle check = MethodHandles.lookup()
                .findVirtual(ValueLayout.class, "faithful", MethodType.methodType(Object.class, Object.class))
                .bindTo(this);
        return new ValueLayout(type, words, reader, MethodHandles.filterArguments(writer, 1, check));
    }

    Object faithful(Object value) {
        int[] held = new int[words];
        write(value, held, 0);
        if (!read(held, 0).equals(value)) {
            throw unfaithful(value, type);
        }
        return value;
    }
}
