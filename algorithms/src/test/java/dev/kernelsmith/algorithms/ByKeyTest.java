package dev.kernelsmith.algorithms;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import dev.kernelsmith.algorithms.lists.Tiles;
import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.GpuBuffer;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.LongBinaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ByKeyTest {
    private interface Call<K, A> {
        int run(GpuBuffer<K> keys, GpuBuffer<A> values, GpuBuffer<K> runKeys, GpuBuffer<A> results);
    }

    @ParameterizedTest(autoCloseArguments = false)
    @MethodSource(Cases.KINDS)
    <A> void eachRunIsCombined(Gpu gpu, Kind<A> kind) {
        Numbers<A> numbers = kind.on(gpu);
        for (int length : Cases.around(gpu, Tiles.TILE)) {
            check(gpu, Kind.LONGS, kind, keys(length, 20, 1L << 32), numbers::sumByKey, kind::plus);
        }
        int length = Cases.isChecked(gpu) ? 300 : 3 * Tiles.TILE + 1;
        check(gpu, Kind.INTS, kind, keys(length, 2, -1), numbers::minByKey, kind::min);
        check(gpu, Kind.INTS, kind, keys(length, 3 * Tiles.TILE, 1), numbers::maxByKey, kind::max);
    }

    @ParameterizedTest(autoCloseArguments = false)
    @MethodSource(Cases.DEVICES)
    void runsMayEndWithTheirTilesOrCoverThemAll(Gpu gpu) {
        long[] keys = new long[(Cases.isChecked(gpu) ? 2 : 4) * Tiles.TILE];
        Ints ints = new Ints(gpu);
        check(gpu, Kind.INTS, Kind.INTS, keys, ints::sumByKey, Kind.INTS::plus);
        Arrays.setAll(keys, i -> i / Tiles.TILE % 3 == 0 ? 5 : 4);
        check(gpu, Kind.INTS, Kind.INTS, keys, ints::minByKey, Kind.INTS::min);
    }

    @ParameterizedTest(autoCloseArguments = false)
    @MethodSource(Cases.DEVICES)
    void extremesHaveJavasZerosAndNan(Gpu gpu) {
        GpuBuffer<int[]> keys = gpu.upload(new int[] {1, 1, 2, 2, 3});
        GpuBuffer<float[]> values = gpu.upload(new float[] {0, -0f, Float.NaN, 4, Float.NEGATIVE_INFINITY});
        GpuBuffer<int[]> runKeys = gpu.allocate(int[].class, 3);
        GpuBuffer<float[]> results = gpu.allocate(float[].class, 3);
        GpuBuffer<int[]> count = gpu.allocate(int[].class, 1);
        new Floats(gpu).minByKey(keys, values, runKeys, results, count);
        assertArrayEquals(new float[] {-0f, Float.NaN, Float.NEGATIVE_INFINITY}, results.read());
        new Floats(gpu).maxByKey(keys, values, runKeys, results, count);
        assertArrayEquals(new float[] {0, Float.NaN, Float.NEGATIVE_INFINITY}, results.read());
        assertThat(count.read()).containsExactly(3);
    }

    /** Runs of random lengths, whose keys come round again. */
    private static long[] keys(int length, int longestRun, long step) {
        SplittableRandom random = new SplittableRandom(length);
        long[] keys = new long[length];
        for (int i = 0, run = 0; i < length; run++) {
            for (int left = 1 + random.nextInt(longestRun); left > 0 && i < length; left--) keys[i++] = run % 3 * step;
        }
        return keys;
    }

    /** The outputs have one element to spare, which must stay as it is. */
    private static <K, A> void check(
            Gpu gpu, Kind<K> ofKeys, Kind<A> kind, long[] keys, Call<K, A> call, LongBinaryOperator combine) {
        long[] values = kind.summands(keys.length, 1);
        int[] starts = IntStream.rangeClosed(0, keys.length)
                .filter(i -> i == 0 || i == keys.length || keys[i] != keys[i - 1])
                .toArray();
        int runs = starts.length - 1;
        long[] expectedKeys = ofKeys.summands(runs + 1, 2);
        long[] expected = kind.summands(runs + 1, 3);
        GpuBuffer<K> runKeys = ofKeys.upload(gpu, expectedKeys);
        GpuBuffer<A> results = kind.upload(gpu, expected);
        for (int run = 0; run < runs; run++) {
            expectedKeys[run] = keys[starts[run]];
            expected[run] = Arrays.stream(values, starts[run], starts[run + 1])
                    .reduce(combine)
                    .orElseThrow();
        }
        assertThat(call.run(ofKeys.upload(gpu, keys), kind.upload(gpu, values), runKeys, results))
                .isEqualTo(runs);
        assertArrayEquals(expectedKeys, ofKeys.read(runKeys));
        assertArrayEquals(expected, kind.read(results));
    }
}
