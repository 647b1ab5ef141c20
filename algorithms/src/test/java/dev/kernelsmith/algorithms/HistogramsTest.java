package dev.kernelsmith.algorithms;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import dev.kernelsmith.algorithms.lists.Tiles;
import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.GpuBuffer;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class HistogramsTest {
    @ParameterizedTest(autoCloseArguments = false)
    @MethodSource(Cases.DEVICES)
    void aHistogramReplacesTheOldCounts(Gpu gpu) {
        int[] allBins = {1, 256, 2048, 2049};
        int[] lengths = Cases.isChecked(gpu)
                ? new int[] {0, 1, 300}
                : new int[] {0, 1, Tiles.TILE - 1, Tiles.TILE, Tiles.TILE + 1, 8 * Tiles.TILE + 1};
        for (int length : lengths) {
            for (int bins : allBins) {
                int[] values = Cases.ints(length, -2, bins + 2);
                int[] expected = new int[bins];
                IntStream.of(values).filter(value -> value >= 0 && value < bins).forEach(value -> expected[value]++);
                GpuBuffer<int[]> counts = gpu.upload(Cases.ints(bins));
                new Ints(gpu).histogram(gpu.upload(values), counts);
                assertArrayEquals(expected, counts.read());
            }
        }
    }

    @ParameterizedTest(autoCloseArguments = false)
    @MethodSource(Cases.DEVICES)
    void aLongCountsOnlyIfAllItsBitsAreTheBins(Gpu gpu) {
        GpuBuffer<int[]> counts = gpu.upload(new int[] {9, 9, 9});
        new Longs(gpu).histogram(gpu.upload(new long[] {2, 0, 2, 3, -1, 1L << 32, Long.MIN_VALUE + 1}), counts);
        assertThat(counts.read()).containsExactly(1, 0, 2);
    }

    @ParameterizedTest(autoCloseArguments = false)
    @MethodSource(Cases.DEVICES)
    void aHistogramHasBothEndsAndNothingOutside(Gpu gpu) {
        double[] samples = {-1.01, -1, -0.01, 0, 0.5, 2.5, 3, 3.01, Double.NaN, Double.POSITIVE_INFINITY};
        GpuBuffer<float[]> floats = gpu.upload(Cases.floats(samples.length, i -> samples[i]));
        GpuBuffer<double[]> doubles = gpu.upload(samples);
        GpuBuffer<int[]> ofFloats = gpu.upload(new int[] {9, 9, 9, 9});
        GpuBuffer<int[]> ofDoubles = gpu.upload(new int[] {9, 9, 9, 9});
        new Floats(gpu).histogram(floats, -1, 3, ofFloats);
        new Doubles(gpu).histogram(doubles, -1, 3, ofDoubles);
        for (float high : new float[] {-1, -2, Float.NaN, Float.POSITIVE_INFINITY}) {
            assertThatThrownBy(() -> new Floats(gpu).histogram(floats, -1, high, ofFloats))
                    .hasMessageContaining("cannot be cut into 4 bins");
            assertThatThrownBy(() -> new Doubles(gpu).histogram(doubles, -1, high, ofDoubles))
                    .hasMessageContaining("cannot be cut into 4 bins");
        }
        assertThat(ofFloats.read()).containsExactly(2, 2, 0, 2);
        assertThat(ofDoubles.read()).containsExactly(2, 2, 0, 2);
    }
}
