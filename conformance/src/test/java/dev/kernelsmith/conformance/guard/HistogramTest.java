package dev.kernelsmith.conformance.guard;

import static dev.kernelsmith.conformance.guard.Spellings.row;

import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.annotation.LocalId;
import dev.kernelsmith.annotation.Pad;
import dev.kernelsmith.annotation.Shared;
import dev.kernelsmith.conformance.harness.Device;
import dev.kernelsmith.conformance.harness.Extent;
import dev.kernelsmith.conformance.harness.OnEveryDevice;
import dev.kernelsmith.intrinsic.Atomics;
import dev.kernelsmith.intrinsic.Workgroup;
import java.util.SplittableRandom;

/** A histogram in shared memory. Each invocation, in the grid or not, adds one of its bins to the result. */
class HistogramTest {
    private static final int BINS = 64;

    static void flush(int lane, int[] local, int[] bins) {
        Workgroup.barrier();
        Atomics.add(bins, lane, local[lane]);
    }

    @Kernel(workgroupSize = BINS)
    static void histogramGuarded(@GlobalId int i, @LocalId int lane, @Shared(BINS) int[] local, byte[] x, int[] bins) {
        if (i < x.length) Atomics.add(local, x[i], 1);
        flush(lane, local, bins);
    }

    /** The padding lands in a spare bin. */
    @Kernel(workgroupSize = BINS)
    static void histogramLeaning(
            @GlobalId int i, @LocalId int lane, @Shared(BINS + 1) int[] local, @Pad(BINS) byte[] x, int[] bins) {
        Atomics.add(local, x[i], 1);
        flush(lane, local, bins);
    }

    @Kernel(workgroupSize = BINS)
    static void histogramCareless(@GlobalId int i, @LocalId int lane, @Shared(BINS) int[] local, byte[] x, int[] bins) {
        Atomics.add(local, x[i], 1);
        flush(lane, local, bins);
    }

    @OnEveryDevice
    void countsEachElementOnce(Device device) {
        for (int size : Extent.sizesAround(BINS)) {
            SplittableRandom random = new SplittableRandom(size);
            byte[] x = new byte[size];
            int[] bins = new int[BINS];
            for (int i = 0; i < size; i++) {
                x[i] = (byte) random.nextInt(BINS);
                bins[x[i]]++;
            }
            Spellings.check(
                    getClass(),
                    "histogram",
                    device,
                    Extent.of(size),
                    size % BINS != 0,
                    row(x, new int[BINS]),
                    row(x, bins));
        }
    }
}
