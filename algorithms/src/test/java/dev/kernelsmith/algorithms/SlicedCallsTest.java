package dev.kernelsmith.algorithms;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.kernelsmith.algorithms.lists.RadixPass;
import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.GpuBuffer;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The calls take slices of one buffer, and leave the rest of it alone. */
class SlicedCallsTest {
    @ParameterizedTest(autoCloseArguments = false)
    @MethodSource("dev.kernelsmith.algorithms.Cases#devices")
    void sortsScansAndReducesRanges(Gpu gpu) {
        Ints ints = new Ints(gpu);
        int[] expected = Cases.ints(200, 0, 1000);
        try (GpuBuffer<int[]> all = gpu.upload(expected)) {
            ints.sort(all.slice(3, 50));
            Arrays.sort(expected, 3, 53);

            ints.inclusiveScan(all.slice(64, 40), all.slice(70, 40));
            System.arraycopy(expected, 64, expected, 70, 40);
            Arrays.parallelPrefix(expected, 70, 110, Integer::sum);

            ints.sum(all.slice(128, 7), all.slice(130, 1));
            expected[130] = IntStream.of(expected).skip(128).limit(7).sum();

            ints.argMax(all.slice(128, 7), all.slice(134, 1));
            expected[134] = 2;

            assertThatIllegalArgumentException()
                    .isThrownBy(() -> ints.sort(all.slice(0, 9), all.slice(8, 9)))
                    .withMessage("keys and values must not overlap");
            assertThat(all.read()).isEqualTo(expected);
        }
    }

    @ParameterizedTest(autoCloseArguments = false)
    @MethodSource("dev.kernelsmith.algorithms.Cases#devices")
    void matricesAndScansOfFloatsMayShareABuffer(Gpu gpu) {
        Matrices matrices = new Matrices(gpu);
        try (GpuBuffer<float[]> all = gpu.upload(new float[] {9, 1, 2, 3, 4, 5, 6, 0, 0, 9})) {
            matrices.gemv(2, 2, 1, all.slice(1, 4), all.slice(5, 2), 0, all.slice(7, 2));
            new Floats(gpu).exclusiveScan(all.slice(2, 3), all.slice(1, 3));
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> matrices.transpose(2, 2, all.slice(1, 4), all.slice(1, 4)))
                    .withMessage("result and a must not overlap");
            assertThat(all.read()).containsExactly(9, 0, 2, 5, 4, 5, 6, 17, 39, 9);
        }
    }

    @ParameterizedTest(autoCloseArguments = false)
    @MethodSource(Cases.DEVICES)
    void selectionsAndRunsMayShareABuffer(Gpu gpu) {
        Longs longs = new Longs(gpu);
        GpuBuffer<int[]> indices = gpu.upload(new int[] {9, 0, 0, 9});
        try (GpuBuffer<long[]> all = gpu.upload(new long[] {9, 2, 1, 2, 10, 20, 30, 0, 0, 0, 0, 0, 0, 0, 9})) {
            longs.sort(all.slice(1, 3), all.slice(4, 3), Order.DESCENDING);
            assertThat(longs.sumByKey(all.slice(1, 3), all.slice(4, 3), all.slice(7, 2), all.slice(9, 2)))
                    .isEqualTo(2);
            longs.topK(all.slice(4, 3), all.slice(11, 2), indices.slice(1, 2));
            longs.dot(all.slice(1, 2), all.slice(2, 2), all.slice(13, 1));
            longs.scatter(all.slice(9, 2), indices.slice(1, 2), all.slice(1, 3));
            assertThat(all.read()).containsExactly(9, 2, 40, 20, 10, 30, 20, 2, 1, 40, 20, 30, 20, 6, 9);
            assertThat(indices.read()).containsExactly(9, 1, 2, 9);
        }
    }

    @ParameterizedTest(autoCloseArguments = false)
    @MethodSource(Cases.DEVICES)
    void keysAndValuesOfSeveralTilesMayShareABuffer(Gpu gpu) {
        int length = RadixPass.TILE + 1;
        int[] given = Cases.ints(2 * length + 3, 0, 256);
        int[] expected = given.clone();
        int[] order = Kind.INTS.order(
                IntStream.of(given).skip(1).limit(length).asLongStream().toArray(), false);
        for (int i = 0; i < length; i++) {
            expected[1 + i] = given[1 + order[i]];
            expected[length + 2 + i] = given[length + 2 + order[i]];
        }
        try (GpuBuffer<int[]> all = gpu.upload(given)) {
            new Ints(gpu).sort(all.slice(1, length), all.slice(length + 2, length), Order.ASCENDING.withKeyBits(8));
            new Ints(gpu).inclusiveScan(all.slice(1, 2 * length), all.slice(2, 2 * length));
            System.arraycopy(expected, 1, expected, 2, 2 * length);
            Arrays.parallelPrefix(expected, 2, 2 * length + 2, Integer::sum);
            assertThat(all.read()).isEqualTo(expected);
        }
    }
}
