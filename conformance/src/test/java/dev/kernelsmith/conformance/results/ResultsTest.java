package dev.kernelsmith.conformance.results;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.kernelsmith.conformance.harness.Device;
import dev.kernelsmith.conformance.harness.OnEveryDevice;
import dev.kernelsmith.conformance.results.Totals.Range;
import dev.kernelsmith.conformance.results.Totals.Vectors;
import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.GpuBuffer;
import dev.kernelsmith.runtime.GpuGraph;
import dev.kernelsmith.runtime.GpuOptions;
import dev.kernelsmith.runtime.Grid;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.io.TempDir;

/** What kernels return, combined. */
class ResultsTest {
    /** One invocation, one workgroup, several, and so many that each takes several tiles. */
    private static final int[] SIZES = {1, 255, 257, 5000, 270_001};

    private static int[] ints(int length) {
        return new Random(length).ints(length, -1000, 1000).toArray();
    }

    private static double[] whole(int length) {
        return IntStream.of(ints(length)).asDoubleStream().toArray();
    }

    private static float[] floats(double[] values) {
        float[] floats = new float[values.length];
        for (int i = 0; i < values.length; i++) floats[i] = (float) values[i];
        return floats;
    }

    @OnEveryDevice
    void onlyTheInvocationsInsideTheGridCount(Device device) {
        TotalsGpu kernels = new TotalsGpu(device.gpu());
        for (int size : SIZES) {
            double[] x = whole(size + 300);
            double[] y = whole(size + 301);
            assertThat(kernels.dot(Grid.of(size), x, y))
                    .isEqualTo(IntStream.range(0, size)
                            .mapToDouble(i -> x[i] * y[i])
                            .sum());
        }
    }

    @OnEveryDevice
    void anAwaitedAndAQueuedResultAreTheSame(Device device) {
        Gpu gpu = device.gpu();
        TotalsGpu kernels = new TotalsGpu(gpu);
        Vectors vectors = new Vectors(whole(700), 0.5, whole(701));
        double expected = IntStream.range(0, 700)
                .mapToDouble(i -> Totals.scaledDot(i, vectors))
                .sum();
        try (GpuBuffer<Vectors> buffer = gpu.upload(vectors);
                GpuBuffer<double[]> results = gpu.upload(new double[] {1, 2, 3})) {
            assertThat(kernels.scaledDot(Grid.of(700), vectors)).isEqualTo(expected);
            assertThat(kernels.scaledDot(Grid.of(700), buffer)).isEqualTo(expected);
            kernels.scaledDot(Grid.of(700), buffer, results.slice(1, 1));
            assertThat(results.read()).containsExactly(1, expected, 3);
        }
    }

    @OnEveryDevice
    void theResultMayReplaceAnInput(Device device) {
        try (GpuBuffer<int[]> index = device.gpu().allocate(int[].class, 600);
                GpuBuffer<int[]> value = device.gpu().upload(new int[] {7})) {
            new TotalsGpu(device.gpu()).gather(Grid.of(600), index, value, value);
            assertThat(value.read()).containsExactly(4200);
        }
    }

    @OnEveryDevice
    void extremesOfIntegersNeedNoNeutralValue(Device device) {
        TotalsGpu kernels = new TotalsGpu(device.gpu());
        int[] positive = new Random(1).ints(777, 5, Integer.MAX_VALUE).toArray();
        long[] negative = new Random(2).longs(777, Long.MIN_VALUE, -5).toArray();
        assertThat(kernels.leastInt(Grid.of(777), positive))
                .isEqualTo(IntStream.of(positive).min().orElseThrow());
        assertThat(kernels.greatestLong(Grid.of(777), negative))
                .isEqualTo(LongStream.of(negative).max().orElseThrow());
    }

    @OnEveryDevice
    void extremesOfFloatsAreThoseOfMath(Device device) {
        TotalsGpu kernels = new TotalsGpu(device.gpu());
        double[] special = {0.0, -0.0, 1, -1, Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY};
        for (double common : special) {
            for (double rare : special) {
                double[] values = new double[300];
                Arrays.fill(values, common);
                values[281] = rare;
                assertThat((Object) kernels.leastFloat(Grid.of(300), floats(values)))
                        .isEqualTo(Math.min((float) common, (float) rare));
                assertThat((Object) kernels.greatestDouble(Grid.of(300), values))
                        .isEqualTo(Math.max(common, rare));
            }
        }
    }

    @OnEveryDevice
    void aGridHasUpToThreeDimensions(Device device) {
        TotalsGpu kernels = new TotalsGpu(device.gpu());
        for (int[] grid : new int[][] {{1, 1, 1}, {33, 9, 5}, {2, 5, 1101}, {70, 1500, 1}}) {
            long expected = 0;
            for (int z = 0; z < grid[2]; z++) {
                for (int y = 0; y < grid[1]; y++) {
                    for (int x = 0; x < grid[0]; x++) expected += Totals.points(x, y, z, grid[0]);
                }
            }
            assertThat(kernels.points(Grid.of(grid[0], grid[1], grid[2]))).isEqualTo(expected);
        }
    }

    @OnEveryDevice
    void aKernelMayNameItsWorkgroupSize(Device device) {
        assertThat(new TotalsGpu(device.gpu()).cells(Grid.of(203, 101), 3))
                .isEqualTo(IntStream.range(0, 203 * 101)
                        .map(i -> Totals.cells(i % 203, i / 203, 3))
                        .sum());
    }

