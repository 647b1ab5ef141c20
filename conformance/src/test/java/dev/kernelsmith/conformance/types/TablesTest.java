package dev.kernelsmith.conformance.types;

import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.conformance.harness.Faults;
import dev.kernelsmith.conformance.harness.KernelTable;
import java.nio.charset.StandardCharsets;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** Tables in {@code static final} arrays, whose values are those of the loaded class. */
class TablesTest extends KernelTable {
    record Offset(int dx, int dy) {}

    static final int[] PRIMES = {2, 3, 5, 7, 11};
    static final float[][] WEIGHTS = {{0.25f, 0.5f, Float.NaN}, {1, -2, Float.POSITIVE_INFINITY}};
    static final byte[] BYTES = "größe".getBytes(StandardCharsets.UTF_8);
    static final char[] DIGITS = "0123456789abcde\uffff".toCharArray();
    static final boolean[] FLAGS = {true, false, true};
    static final long[] LARGE = new SplittableRandom(1).longs(5000).toArray();
    static final double[] ROOTS = IntStream.range(0, 41).mapToDouble(Math::sqrt).toArray();
    static final int[] NONE = {};
    static final Offset[] NEIGHBOURS = {new Offset(1, 0), new Offset(0, -1), new Offset(-1, 2)};
    static final int[] PATCHED = {1, 2, 3};

    static {
        PATCHED[1] = 20;
    }

    static int sum(int[] values) {
        int sum = values.length;
        for (int value : values) sum = sum * 3 + value;
        return sum;
    }

    @Kernel
    static void literals(@GlobalId int i, int[] out, float[] p) {
        out[i] = PRIMES[i % PRIMES.length] + PRIMES[4] + sum(PRIMES) + sum(NONE) + (FLAGS[i % 3] ? 1000 : 0);
        p[i] = WEIGHTS[i % WEIGHTS.length][i % WEIGHTS[0].length];
    }

    @Kernel
    static void computed(@GlobalId int i, int[] n, long[] out, double[] p) {
        out[i] = LARGE[i * 5] + BYTES[i % BYTES.length] + DIGITS[i & 15];
        p[i] = ROOTS[n[i]];
    }

    @Kernel
    static void changedAfterItsInitialiser(@GlobalId int i, int[] out) {
        out[i] = PATCHED[1] * 100 + PATCHED[i % 3];
    }

    @Kernel
    static void ofRecords(@GlobalId int i, int[] out) {
        for (Offset offset : NEIGHBOURS) out[i] = out[i] * 5 + offset.dx() * i + offset.dy();
        out[i] += NEIGHBOURS[i % 3].dy();
    }

    @Kernel
    @Faults("index 5 is out of bounds for \\S*PRIMES of length 5")
    static void pastTheEnd(@GlobalId int i, int[] out) {
        out[i] = PRIMES[i == 7 ? 5 : 0];
    }
}
