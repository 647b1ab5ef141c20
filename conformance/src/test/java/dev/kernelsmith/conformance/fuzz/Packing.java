package dev.kernelsmith.conformance.fuzz;

import dev.kernelsmith.conformance.harness.KernelMethod;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.Iterator;

/** Puts a program's arguments into the records that its kernel takes in the build {@link Build#RECORDS}. */
final class Packing {
    private Packing() {}

    /** The records hold the very arrays that are given. A kernel without records gets the arguments as they are. */
    static Object[] forKernel(KernelMethod kernel, Object[] arguments) {
        Iterator<Object> next = Arrays.asList(arguments).iterator();
        return kernel.arguments().stream()
                .map(parameter -> take(parameter.getType(), next))
                .toArray();
    }

    private static Object take(Class<?> type, Iterator<Object> next) {
        if (!type.isRecord()) return next.next();
        Class<?>[] types = Arrays.stream(type.getRecordComponents())
                .map(RecordComponent::getType)
                .toArray(Class<?>[]::new);
        try {
            return type.getConstructor(types)
                    .newInstance(
                            Arrays.stream(types).map(part -> take(part, next)).toArray());
        } catch (ReflectiveOperationException e) {
            throw new AssertionError("Cannot make a " + type, e);
        }
    }
}
