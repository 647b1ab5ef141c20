package dev.kernelsmith.conformance.harness;

import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** What the sequential versions of cooperative kernels share. */
public final class Arithmetic {
    private Arithmetic() {}

    /** The workgroups that cover this many invocations. */
    public static int groups(int invocations, int groupSize) {
        return (invocations + groupSize - 1) / groupSize;
    }

    public static int[] tabulate(int length, IntUnaryOperator element) {
        return IntStream.range(0, length).map(element).toArray();
    }

    /** The elements that one workgroup covers. */
    public static IntStream block(int[] values, int group, int groupSize) {
        return Arrays.stream(values, group * groupSize, Math.min(values.length, (group + 1) * groupSize));
    }
}
