package dev.kernelsmith.conformance.workgroup;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.annotation.LocalId;
import dev.kernelsmith.annotation.Shared;
import dev.kernelsmith.annotation.WorkgroupId;
import dev.kernelsmith.conformance.harness.BothFrontEnds;
import dev.kernelsmith.conformance.harness.Device;
import dev.kernelsmith.conformance.harness.Extent;
import dev.kernelsmith.conformance.harness.KernelMethod;
import dev.kernelsmith.conformance.harness.OnEveryDevice;
import dev.kernelsmith.conformance.harness.Values;
import dev.kernelsmith.intrinsic.Atomics;
import dev.kernelsmith.intrinsic.Workgroup;
import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.GpuException;
import dev.kernelsmith.runtime.Grid;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterAll;

/** The atomic operations on longs and doubles that need {@code atomics64}. */
public class WideAtomicsTest {
    private static final String FEATURE = "atomics64";
    private static final int GROUP = 64;
    private static final long EMPTY = 0;
    private static final long[] STARTS = {5, Long.MAX_VALUE, Long.MIN_VALUE, -1, 0, 0};
    private static final double[] EDGES = {
        0.0,
        -0.0,
        1,
        -1,
        1 + 0x1p-52,
        -1 - 0x1p-52,
        Double.MIN_VALUE,
        -Double.MIN_VALUE,
        Double.MAX_VALUE,
        Double.POSITIVE_INFINITY,
        Double.NEGATIVE_INFINITY,
        Double.NaN,
        Double.longBitsToDouble(0xFFF8000000000001L)
    };
    private static final BothFrontEnds KERNELS = new BothFrontEnds(WideAtomicsTest.class);

    @AfterAll
    static void deleteClasses() {
        KERNELS.close();
    }

    private static List<KernelMethod> kernels(String name, Device device) {
        assumeTrue(device.gpu().info().features().contains(FEATURE), "The device lacks " + FEATURE);
        return KERNELS.of(name, device);
    }

    /** Their sums are exact in any order, and need more bits than a float has. */
    private static double[] terms(int size) {
        return new SplittableRandom(size)
                .longs(size, -1L << 38, 1L << 38)
                .mapToDouble(whole -> whole / 8.0)
                .toArray();
    }

    /** The order of these updates does not matter, so plain Java is their reference. */
    public static void update(long[] cells, double[] reals, long value, double term) {
        Atomics.add(cells, 0, value);
        Atomics.min(cells, 1, value);
        Atomics.max(cells, 2, value);
        Atomics.and(cells, 3, value | value >> 3 | value << 7 | 0x0F0F0F0F0F0F0F0FL);
        Atomics.or(cells, 4, value & value >> 3 & 0x7070707070707070L);
        Atomics.xor(cells, 5, value);
        Atomics.add(reals, 0, term);
        Atomics.min(reals, 1, term);
        Atomics.max(reals, 2, term);
    }

    @Kernel
    public static void inBuffers(@GlobalId int i, long[] x, double[] y, long[] cells, double[] reals) {
        update(cells, reals, x[i], y[i]);
    }

    @OnEveryDevice
    void updatesOfBuffersAreAllKept(Device device) {
        for (KernelMethod kernel : kernels("inBuffers", device)) {
            for (int size : new int[] {1, GROUP + 1, 3000}) {
                long[] x = new SplittableRandom(size).longs(size).toArray();
                kernel.assertMatchesJava(device, Extent.of(size), x, terms(size), STARTS, new double[3]);
            }
        }
    }

    @Kernel(workgroupSize = GROUP)
    public static void inSharedMemory(
            @GlobalId int i,
            @LocalId int lane,
            @WorkgroupId int group,
            @Shared(1) int[] count,
            @Shared(6) long[] cells,
            @Shared(3) double[] reals,
            long[] x,
            double[] y,
            long[][] out,
            double[][] realsOut) {
        if (lane < cells.length) cells[lane] = out[group][lane];
        Workgroup.barrier();
        if (Workgroup.inGrid()) {
            Atomics.add(count, 0, 1);
            update(cells, reals, x[i], y[i]);
        }
        Workgroup.barrier();
        if (lane < cells.length) out[group][lane] = Atomics.get(cells, lane) + count[0];
        if (lane < reals.length) realsOut[group][lane] = Atomics.get(reals, lane);
    }

    @OnEveryDevice
    void updatesOfSharedArraysAreAllKept(Device device) {
        int size = 2 * GROUP + 3;
        long[] x = new SplittableRandom(1).longs(size).toArray();
        double[] y = terms(size);
        long[][] cells = {STARTS.clone(), STARTS.clone(), STARTS.clone()};
        double[][] reals = new double[3][3];
        Object[] given = Values.copy(new Object[] {x, y, cells, reals});
        for (int i = 0; i < size; i++) update(cells[i / GROUP], reals[i / GROUP], x[i], y[i]);
        for (int i = 0; i < size * STARTS.length; i++) cells[i % size / GROUP][i / size]++;
        for (KernelMethod kernel : kernels("inSharedMemory", device)) {
            Object[] actual = Values.copy(given);
            kernel.launchWithArrays(device.gpu(), Extent.of(size), actual);
            assertThat(Values.difference(new Object[] {x, y, cells, reals}, actual))
                    .isEmpty();
        }
    }

