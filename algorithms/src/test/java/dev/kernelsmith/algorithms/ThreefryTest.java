package dev.kernelsmith.algorithms;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.intrinsic.Int2;
import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.GpuOptions;
import dev.kernelsmith.runtime.Grid;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ThreefryTest {
    private static final int SAMPLES = 200_000;

    @Kernel
    static void draw(@GlobalId int i, int seed, int[] bits, float[] uniform) {
        bits[i] = Threefry.bits(seed, i, 0);
        uniform[i] = Threefry.uniform(seed, i, -i);
    }

    @Kernel
    static void drawGaussian(@GlobalId int i, int seed, float[] gaussian) {
        gaussian[i] = Threefry.gaussian(seed, i, -i);
    }

    @Kernel
    static void drawDoubles(@GlobalId int i, int seed, double[] uniform, double[] gaussian) {
        uniform[i] = Threefry.uniformDouble(seed, i, -i);
        gaussian[i] = Threefry.gaussianDouble(seed, i, -i);
    }

    /** This kernel is compiled as a user's is, against the library's class files. */
    @ParameterizedTest(autoCloseArguments = false)
    @MethodSource(Cases.DEVICES)
    void aKernelGetsTheNumbersOfPlainJava(Gpu gpu) {
        int[] bits = new int[1000];
        float[] uniform = new float[bits.length];
        new ThreefryTestGpu(gpu).draw(Grid.of(bits.length), -7, bits, uniform);
        assertThat(bits)
                .isEqualTo(IntStream.range(0, bits.length)
                        .map(i -> Threefry.bits(-7, i, 0))
                        .toArray());
        assertThat(uniform).isEqualTo(Cases.floats(bits.length, i -> Threefry.uniform(-7, i, -i)));
    }

    @ParameterizedTest(autoCloseArguments = false)
    @MethodSource(Cases.DEVICES)
    void aKernelGetsUniformDoublesExactlyAndGaussiansNearly(Gpu gpu) {
        int ulps = gpu.info().backend().equals("JVM") ? 0 : 8;
        float[] floats = new float[20_000];
        new ThreefryTestGpu(gpu).drawGaussian(Grid.of(floats.length), -7, floats);
        assertThat(IntStream.range(0, floats.length))
                .allMatch(i -> Math.abs(floats[i] - Threefry.gaussian(-7, i, -i)) <= ulps * Math.ulp(floats[i]));
        if (!NumberType.on(gpu).contains(NumberType.DOUBLES)) return;
        double[] uniform = new double[floats.length];
        double[] doubles = new double[floats.length];
        new ThreefryTestGpu(gpu).drawDoubles(Grid.of(floats.length), -7, uniform, doubles);
        assertThat(IntStream.range(0, floats.length))
                .allMatch(i -> uniform[i] == Threefry.uniformDouble(-7, i, -i))
                .allMatch(
                        i -> Math.abs(doubles[i] - Threefry.gaussianDouble(-7, i, -i)) <= ulps * Math.ulp(doubles[i]));
    }

    @Test
    void gaussianFloatsNeedNoDoubles() {
        GpuOptions options =
                GpuOptions.defaults().withDevice(GpuOptions.Device.JVM).withoutFeatures("f64", "i64");
        try (Gpu gpu = Gpu.open(options)) {
            float[] gaussian = new float[1];
            new ThreefryTestGpu(gpu).drawGaussian(Grid.of(1), 3, gaussian);
            assertThat(gaussian).containsExactly(Threefry.gaussian(3, 0, 0));
        }
    }

    /** The known answers that the generator's authors publish. */
    @Test
    void itIsThreefry() {
        assertThat(Threefry.block(new Int2(0, 0), new Int2(0, 0))).isEqualTo(new Int2(0x6B200159, 0x99BA4EFE));
        assertThat(Threefry.block(new Int2(-1, -1), new Int2(-1, -1))).isEqualTo(new Int2(0x1CB996FC, 0xBB002BE7));
        assertThat(Threefry.block(new Int2(0x13198A2E, 0x03707344), new Int2(0x243F6A88, 0x85A308D3)))
                .isEqualTo(new Int2(0xC4923A9C, 0x483DF7A0));
    }

    @Test
    void uniformNumbersFillTheUnitIntervalEvenly() {
        int[] tenths = new int[10];
        for (int i = 0; i < 100_000; i++) tenths[(int) (10.0 * Threefry.uniform(7, i % 100, i / 100))]++;
        assertThat(IntStream.of(tenths)).allMatch(count -> count > 9600 && count < 10_400);
    }

    @Test
    void uniformDoublesHave53FairBits() {
        double[] values = sample(i -> Threefry.uniformDouble(7, i % 500, i / 500));
        assertThat(Arrays.stream(values).allMatch(value -> value >= 0 && value < 1 && value * 0x1p53 % 1 == 0))
                .isTrue();
        for (int place = 0; place < 53; place++) {
            int bit = place;
            assertShare(
                    Arrays.stream(values)
                            .filter(value -> ((long) (value * 0x1p53) >> bit & 1) == 1)
                            .count(),
                    0.5);
        }
    }

    @Test
    void gaussiansFollowTheNormalDistribution() {
        // The shares of the distribution above 0, 0.5, 1 and so on.
        double[] above = {0.5, 0.3085375, 0.1586553, 0.0668072, 0.0227501, 0.0062097, 0.0013499, 0.0002326};
        for (double[] values : List.of(
                sample(i -> Threefry.gaussian(7, i % 500, i / 500)),
                sample(i -> Threefry.gaussianDouble(7, i % 500, i / 500)))) {
            for (int halves = 0; halves < above.length; halves++) {
                double bound = halves / 2.0;
                assertShare(Arrays.stream(values).filter(value -> value > bound).count(), above[halves]);
                assertShare(
                        Arrays.stream(values).filter(value -> value < -bound).count(), above[halves]);
            }
            assertThat(mean(i -> values[i] * values[i])).isCloseTo(1, within(4 * Math.sqrt(2.0 / SAMPLES)));
        }
    }

    @Test
    void neighboursAndDifferentMethodsAreUncorrelated() {
        List<double[]> all = List.of(
                sample(i -> Threefry.gaussian(7, i, 0)),
                sample(i -> Threefry.gaussian(8, i, 0)),
                sample(i -> Threefry.gaussian(7, i + 1, 0)),
                sample(i -> Threefry.gaussian(7, i, 1)),
                sample(i -> Threefry.gaussianDouble(7, i, 0)),
                sample(i -> Math.sqrt(12) * (Threefry.uniform(7, i, 0) - 0.5)),
                sample(i -> Math.sqrt(12) * (Threefry.uniformDouble(7, i, 0) - 0.5)));
        for (double[] a : all) {
            for (double[] b : all.subList(0, all.indexOf(a))) {
                assertThat(mean(i -> a[i] * b[i])).isCloseTo(0, within(4 / Math.sqrt(SAMPLES)));
                // A radius and a uniform number from the same bits would show only in magnitudes.
                assertThat(mean(i -> a[i] * (b[i] * b[i] - 1))).isCloseTo(0, within(6 / Math.sqrt(SAMPLES)));
                assertThat(mean(i -> b[i] * (a[i] * a[i] - 1))).isCloseTo(0, within(6 / Math.sqrt(SAMPLES)));
            }
        }
    }

    private static double[] sample(IntToDoubleFunction value) {
        return IntStream.range(0, SAMPLES).mapToDouble(value).toArray();
    }

    private static double mean(IntToDoubleFunction value) {
        double sum = 0;
        for (int i = 0; i < SAMPLES; i++) sum += value.applyAsDouble(i);
        return sum / SAMPLES;
    }

    /** Allows four standard deviations. */
    private static void assertShare(long count, double share) {
        assertThat((double) count).isCloseTo(share * SAMPLES, within(4 * Math.sqrt(SAMPLES * share * (1 - share))));
    }
}
