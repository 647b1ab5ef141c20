package dev.kernelsmith.conformance.emulation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kernelsmith.conformance.emulation.Wide.Trade;
import dev.kernelsmith.conformance.harness.Device;
import dev.kernelsmith.conformance.harness.OnEmulatingDevices;
import dev.kernelsmith.conformance.harness.Warnings;
import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.GpuBuffer;
import dev.kernelsmith.runtime.GpuException;
import dev.kernelsmith.runtime.Grid;
import dev.kernelsmith.runtime.KernelFaultException;
import dev.kernelsmith.runtime.Profiler;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** A device without features gives Java's answers all the same, and says how. */
class EmulationTest {
    private final SplittableRandom random = new SplittableRandom(17);

    @OnEmulatingDevices
    void itIsLoggedOnceAndShown(Device device) {
        try (Gpu gpu = device.open();
                Profiler profiler = gpu.profile()) {
            assertThat(gpu.info().features()).doesNotContain("f64", "i64", "subgroups");
            assertThat(gpu.info().emulatedFeatures()).containsExactlyInAnyOrder("f64", "i64", "subgroups");
            List<String> warnings = Warnings.allDuring(() -> {
                for (int i = 0; i < 2; i++) new WideGpu(gpu).scale(Grid.of(1), 1, new long[1], new long[1]);
            });
            assertThat(warnings)
                    .filteredOn(message -> message.contains("Wide.scale"))
                    .singleElement()
                    .asString()
                    .contains("is emulated", "i64", "Wide.java:");
            assertThat(profiler.kernels().get(0).emulatedLaunches()).isEqualTo(2);
            assertThat(profiler.toString()).contains("ran WideGpu.scale.emulated.wgsl, emulated");
        }
    }

    @OnEmulatingDevices
    void anOptionRefusesIt(Device device) {
        try (Gpu gpu = Gpu.open(device.options().withoutEmulation())) {
            assertThat(gpu.info().emulatedFeatures()).isEmpty();
            assertThatThrownBy(() -> new WideGpu(gpu).scale(Grid.of(1), 1, new long[1], new long[1]))
                    .isInstanceOf(GpuException.class)
                    .hasMessageContaining("scale needs the feature i64 because of Wide.java:");
        }
    }

    /** Random bits reach subnormal results and overflow, and the addends nearly cancel the products. */
    @OnEmulatingDevices
    void doublesHaveJavasBitsWithoutExactFloats(Device device) {
        int n = 20_000;
        double[] a = anyDoubles(n);
        double[] b = anyDoubles(n);
        double[] c = anyDoubles(n);
        for (int i = 0; i < n; i += 2) c[i] = -(a[i] * b[i]);
        double[] expected = new double[5 * n];
        IntStream.range(0, n).forEach(i -> Wide.arithmetic(i, a, b, c, expected));
        double[] actual = new double[5 * n];
        new WideGpu(device.gpu()).arithmetic(Grid.of(n), a, b, c, actual);
        assertThat(Arrays.mismatch(actual, expected)).isEqualTo(-1);
    }

    @OnEmulatingDevices
    void arraysMayBeStreamedRepeatedOrSliced(Device device) {
        long factor = random.nextLong();
        long[] x = random.longs(3000).toArray();
        long[] y = new long[x.length];
        new WideGpu(device.in(Device.Mode.WITH_SMALL_BUFFERS).gpu()).scale(Grid.of(x.length), factor, x, y);
        assertThat(y).isEqualTo(LongStream.of(x).map(v -> factor * v).toArray());

        WideGpu kernels = new WideGpu(device.gpu());
        long[] both = x.clone();
        kernels.scale(Grid.of(x.length), factor, both, both);
        assertThat(both).isEqualTo(LongStream.of(x).map(v -> v + factor * v).toArray());

        try (GpuBuffer<long[]> whole = device.gpu().upload(x)) {
            kernels.scale(Grid.of(100), factor, whole.slice(1, 201), whole.slice(101, 100));
            for (int i = 0; i < 100; i++) x[101 + i] += factor * x[1 + i];
            assertThat(whole.read()).isEqualTo(x);
        }
    }

    @OnEmulatingDevices
    void recordsTablesAndLocalArraysKeepTheirLayout(Device device) {
        Trade last = new Trade(1, random.nextLong(), Math.E);
        Trade[] trades = IntStream.range(0, 100)
                .mapToObj(i -> new Trade(i + i % 2, random.nextLong(), random.nextDouble()))
                .toArray(Trade[]::new);
        Trade[] expected = trades.clone();
        IntStream.range(0, trades.length).forEach(i -> Wide.reprice(i, last, expected));
        new WideGpu(device.gpu()).reprice(Grid.of(trades.length), last, trades);
        assertThat(trades).isEqualTo(expected);
    }

    @OnEmulatingDevices
    void workgroupsShareAndSumLongs(Device device) {
        long[] x = random.longs(192).toArray();
        long[] out = new long[x.length];
        long[] total = new long[1];
        new WideGpu(device.gpu()).together(Grid.of(x.length), x, out, total);
        for (int i = 0; i < x.length; i++) {
            int first = i & -64;
            long sums = Arrays.stream(x, first, first + 64).sum()
                    ^ Arrays.stream(x, first, i).sum();
            assertThat(out[i]).isEqualTo(x[i ^ 63] + sums);
        }
        assertThat(total).containsExactly(LongStream.of(x).sum());
    }

    /** The terms are short enough for their sum to be exact in any order. */
    @OnEmulatingDevices
    void aKernelReturnsADouble(Device device) {
        long[] x = random.longs(5000).toArray();
        assertThat(new WideGpu(device.gpu()).halves(Grid.of(x.length), x))
                .isEqualTo(LongStream.of(x).map(v -> v >> 24).sum() * 0.5);
    }

    @OnEmulatingDevices
    void aFaultCarriesItsValues(Device device) {
        assertThatThrownBy(() -> new WideGpu(device.gpu()).positive(Grid.of(2), new long[] {1, -5_000_000_000L}, 0.1))
                .isInstanceOf(KernelFaultException.class)
                .hasMessageContaining("-5000000000 is below 0.1");
    }

    @OnEmulatingDevices
    void aSubgroupIs32Neighbours(Device device) {
        int[] out = new int[128];
        new WideGpu(device.gpu()).lanes(Grid.of(out.length), out);
        assertThat(out)
                .isEqualTo(
                        IntStream.range(0, out.length).map(i -> 32_001 + i % 32).toArray());
    }

    private double[] anyDoubles(int count) {
        double[] edges = {0.0, -0.0, Double.MIN_VALUE, Double.MAX_VALUE, Double.NEGATIVE_INFINITY, Double.NaN, 1};
        return IntStream.range(0, count)
                .mapToDouble(i -> switch (random.nextInt(8)) {
                    case 0 -> edges[random.nextInt(edges.length)];
                    case 1 -> Double.longBitsToDouble(random.nextLong() >>> random.nextInt(8, 64));
                    case 2, 3, 4 -> Double.longBitsToDouble(random.nextLong());
                    default -> random.nextDouble(-4, 4);
                })
                .toArray();
    }
}
