package dev.kernelsmith.algorithms;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.kernelsmith.algorithms.lists.Tiles;
import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.GpuBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ReductionsTest {
    @ParameterizedTest(autoCloseArguments = false)
    @MethodSource(Cases.KINDS)
    <A> void reductionsAreJavas(Gpu gpu, Kind<A> kind) {
        for (int length : Cases.around(gpu, Tiles.TILE)) {
            long[] x = kind.summands(length, 1);
            long[] y = kind.summands(length, 2);
            Numbers<A> numbers = kind.on(gpu);
            GpuBuffer<A> buffer = kind.upload(gpu, x);
            assertThat(kind.result(gpu, sum -> numbers.sum(buffer, sum)))
                    .isEqualTo(LongStream.of(x).reduce(0, kind::plus));
            assertThat(kind.result(gpu, dot -> numbers.dot(buffer, kind.upload(gpu, y), dot)))
                    .isEqualTo(IntStream.range(0, length)
                            .mapToLong(i -> kind.times(x[i], y[i]))
                            .reduce(0, kind::plus));
            if (length == 0) continue;
            checkExtremes(gpu, kind, x);
            long[] mixed = kind.mixed(length, 3);
            assertThat(numbers.argMax(kind.upload(gpu, mixed))).isEqualTo(kind.order(mixed, true)[0]);
        }
    }

    @ParameterizedTest(autoCloseArguments = false)
    @MethodSource(Cases.KINDS_UNCHECKED)
    <A> void extremesTreatZerosNanAndTheEndsOfTheRangeAsJavaDoes(Gpu gpu, Kind<A> kind) {
        double infinity = Double.POSITIVE_INFINITY;
        double[][] fillings = {
            {-3, -2},
            {2, 3},
            {-0.0, 0},
            {-infinity, -infinity},
            {infinity, infinity},
            {infinity, Double.NaN},
            {0x1p30, 0x1p31}
        };
        for (double[] usualAndLast : fillings) {
            long[] values = new long[Tiles.TILE + 2];
            Arrays.fill(values, kind.of(usualAndLast[0]));
            values[values.length - 1] = kind.of(usualAndLast[1]);
            checkExtremes(gpu, kind, values);
        }
    }

    private static <A> void checkExtremes(Gpu gpu, Kind<A> kind, long[] values) {
        Numbers<A> numbers = kind.on(gpu);
        GpuBuffer<A> buffer = kind.upload(gpu, values);
        assertThat(kind.result(gpu, least -> numbers.min(buffer, least)))
                .isEqualTo(LongStream.of(values).reduce(kind::min).orElseThrow());
        assertThat(kind.result(gpu, most -> numbers.max(buffer, most)))
                .isEqualTo(LongStream.of(values).reduce(kind::max).orElseThrow());
        assertThat(numbers.argMax(buffer)).isEqualTo(kind.order(values, true)[0]);
    }

    /** The length has two tiles in a span, and a last span of one. */
    @ParameterizedTest(autoCloseArguments = false)
    @MethodSource(Cases.DEVICES)
    void aLongSumIsAccurateAndHasTheSameBitsEachTime(Gpu gpu) {
        int length = Cases.isChecked(gpu) ? Tiles.TILE + 2 : Tiles.MOST_SPANS * Tiles.TILE + 2;
        float[] values = Cases.floats(length, i -> (i * 0x9E3779B9 >>> 8) * 0x1p-24);
        values[length / 3 * 2 + 1] = 2;
        values[length - 1] = 2;
        double exact = 0;
        for (float value : values) exact += value;
        Floats floats = new Floats(gpu);
        try (GpuBuffer<float[]> buffer = gpu.upload(values)) {
            float first = floats.sum(buffer);
            assertThat((double) first).isCloseTo(exact, withinPercentage(1e-4));
            assertThat(floats.sum(buffer)).isEqualTo(first);
            assertThat(floats.argMax(buffer)).isEqualTo(length / 3 * 2 + 1);
        }
    }

    @ParameterizedTest(autoCloseArguments = false)
    @MethodSource(Cases.DEVICES)
    void eachClassReturnsItsOwnType(Gpu gpu) {
        Ints ints = new Ints(gpu);
        GpuBuffer<int[]> i = gpu.upload(new int[] {2, -3, 5});
        assertThat(List.of(ints.sum(i), ints.min(i), ints.max(i), ints.dot(i, i)))
                .containsExactly(4, -3, 5, 38);
        Longs longs = new Longs(gpu);
        GpuBuffer<long[]> l = gpu.upload(new long[] {2, -3, 5});
        assertThat(List.of(longs.sum(l), longs.min(l), longs.max(l), longs.dot(l, l)))
                .containsExactly(4L, -3L, 5L, 38L);
        Floats floats = new Floats(gpu);
        GpuBuffer<float[]> f = gpu.upload(new float[] {2, -3, 5});
        assertThat(List.of(floats.sum(f), floats.min(f), floats.max(f), floats.dot(f, f)))
                .containsExactly(4f, -3f, 5f, 38f);
        Doubles doubles = new Doubles(gpu);
        GpuBuffer<double[]> d = gpu.upload(new double[] {2, -3, 5});
        assertThat(List.of(doubles.sum(d), doubles.min(d), doubles.max(d), doubles.dot(d, d)))
                .containsExactly(4d, -3d, 5d, 38d);
    }
}
