package dev.kernelsmith.format;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.RecordComponent;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** The order in which the fields of a value lie in words. */
public final class FieldOrder {
    private FieldOrder() {}

    /** {@return the instance fields: a record's as declared, and a class's by name} */
    public static List<Field> of(Class<?> type) {
        List<String> components = type.isRecord()
                ? Stream.of(type.getRecordComponents())
                        .map(RecordComponent::getName)
                        .toList()
                : List.of();
        return Stream.of(type.getDeclaredFields())
                .filter(field -> !Modifier.isStatic(field.getModifiers()) && !field.isSynthetic())
                .sorted(Comparator.<Field>comparingInt(field -> components.indexOf(field.getName()))
                        .thenComparing(Field::getName))
                .toList();
    }
}