    @Kernel
    public static void oldValues(@GlobalId int i, long[] x, long[] cells, long[][] out) {
        long value = x[i];
        out[i][0] = Atomics.add(cells, i, value);
        out[i][1] = Atomics.min(cells, i, value);
        out[i][2] = Atomics.xor(cells, i, 1L << 40);
        out[i][3] = Atomics.max(cells, i, -value);
        out[i][4] = Atomics.or(cells, i, value >>> 9);
        out[i][5] = Atomics.and(cells, i, value);
        long seen = Atomics.get(cells, i);
        out[i][6] = Atomics.compareAndSet(cells, i, seen ^ (long) (i % 3) << 31, ~seen) ? 1 : 0;
        out[i][7] = Atomics.exchange(cells, i, Long.MIN_VALUE + i);
    }

    @OnEveryDevice
    void eachOperationOnLongsGivesTheOldElement(Device device) {
        long[] x = new SplittableRandom(1).longs(200).toArray();
        long[] cells = new SplittableRandom(2).longs(200).toArray();
        for (KernelMethod kernel : kernels("oldValues", device)) {
            kernel.assertMatchesJava(device, Extent.of(x.length), x, cells, new long[x.length][8]);
            kernel.assertMatchesJava(device, Extent.of(x.length), x, x, new long[x.length][8]);
        }
        KernelMethod.of(WideAtomicsTest.class, "oldValues")
                .assertFaultsLikeJava(device, "index 3", Extent.of(4), x, new long[3], new long[4][8]);
    }

    @Kernel
    public static void pairs(@GlobalId int i, double[] edges, double[][] cells, double[][] out) {
        double first = edges[i / edges.length];
        double second = edges[i % edges.length];
        for (int k = 0; k < 4; k++) cells[i][k] = first;
        out[i][0] = Atomics.min(cells[i], 0, second);
        out[i][1] = Atomics.max(cells[i], 1, second);
        out[i][2] = Atomics.add(cells[i], 2, second);
        out[i][3] = Atomics.min(cells[i], 3, -0.0);
    }

    @OnEveryDevice
    void doublesTreatNanZerosAndSubnormalsAsJavaDoes(Device device) {
        int size = EDGES.length * EDGES.length;
        for (KernelMethod kernel : kernels("pairs", device))
            kernel.assertMatchesJava(device, Extent.of(size), EDGES, new double[size][4], new double[size][4]);
    }

    @Kernel
    public static void tickets(@GlobalId int i, long[] counter, long[] out) {
        out[i] = Atomics.add(counter, 0, 0xFFFFFFFFL);
    }

    @OnEveryDevice
    void noOldValueIsTornOrGivenOutTwice(Device device) {
        for (KernelMethod kernel : kernels("tickets", device)) {
            long[] out = new long[3000];
            kernel.launchWithArrays(device.gpu(), Extent.of(out.length), new Object[] {new long[1], out});
            assertThat(Arrays.stream(out).sorted().toArray())
                    .isEqualTo(LongStream.range(0, out.length)
                            .map(n -> n * 0xFFFFFFFFL)
                            .toArray());
        }
    }

    @Kernel
    public static void groupBy(@GlobalId int i, long[] key, double[] value, long[] keys, double[] sums) {
        int slot = Math.floorMod(Long.hashCode(key[i]), keys.length);
        for (int probes = 0; probes < keys.length; probes++) {
            if (Atomics.get(keys, slot) == EMPTY) Atomics.compareAndSet(keys, slot, EMPTY, key[i]);
            if (Atomics.get(keys, slot) == key[i]) {
                Atomics.add(sums, slot, value[i]);
                return;
            }
            slot = (slot + 1) % keys.length;
        }
        throw new IllegalStateException("The table is full");
    }

    @OnEveryDevice
    void aHashTableIsOneKernel(Device device) {
        // Many keys agree in one of their words, and many in their hash.
        long[] key = new SplittableRandom(3)
                .longs(4000, 1, 200)
                .map(n -> (n / 16) << 32 | n % 16)
                .toArray();
        double[] value = terms(key.length);
        Map<Long, Double> expected = new HashMap<>();
        for (int i = 0; i < key.length; i++) expected.merge(key[i], value[i], Double::sum);
        for (KernelMethod kernel : kernels("groupBy", device)) {
            long[] keys = new long[256];
            double[] sums = new double[keys.length];
            kernel.launchWithBuffers(device.gpu(), Extent.of(key.length), new Object[] {key, value, keys, sums});
            Map<Long, Double> actual = new HashMap<>();
            for (int slot = 0; slot < keys.length; slot++) {
                if (keys[slot] != EMPTY)
                    assertThat(actual.put(keys[slot], sums[slot])).isNull();
            }
            assertThat(actual).isEqualTo(expected);
        }
    }

    @OnEveryDevice
    void onlyWebGpuLacksTheFeature(Device device) {
        boolean isWebGpu = device.runsTranslatedCode() && device.extension().equals(".wgsl");
        assertThat(device.gpu().info().features().contains(FEATURE)).isEqualTo(!isWebGpu);
    }

    @OnEveryDevice
    void aDeviceWithoutTheFeatureNamesItAndTheLine(Device device) {
        try (Gpu gpu = Gpu.open(device.options().withoutFeatures(FEATURE))) {
            assertThatExceptionOfType(GpuException.class)
                    .isThrownBy(() -> new WideAtomicsTestGpu(gpu).tickets(Grid.of(1), new long[1], new long[1]))
                    .withMessageContaining("tickets needs the feature atomics64 because of WideAtomicsTest.java:");
        }
    }
}
