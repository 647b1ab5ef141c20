package dev.kernelsmith.conformance.guard;

import static dev.kernelsmith.conformance.guard.Spellings.row;
import static dev.kernelsmith.conformance.harness.Arithmetic.tabulate;

import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.annotation.LocalId;
import dev.kernelsmith.annotation.Pad;
import dev.kernelsmith.annotation.Shared;
import dev.kernelsmith.conformance.harness.Device;
import dev.kernelsmith.conformance.harness.Extent;
import dev.kernelsmith.conformance.harness.OnEveryDevice;
import dev.kernelsmith.intrinsic.Workgroup;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** A stencil over a tile with a halo, with zeros beyond both ends. */
class StencilTest {
    private static final int GROUP = 32;
    private static final int RADIUS = 3;
    private static final int TILE = GROUP + 2 * RADIUS;

    static int weighted(int[] tile, int lane) {
        int sum = 0;
        for (int k = 0; k <= 2 * RADIUS; k++) sum += (k + 1) * tile[lane + k];
        return sum;
    }

    @Kernel(workgroupSize = GROUP)
    static void stencilGuarded(@GlobalId int i, @LocalId int lane, @Shared(TILE) int[] tile, int[] x, int[] out) {
        int n = x.length;
        tile[lane + RADIUS] = i < n ? x[i] : 0;
        if (lane < RADIUS) {
            tile[lane] = i >= RADIUS && i - RADIUS < n ? x[i - RADIUS] : 0;
            tile[lane + RADIUS + GROUP] = i + GROUP < n ? x[i + GROUP] : 0;
        }
        Workgroup.barrier();
        if (i < n) out[i] = weighted(tile, lane);
    }

    static void apply(int i, int lane, int[] tile, int[] x, int[] out) {
        tile[lane + RADIUS] = x[i];
        if (lane < RADIUS) {
            tile[lane] = x[i - RADIUS];
            tile[lane + RADIUS + GROUP] = x[i + GROUP];
        }
        Workgroup.barrier();
        out[i] = weighted(tile, lane);
    }

    @Kernel(workgroupSize = GROUP)
    static void stencilLeaning(
            @GlobalId int i, @LocalId int lane, @Shared(TILE) int[] tile, @Pad(0) int[] x, int[] out) {
        apply(i, lane, tile, x, out);
    }

    @Kernel(workgroupSize = GROUP)
    static void stencilCareless(@GlobalId int i, @LocalId int lane, @Shared(TILE) int[] tile, int[] x, int[] out) {
        apply(i, lane, tile, x, out);
    }

    @OnEveryDevice
    void withAHalo(Device device) {
        for (int size : Extent.sizesAround(GROUP)) {
            int[] x = new SplittableRandom(size).ints(size).toArray();
            int[] out = tabulate(
                    size,
                    i -> IntStream.rangeClosed(Math.max(0, i - RADIUS), Math.min(size - 1, i + RADIUS))
                            .map(k -> (k - i + RADIUS + 1) * x[k])
                            .sum());
            Spellings.check(getClass(), "stencil", device, Extent.of(size), true, row(x, new int[size]), row(x, out));
        }
    }
}
