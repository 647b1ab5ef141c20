package dev.kernelsmith.runtime.data;

import dev.kernelsmith.runtime.GpuException;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.MethodType;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The class of a record of arrays. Its <em>leaves</em> are its arrays and scalars in order, with those of each record of
 * arrays in it at that record's place.
 */
public final class ArrayRecord {
    private static final ClassCache<ArrayRecord> KNOWN = new ClassCache<>(ArrayRecord::new);

    /**
     * A component at any depth.
     *
     * @param path the names that lead to it, with dots between
     * @param firstLeaf its place among the leaves, or that of its first
     */
    public record Component(String path, Class<?> type, int firstLeaf) {
        Component inside(String name, int leavesBefore) {
            return new Component(name + "." + path, type, leavesBefore + firstLeaf);
        }
    }

    private record Field(
            String name, MethodHandle getter, @Nullable ArrayRecord nested) {}

    private final Class<?> type;
    private final List<Field> fields = new ArrayList<>();
    private final List<Component> components = new ArrayList<>();
    private final List<Component> descendants = new ArrayList<>();
    private final List<Component> leaves = new ArrayList<>();
    private final MethodHandle constructor;
    private final boolean seesFields;

    private ArrayRecord(Class<?> type) {
        this.type = type;
        checkComponents(type, type.getSimpleName(), new HashSet<>());
        if (!isOne(type)) {
            throw new IllegalArgumentException(type.getTypeName() + " is not a record that holds an array. Pass a"
                    + " record without arrays to the launcher as it is, or upload an array of them.");
        }
        Optional<Lookup> inside = Rights.in(type);
        seesFields = inside.isPresent();
        Lookup lookup = inside.orElseGet(MethodHandles::lookup);
        try {
            for (RecordComponent component : type.getRecordComponents()) {
                // Kernels see the fields, which an accessor that the user wrote may not return as they are.
                MethodHandle getter = seesFields
                        ? lookup.findGetter(type, component.getName(), component.getType())
                        : lookup.unreflect(component.getAccessor());
                add(component.getName(), component.getType(), getter);
            }
            List<Class<?>> types =
                    components.stream().<Class<?>>map(Component::type).toList();
            constructor = lookup.findConstructor(type, MethodType.methodType(void.class, types));
        } catch (ReflectiveOperationException e) {
            throw ValueLayout.inaccessible(type, e);
        }
    }

    /** @throws IllegalArgumentException if it is no record of arrays, or a device cannot hold one of its components */
    public static ArrayRecord of(Class<?> type) {
        return KNOWN.get(type);
    }

    /** Whether the type is a record with an array in it, at any depth. It must not contain itself. */
    public static boolean isOne(Class<?> type) {
        if (type.isRecord()) {
            for (RecordComponent component : type.getRecordComponents()) {
                if (component.getType().isArray() || isOne(component.getType())) {
                    return true;
                }
            }
        }
        return false;
    }

    public Class<?> type() {
        return type;
    }

    /** Those that the record itself declares. */
    public List<Component> components() {
        return components;
    }

    public List<Component> leaves() {
        return leaves;
    }

    /** @throws IllegalArgumentException if it has none with this path */
    public Component component(String path) {
        for (Component component : descendants) {
            if (component.path().equals(path)) {
                return component;
            }
        }
        throw new IllegalArgumentException(type.getSimpleName() + " has no component " + path + ". It has "
                + String.join(", ", descendants.stream().map(Component::path).toList()) + ".");
    }

    /**
     * The leaves of a value.
     *
     * @param role names the component with a path, at the start of a message
     * @throws NullPointerException if any component is null
     */
    public List<Object> takeApart(Object value, Function<String, String> role) {
        List<Object> found = new ArrayList<>(leaves.size());
        takeApart(value, role, found);
        return found;
    }

    /**
     * Makes the value that has these leaves.
     *
     * @throws GpuException if its constructor does not make that very value
     */
    public Object make(List<Object> given) {
        Object value = construct(given.iterator());
        List<Object> kept = takeApart(value, path -> "The component " + path + " of a new " + type.getSimpleName());
        for (int i = 0; i < kept.size(); i++) {
            if (!Objects.deepEquals(kept.get(i), given.get(i))) {
                throw new GpuException("The constructor of " + type.getName() + " changed the component "
                        + leaves.get(i).path() + ". A record comes back through its constructor, which must keep a"
                        + " value that it made. Read the components one by one instead.");
            }
        }
        return value;
    }

    private static void checkComponents(Class<?> type, String path, Set<Class<?>> enclosing) {
        if (type.isRecord() && enclosing.add(type)) {
            for (RecordComponent component : type.getRecordComponents()) {
                checkComponents(component.getType(), path + "." + component.getName(), enclosing);
            }
            enclosing.remove(type);
        } else if (!enclosing.isEmpty()) {
            try {
                ValueLayout.of(ArrayShape.leafOf(type));
            } catch (IllegalArgumentException e) {
                throw new IllegalArgumentException(
                        "A device cannot hold the component " + path + ", of type " + type.getTypeName() + ". It holds"
                                + " primitives, enums, records of those, arrays of them, and records of such arrays.",
                        e);
            }
        }
    }

    private void add(String name, Class<?> declared, MethodHandle getter) {
        Component component = new Component(name, declared, leaves.size());
        ArrayRecord nested = isOne(declared) ? of(declared) : null;
        fields.add(new Field(name, getter.asType(MethodType.genericMethodType(1)), nested));
        components.add(component);
        descendants.add(component);
        if (nested == null) {
            leaves.add(component);
        } else {
            nested.descendants.forEach(inner -> descendants.add(inner.inside(name, component.firstLeaf())));
            nested.leaves.forEach(inner -> leaves.add(inner.inside(name, component.firstLeaf())));
        }
    }

    private void takeApart(Object value, Function<String, String> role, List<Object> found) {
        List<Object> parts = new ArrayList<>(fields.size());
        for (Field field : fields) {
            Object part = read(field, value);
            if (part == null) {
                throw new NullPointerException(role.apply(field.name()) + " is null");
            }
            parts.add(part);
            if (field.nested() == null) {
                found.add(part);
            } else {
                field.nested().takeApart(part, path -> role.apply(field.name() + "." + path), found);
            }
        }
        if (!seesFields && !constructFrom(parts).equals(value)) {
            throw ValueLayout.unfaithful(value, type);
        }
    }

    private @Nullable Object read(Field field, Object value) {
        try {
            return (Object) field.getter().invokeExact(value);
        } catch (RuntimeException | Error e) {
            throw e;
        } catch (Throwable e) {
            throw new GpuException("Cannot read a " + type.getName() + ": " + e, e);
        }
    }

    private Object construct(Iterator<Object> given) {
        List<Object> parts = new ArrayList<>(fields.size());
        for (Field field : fields) {
            parts.add(field.nested() == null ? given.next() : field.nested().construct(given));
        }
        return constructFrom(parts);
    }

    private Object constructFrom(List<Object> parts) {
        try {
            return constructor.invokeWithArguments(parts);
        } catch (VirtualMachineError e) {
            throw e;
        } catch (Throwable e) {
            throw new GpuException("The constructor of a " + type.getName() + " refused its components: " + e, e);
        }
    }
}