    @OnEveryDevice
    void aKernelMayStoreAndReturnEarly(Device device) {
        int[] from = ints(1500);
        int[] to = new int[from.length];
        int[] stored = new int[from.length];
        int expected = IntStream.range(0, from.length)
                .map(i -> Totals.relax(i, from, stored))
                .sum();
        assertThat(new TotalsGpu(device.gpu()).relax(Grid.of(from.length), from, to))
                .isEqualTo(expected);
        assertThat(to).isEqualTo(stored);
    }

    @OnEveryDevice
    void aMethodCombinesRecords(Device device) {
        TotalsGpu kernels = new TotalsGpu(device.gpu());
        for (int size : SIZES) {
            int[] values = ints(size);
            assertThat(kernels.best(Grid.of(size), values))
                    .isEqualTo(IntStream.range(0, size)
                            .mapToObj(i -> Totals.best(i, values))
                            .reduce(Totals::better)
                            .orElseThrow());
        }
        try (GpuBuffer<float[]> x = device.gpu().upload(new float[] {4, 2, 9, 3});
                GpuBuffer<Range[]> result = device.gpu().allocate(Range[].class, 1)) {
            kernels.range(Grid.of(2), x, result);
            assertThat(result.read()).containsExactly(new Range(2, 4));
            assertThat(kernels.range(Grid.of(4), x)).isEqualTo(new Range(2, 9));
        }
    }

    @OnEveryDevice
    void aMethodCombinesPrimitivesThatWereReturnedAndNoOthers(Device device) {
        TotalsGpu kernels = new TotalsGpu(device.gpu());
        int[] rising = IntStream.range(1, 1001).map(i -> 42 * i).toArray();
        assertThat(kernels.commonFactor(Grid.of(1000), rising)).isEqualTo(42);
        assertThat(kernels.sorted(Grid.of(1000), rising, ints(1000), true)).isTrue();
        assertThat(kernels.sorted(Grid.of(1000), rising, ints(1000), false)).isFalse();
    }

    @OnEveryDevice
    void theVariantsForLargeGridsCountEachInvocationOnce(Device device) {
        try (Gpu gpu = Gpu.open(device.options().withVariantsFor(1L << 30))) {
            TotalsGpu kernels = new TotalsGpu(gpu);
            double[] x = whole(3333);
            assertThat(kernels.dot(Grid.of(x.length), x, x))
                    .isEqualTo(DoubleStream.of(x).map(each -> each * each).sum());
            byte[] bytes = new byte[3333];
            new Random(3).nextBytes(bytes);
            assertThat(kernels.bytes(Grid.of(bytes.length), bytes))
                    .isEqualTo(
                            IntStream.range(0, bytes.length).map(i -> bytes[i]).sum());
            int[] values = ints(3333);
            assertThat(kernels.best(Grid.of(values.length), values))
                    .isEqualTo(IntStream.range(0, values.length)
                            .mapToObj(i -> Totals.best(i, values))
                            .reduce(Totals::better)
                            .orElseThrow());
            int[][] a = IntStream.range(0, 43)
                    .mapToObj(row -> Arrays.copyOf(ints(9 + row), 9))
                    .toArray(int[][]::new);
            int[][] b = IntStream.range(0, 9)
                    .mapToObj(row -> Arrays.copyOf(ints(37 + row), 37))
                    .toArray(int[][]::new);
            assertThat(kernels.product(Grid.of(37, 43), a, b))
                    .isEqualTo(IntStream.range(0, 37 * 43)
                            .map(i -> Totals.product(i % 37, i / 37, a, b))
                            .sum());
        }
    }

    @OnEveryDevice
    void everyRunGivesTheSameBits(Device device, @TempDir Path cache) {
        // On a GPU this grid has several invocations in a thread, and several tiles in a workgroup.
        int size = device.kind() == Device.Kind.CHECKED ? 50_000 : 2_200_000;
        float[] x = floats(new Random(4).doubles(size).toArray());
        float first = new TotalsGpu(device.gpu()).dotFloats(Grid.of(size), x, x);
        assertThat((double) first)
                .isCloseTo(
                        IntStream.range(0, size)
                                .mapToDouble(i -> (double) x[i] * x[i])
                                .sum(),
                        within(size * 1e-6));
        GpuOptions other = device.options().withAutotuning(cache).withTimeSlice(Duration.ofNanos(1));
        try (Gpu gpu = Gpu.open(other);
                GpuBuffer<float[]> buffer = gpu.upload(x)) {
            for (int run = 0; run < 2; run++)
                assertThat(new TotalsGpu(gpu).dotFloats(Grid.of(size), buffer, buffer))
                        .isEqualTo(first);
        }
    }

    @OnEveryDevice
    void aGraphTakesTheBuffersAsTheyAreAtEachLaunch(Device device) {
        Gpu gpu = device.gpu();
        TotalsGpu kernels = new TotalsGpu(gpu);
        try (GpuBuffer<double[]> x = gpu.allocate(double[].class, 1000);
                GpuBuffer<double[]> results = gpu.allocate(double[].class, 3);
                GpuGraph graph = gpu.capture(() -> {
                    kernels.dot(Grid.of(1000), x, x, results.slice(0, 1));
                    kernels.dot(Grid.of(600), x, x, results.slice(1, 1));
                    kernels.dot(Grid.of(0), x, x, results.slice(2, 1));
                })) {
            for (int value = 1; value <= 4; value++) {
                x.fill(value);
                results.fill(-1);
                graph.launch();
                assertThat(results.read()).containsExactly(1000 * value * value, 600 * value * value, 0);
            }
        }
    }
}
