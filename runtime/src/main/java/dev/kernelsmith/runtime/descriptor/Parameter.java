package dev.kernelsmith.runtime.descriptor;

import dev.kernelsmith.annotation.Axis;

/** A parameter of the kernel method. */
public sealed interface Parameter {
    /** {@return the name in the Java source} */
    String name();

    /** {@return the type in the method's signature} */
    Class<?> type();

    /** An {@code int} that the device supplies. */
    record Id(String name, IdKind kind, Axis axis) implements Parameter {
        @Override
        public Class<?> type() {
            return int.class;
        }
    }

    /** An {@code int}, {@code float} or {@code boolean} that the caller supplies. */
    record Scalar(String name, Class<?> type) implements Parameter {}

    /** An {@code int[]} or {@code float[]} that the caller supplies, as an array or a buffer. */
    record Array(String name, Class<?> type, Access access) implements Parameter {}
}
