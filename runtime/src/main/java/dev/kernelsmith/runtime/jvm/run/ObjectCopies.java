package dev.kernelsmith.runtime.jvm.run;

import dev.kernelsmith.runtime.jvm.bytecode.ClassFiles;
import dev.kernelsmith.runtime.jvm.bytecode.Originals;
import dev.kernelsmith.runtime.jvm.bytecode.UnsupportedCodeException;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Makes, of the program's records, enum constants and tables, the equal objects of the copied classes. */
final class ObjectCopies {
    private final ClassLoader loader;
    private final Originals originals;
    private final Map<Object, Object> constants = new IdentityHashMap<>();

    ObjectCopies(ClassLoader loader, Originals originals) {
        this.loader = loader;
        this.originals = originals;
    }

    /** The type that stands for this one in the copies. */
    Class<?> typeOf(Class<?> original) {
        if (original.isArray()) {
            return typeOf(original.getComponentType()).arrayType();
        }
        try {
            return ClassFiles.isCopied(original) ? Class.forName(original.getName(), true, loader) : original;
        } catch (ClassNotFoundException e) {
            throw notValue(original);
        }
    }

    /** A deep copy, but for the JDK's objects. An enum constant has just one copy. */
    @Nullable
    Object of(@Nullable Object original) {
        if (original == null) {
            return null;
        }
        Class<?> type = original.getClass();
        if (type.isArray()) {
            return array(original);
        }
        if (!ClassFiles.isCopied(type)) {
            return original;
        }
        try {
            if (original instanceof Enum<?> constant) {
                return constant(constant);
            }
            if (Modifier.isFinal(type.getModifiers())) {
                return fill(typeOf(type).getConstructor().newInstance(), original);
            }
        } catch (ReflectiveOperationException e) {
            throw notCopied(type, e);
        }
        throw notValue(type);
    }

    /** The first constant of an enum, a record of zeros, or null for a primitive type. */
    @Nullable
    Object zero(Class<?> type) {
        if (!type.isRecord()) {
            return type.isEnum() && type.getEnumConstants().length > 0 ? of(type.getEnumConstants()[0]) : null;
        }
        try {
            Object copy = typeOf(type).getConstructor().newInstance();
            for (RecordComponent component : type.getRecordComponents()) {
                if (!component.getType().isPrimitive()) {
                    copy.getClass().getField(component.getName()).set(copy, zero(component.getType()));
                }
            }
            return copy;
        } catch (ReflectiveOperationException e) {
            throw notCopied(type, e);
        }
    }

    /** A record whose fields hold these values, which are already of the copied classes. */
    Object record(Class<?> original, Map<String, @Nullable Object> fields) {
        try {
            Object copy = typeOf(original).getConstructor().newInstance();
            for (Field field : copy.getClass().getDeclaredFields()) {
                if (!Modifier.isStatic(field.getModifiers())) {
                    field.set(copy, fields.get(field.getName()));
                }
            }
            return copy;
        } catch (ReflectiveOperationException e) {
            throw notCopied(original, e);
        }
    }

    private Object array(Object original) {
        int length = Array.getLength(original);
        Object copy = Array.newInstance(typeOf(original.getClass().getComponentType()), length);
        if (original instanceof Object[] elements) {
            Arrays.setAll((Object[]) copy, i -> of(elements[i]));
        } else {
            System.arraycopy(original, 0, copy, 0, length);
        }
        return copy;
    }

    @SuppressWarnings("GetClassOnEnum") // A constant with a body has a class of its own.
    private Object constant(Enum<?> original) throws ReflectiveOperationException {
        // This initialises the class, which may itself ask for the constant.
        Class<?> type = typeOf(original.getClass());
        Object copy = constants.get(original);
        if (copy == null) {
            copy = type.getConstructor(String.class, int.class).newInstance(original.name(), original.ordinal());
            constants.put(original, copy);
            fill(copy, original);
        }
        return copy;
    }

    private Object fill(Object copy, Object original) throws IllegalAccessException {
        Class<?> owner = original.getClass();
        for (Class<?> copiedType = copy.getClass();
                copiedType.getClassLoader() == loader;
                copiedType = copiedType.getSuperclass()) {
            for (Field field : copiedType.getDeclaredFields()) {
                if (!Modifier.isStatic(field.getModifiers())) {
                    field.set(copy, of(originals.instanceValue(original, owner, field.getName())));
                }
            }
            owner = owner.getSuperclass();
        }
        return copy;
    }

    private static UnsupportedCodeException notCopied(Class<?> type, Throwable cause) {
        return new UnsupportedCodeException("a " + type.getName() + " cannot be copied: " + cause, cause);
    }

    private static UnsupportedCodeException notValue(Class<?> type) {
        return new UnsupportedCodeException(
                "it uses an instance of " + type.getName() + ", which is not a record or enum of its declared type");
    }
}
