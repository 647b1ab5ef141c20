package dev.kernelsmith.runtime.jvm.bytecode;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/** Makes, of a kernel's records, enum constants and arrays of them, the equal objects of the program's own classes. */
record OriginalValues(Originals originals, ClassLoader loader) {
    /** {@link #of}, as a handle. */
    MethodHandle converter() {
        try {
            return MethodHandles.lookup().bind(this, "of", MethodType.genericMethodType(1));
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    @Nullable
    Object of(@Nullable Object copy) throws Throwable {
        if (copy instanceof Object[] elements) {
            Object[] array = (Object[]) Array.newInstance(typeOf(copy.getClass().getComponentType()), elements.length);
            for (int i = 0; i < array.length; i++) {
                array[i] = of(elements[i]);
            }
            return array;
        }
        if (copy instanceof Enum<?> constant) {
            return typeOf(constant.getDeclaringClass()).getEnumConstants()[constant.ordinal()];
        }
        if (copy == null || typeOf(copy.getClass()) == copy.getClass()) {
            return copy;
        }
        Class<?> type = typeOf(copy.getClass());
        if (!type.isRecord()) {
            throw new UnsupportedCodeException("it throws an exception that is made from a " + type.getName());
        }
        List<Class<?>> types = new ArrayList<>();
        List<@Nullable Object> components = new ArrayList<>();
        for (RecordComponent component : type.getRecordComponents()) {
            types.add(component.getType());
            components.add(of(copy.getClass().getField(component.getName()).get(copy)));
        }
        return originals
                .member(type, Opcodes.INVOKESPECIAL, "<init>", MethodType.methodType(type, types))
                .asFixedArity()
                .invokeWithArguments(components);
    }

    private Class<?> typeOf(Class<?> copy) throws ClassNotFoundException {
        return ClassFiles.isCopied(copy) ? Class.forName(copy.getName(), false, loader) : copy;
    }
}
