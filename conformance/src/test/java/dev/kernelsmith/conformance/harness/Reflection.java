package dev.kernelsmith.conformance.harness;

import dev.kernelsmith.runtime.Gpu;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/** Reflection without checked exceptions. */
final class Reflection {
    private Reflection() {}

    static Object launcher(Class<?> kernels, Gpu gpu) {
        try {
            Class<?> type = Class.forName(kernels.getName().replace('$', '_') + "Gpu", true, kernels.getClassLoader());
            Constructor<?> constructor = type.getDeclaredConstructor(Gpu.class);
            constructor.setAccessible(true);
            return constructor.newInstance(gpu);
        } catch (ReflectiveOperationException e) {
            throw new AssertionError("No launcher for " + kernels, e);
        }
    }

    static Method method(Class<?> owner, String name, List<Class<?>> types) {
        try {
            Method method = owner.getDeclaredMethod(name, types.toArray(Class<?>[]::new));
            method.setAccessible(true);
            return method;
        } catch (NoSuchMethodException e) {
            throw new AssertionError(e);
        }
    }

    static Object[] components(Object record) {
        return Arrays.stream(record.getClass().getRecordComponents())
                .map(component ->
                        call(method(record.getClass(), component.getName(), List.of()), record, new Object[0]))
                .toArray();
    }

    static Object record(Class<?> type, Function<RecordComponent, Object> value) {
        try {
            RecordComponent[] components = type.getRecordComponents();
            Constructor<?> constructor = type.getDeclaredConstructor(
                    Arrays.stream(components).map(RecordComponent::getType).toArray(Class<?>[]::new));
            constructor.setAccessible(true);
            return constructor.newInstance(Arrays.stream(components).map(value).toArray());
        } catch (ReflectiveOperationException e) {
            throw new AssertionError("Cannot make a " + type, e);
        }
    }

    static Object call(Method method, Object target, Object[] arguments) {
        try {
            return method.invoke(target, arguments);
        } catch (InvocationTargetException e) {
            if (e.getCause() instanceof RuntimeException unchecked) {
                throw unchecked;
            }
            throw new AssertionError(method.getName() + " failed", e.getCause());
        } catch (IllegalAccessException e) {
            throw new AssertionError(e);
        }
    }
}
