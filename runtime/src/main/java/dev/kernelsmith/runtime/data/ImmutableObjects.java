package dev.kernelsmith.runtime.data;

import dev.kernelsmith.format.FieldOrder;
import dev.kernelsmith.runtime.GpuException;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lays out constants of final classes whose fields are all final. They go to a device like records, and never come back. */
public final class ImmutableObjects {
    private ImmutableObjects() {}

    /** Whether the type, or its elements, are such a class or a record with one in it. */
    public static boolean areIn(Class<?> type) {
        if (type.isArray()) {
            return areIn(type.getComponentType());
        }
        return type.isRecord()
                ? Stream.of(type.getRecordComponents())
                        .map(RecordComponent::getType)
                        .anyMatch(ImmutableObjects::areIn)
                : !type.isPrimitive() && !type.isEnum();
    }

    /** The same array with a row of words in place of each object. */
    public static Object asRows(Object array) {
        Object[] elements = (Object[]) array;
        Class<?> element = array.getClass().getComponentType();
        Object[] rows = (Object[]) Array.newInstance(rowType(element), elements.length);
        for (int i = 0; i < rows.length; i++) {
            Object value = Objects.requireNonNull(elements[i]);
            if (element.isArray()) {
                rows[i] = asRows(value);
            } else {
                int[] words = words(element, value);
                rows[i] = Arrays.copyOf(words, Math.max(words.length, ArrayShape.MIN_RECORD_WORDS));
            }
        }
        return rows;
    }

    /**
     * The words of a value of any type that a constant may have.
     *
     * @throws NullPointerException if it or any part is null
     */
    public static int[] words(Class<?> type, @Nullable Object value) {
        if (!areIn(type)) {
            ValueLayout layout = ValueLayout.of(type);
            int[] words = new int[layout.words()];
            layout.write(value, words, 0);
            return words;
        }
        Object whole = Objects.requireNonNull(value);
        return FieldOrder.of(type).stream()
                .flatMapToInt(field -> IntStream.of(words(field.getType(), read(field, whole))))
                .toArray();
    }

    private static Class<?> rowType(Class<?> element) {
        return element.isArray() ? rowType(element.getComponentType()).arrayType() : int[].class;
    }

    private static @Nullable Object read(Field field, Object owner) {
        Class<?> type = field.getDeclaringClass();
        try {
            return Rights.in(type)
                    .orElseGet(MethodHandles::publicLookup)
                    .unreflectVarHandle(field)
                    .get(owner);
        } catch (IllegalAccessException e) {
            throw new GpuException(
                    "The runtime may not read " + type.getName() + "." + field.getName() + ". Open the package "
                            + type.getPackageName() + " to dev.kernelsmith.runtime.",
                    e);
        }
    }
}
