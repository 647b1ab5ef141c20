package dev.kernelsmith.selftest.checks;

import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.runtime.Gpu;
import java.util.List;

/** NVIDIA's Vulkan driver gets signed remainders wrong, and chains of long divisions. Other drivers differ in shifts. */
final class IntegerChecks {
    private static final int[] INTS = {
        1, -1, 3, -3, 7, -7, 31, 32, 33, 768, 1 << 16, 123_456_789, Integer.MAX_VALUE, Integer.MIN_VALUE
    };
    private static final long[] LONGS = {
        1,
        -1,
        3,
        -7,
        8,
        63,
        64,
        344,
        1L << 32,
        2_143_289_344L,
        -69_689_344L,
        987_654_321_012_345L,
        Long.MAX_VALUE,
        Long.MIN_VALUE
    };

    private IntegerChecks() {}

    @Kernel
    static void onInts(@GlobalId int i, int[] values, int[] out) {
        int a = values[i / values.length];
        int b = values[i % values.length];
        out[7 * i] = a % b;
        out[7 * i + 1] = a / b;
        out[7 * i + 2] = a % 768;
        out[7 * i + 3] = (a << b) ^ (a >> b) ^ (a >>> (b + 1));
        out[7 * i + 4] = a < b ? -1 : a > b ? 1 : 0;
        out[7 * i + 5] = Integer.numberOfLeadingZeros(a - b) + 64 * Integer.numberOfTrailingZeros(a - b);
        out[7 * i + 6] = a + b > a ? Math.abs(a) : (byte) (a * b);
    }

    @Kernel
    static void onLongs(@GlobalId int i, long[] values, long[] out) {
        long a = values[i / values.length];
        long b = values[i % values.length];
        out[6 * i] = a % b;
        out[6 * i + 1] = a / b;
        out[6 * i + 2] = a * b;
        out[6 * i + 3] = (a << b) ^ (a >> b) ^ (a >>> (b + 1));
        out[6 * i + 4] = Long.numberOfLeadingZeros(a - b) + 128L * Long.numberOfTrailingZeros(a - b);
        long rest = a;
        long reversed = 0;
        for (int digit = 0; digit < 3; digit++) {
            reversed = reversed * 10 + rest % 10;
            rest /= 10;
        }
        out[6 * i + 5] = reversed;
    }

    static void ints(Gpu gpu, Differences found) {
        List<String> expressions = List.of(
                "a % b",
                "a / b",
                "a % 768",
                "shifts of a by b",
                "a < b ? -1 : a > b ? 1 : 0",
                "leading and trailing zeros of a - b",
                "a + b > a ? Math.abs(a) : (byte) (a * b)");
        new Pairs(INTS, expressions, 0)
                .compare(
                        int[]::new,
                        (grid, out) -> new IntegerChecksGpu(gpu).onInts(grid, INTS, out),
                        (i, out) -> onInts(i, INTS, out),
                        found);
    }

    static void longs(Gpu gpu, Differences found) {
        List<String> expressions = List.of(
                "a % b",
                "a / b",
                "a * b",
                "shifts of a by b",
                "leading and trailing zeros of a - b",
                "the last three digits of a, reversed");
        new Pairs(LONGS, expressions, 0)
                .compare(
                        long[]::new,
                        (grid, out) -> new IntegerChecksGpu(gpu).onLongs(grid, LONGS, out),
                        (i, out) -> onLongs(i, LONGS, out),
                        found);
    }
}
