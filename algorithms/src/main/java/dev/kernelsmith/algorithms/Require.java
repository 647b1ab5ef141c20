package dev.kernelsmith.algorithms;

import dev.kernelsmith.runtime.GpuBuffer;
import java.util.Objects;

/** The checks that come before any launch, so that a refused call changes nothing. */
final class Require {
    private Require() {}

    static int lengthOf(String name, GpuBuffer<?> buffer) {
        return Objects.requireNonNull(buffer, () -> name + " is null").length();
    }

    static void length(String name, GpuBuffer<?> buffer, long length) {
        if (lengthOf(name, buffer) != length) {
            throw new IllegalArgumentException(name + " must have length " + length + ", not " + buffer.length());
        }
    }

    static void elements(String name, GpuBuffer<?> buffer) {
        if (lengthOf(name, buffer) == 0) throw new IllegalArgumentException(name + " must not be empty");
    }

    static void matrix(String name, GpuBuffer<?> buffer, int rows, int columns) {
        if (rows < 0 || columns < 0) throw new IllegalArgumentException(name + " cannot be " + rows + "x" + columns);
        length(name + ", which is " + rows + "x" + columns + ",", buffer, (long) rows * columns);
    }

    static void distinct(String outputName, GpuBuffer<?> output, String inputName, GpuBuffer<?> input) {
        String both = outputName + " and " + inputName;
        if (output == input) throw new IllegalArgumentException(both + " must be different buffers");
        if (output.overlaps(input)) throw new IllegalArgumentException(both + " must not overlap");
    }
}
