package dev.kernelsmith.conformance.workgroup;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.annotation.LocalId;
import dev.kernelsmith.annotation.Pad;
import dev.kernelsmith.annotation.Shared;
import dev.kernelsmith.conformance.harness.BothFrontEnds;
import dev.kernelsmith.conformance.harness.Device;
import dev.kernelsmith.conformance.harness.Extent;
import dev.kernelsmith.conformance.harness.KernelMethod;
import dev.kernelsmith.conformance.harness.OnEveryDevice;
import dev.kernelsmith.intrinsic.Atomics;
import dev.kernelsmith.intrinsic.Workgroup;
import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.Grid;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterAll;

/** Atomic additions of longs whose results are unused, which need no {@code atomics64}. */
public class LongSumsTest {
    private static final int GROUP = 64;
    private static final BothFrontEnds KERNELS = new BothFrontEnds(LongSumsTest.class);

    @AfterAll
    static void deleteClasses() {
        KERNELS.close();
    }

    /** Terms that carry nearly always, never, or only borrow, and any others. */
    private static long[] terms(int size) {
        long[] edges = {0xFFFFFFFFL, -1, 1, 1L << 32, 0x80000000L, Long.MIN_VALUE, Long.MAX_VALUE, 0, -1L << 32};
        SplittableRandom random = new SplittableRandom(size);
        return LongStream.generate(() -> random.nextBoolean() ? edges[random.nextInt(edges.length)] : random.nextLong())
                .limit(size)
                .toArray();
    }

    public static long bump(long[] sums, int index, long term) {
        return Atomics.add(sums, index, term);
    }

    @Kernel
    public static void crowded(@GlobalId int i, long[] x, long[] sums, long[] others) {
        Atomics.add(sums, 0, x[i]);
        Atomics.add(sums, 1, 0xFFFFFFFFL);
        Atomics.add(others, 1, -1);
        bump(others, 2 + i % 3, x[i]);
        long[] either = x[i] < 0 ? sums : others;
        Atomics.add(either, 5, i);
    }

    @OnEveryDevice
    void noTermOrCarryIsLost(Device device) {
        for (KernelMethod kernel : KERNELS.of("crowded", device)) {
            for (int size : new int[] {1, 5000}) {
                long[] sums = terms(6);
                kernel.assertMatchesJava(device, Extent.of(size), terms(size), sums, terms(7));
                kernel.assertMatchesJava(device, Extent.of(size), terms(size), sums, sums);
            }
        }
    }

    @Kernel
    public static void besidePlainAccesses(@GlobalId int i, long[] x, long[] sums) {
        sums[i] ^= x[i] << 7;
        Atomics.add(sums, i, x[i]);
        sums[i] = sums[i] * 3 + 1;
    }

    @OnEveryDevice
    void loadsAndStoresSeeBothWords(Device device) {
        for (KernelMethod kernel : KERNELS.of("besidePlainAccesses", device)) {
            long[] x = terms(1000);
            kernel.assertMatchesJava(device, Extent.of(1000), x, terms(1001));
            kernel.assertMatchesJava(device, Extent.of(1000), x, x);
            kernel.assertMatchesJava(device.in(Device.Mode.AS_FOR_LARGE_GRIDS), Extent.of(1000), x, terms(1001));
        }
    }

    @Kernel(workgroupSize = GROUP)
    public static void throughSharedMemory(
            @GlobalId int i, @LocalId int lane, @Shared({2, 3}) long[][] bins, @Pad(0) long[] x, long[] sums) {
        Atomics.add(bins[i & 1], i % 3, x[i]);
        Workgroup.barrier();
        if (lane < 6) Atomics.add(sums, lane, bins[lane & 1][lane % 3]);
    }

    @OnEveryDevice
    void sharedSumsStartAtZeroAndKeepEveryTerm(Device device) {
        long[] x = terms(1000);
        long[] expected = new long[6];
        for (int i = 0; i < x.length; i++) expected[i % 6] += x[i];
        for (KernelMethod kernel : KERNELS.of("throughSharedMemory", device)) {
            long[] sums = new long[6];
            kernel.launchWithArrays(device.gpu(), Extent.of(x.length), new Object[] {x, sums});
            assertThat(sums).isEqualTo(expected);
        }
    }

    @Kernel(workgroupSize = GROUP)
    public static void ownItems(@GlobalId int i, long[] x, long[] sums) {
        Workgroup.barrier();
        Atomics.add(sums, i, x[i]);
    }

    @OnEveryDevice
    void theWholeStatementIsSkippedPastTheGrid(Device device) {
        long[] x = terms(5);
        for (KernelMethod kernel : KERNELS.of("ownItems", device)) {
            long[] sums = new long[GROUP];
            kernel.launchWithArrays(device.gpu(), Extent.of(x.length), new Object[] {x, sums});
            assertThat(sums).isEqualTo(Arrays.copyOf(x, GROUP));
        }
    }

    @Kernel
    public static void at(@GlobalId int i, int index, long[] sums) {
        Atomics.add(sums, index, i);
    }

    @OnEveryDevice
    void anIndexOutsideIsAFault(Device device) {
        for (int index : new int[] {-1, 3, Integer.MIN_VALUE}) {
            KernelMethod.of(LongSumsTest.class, "at")
                    .assertFaultsLikeJava(device, "index " + index, Extent.of(9), index, new long[3]);
        }
    }

    @OnEveryDevice
    void theyRunWithoutTheFeature(Device device) {
        try (Gpu gpu = Gpu.open(device.options().withoutFeatures("atomics64"))) {
            long[] sums = {0, Integer.MAX_VALUE * 2L};
            new LongSumsTestGpu(gpu).at(Grid.of(100), 1, sums);
            assertThat(sums).containsExactly(0, Integer.MAX_VALUE * 2L + 4950);
        }
    }
}
