package dev.kernelsmith.algorithms;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.kernelsmith.algorithms.lists.Tiles;
import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.GpuBuffer;
import dev.kernelsmith.runtime.GpuGraph;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The calls that do not wait can be part of a graph, with their scratch buffers. */
class CapturedCallsTest {
    private static final int LENGTH = Tiles.TILE + 1;

    @ParameterizedTest(autoCloseArguments = false)
    @MethodSource("dev.kernelsmith.algorithms.Cases#devices")
    void eachLaunchWorksOnThePresentValues(Gpu gpu) {
        Ints ints = new Ints(gpu);
        try (GpuBuffer<int[]> values = gpu.allocate(int[].class, LENGTH);
                GpuBuffer<int[]> sums = gpu.allocate(int[].class, LENGTH);
                GpuBuffer<int[]> total = gpu.allocate(int[].class, 1);
                GpuBuffer<int[]> counts = gpu.allocate(int[].class, 2);
                GpuGraph graph = gpu.capture(() -> {
                    ints.histogram(values, counts);
                    ints.sum(values, total);
                    ints.sort(values, Order.ASCENDING.withKeyBits(4));
                    ints.inclusiveScan(values, sums);
                })) {
            for (int bound : new int[] {5, 9}) {
                int[] given = Cases.ints(LENGTH, 0, bound);
                values.write(given);
                graph.launch();

                assertThat(total.read()).containsExactly(IntStream.of(given).sum());
                assertThat(counts.read(1, 1)[0])
                        .isEqualTo(
                                IntStream.of(given).filter(value -> value == 1).count());
                Arrays.sort(given);
                Arrays.parallelPrefix(given, Integer::sum);
                assertThat(sums.read()).isEqualTo(given);
            }
            assertThatIllegalStateException()
                    .isThrownBy(() -> gpu.capture(() -> ints.sum(values)))
                    .withMessageContaining("library calls that return a value");
        }
    }

    @ParameterizedTest(autoCloseArguments = false)
    @MethodSource(Cases.DEVICES)
    void aGroupByAndItsTopAreOneGraph(Gpu gpu) {
        GpuBuffer<long[]> keys = gpu.allocate(long[].class, 4);
        GpuBuffer<double[]> values = gpu.allocate(double[].class, 4);
        GpuBuffer<long[]> groups = gpu.allocate(long[].class, 3);
        GpuBuffer<double[]> sums = gpu.allocate(double[].class, 3);
        GpuBuffer<int[]> count = gpu.allocate(int[].class, 1);
        GpuBuffer<double[]> top = gpu.allocate(double[].class, 1);
        GpuBuffer<int[]> index = gpu.allocate(int[].class, 1);
        GpuBuffer<long[]> winner = gpu.allocate(long[].class, 1);
        try (GpuGraph graph = gpu.capture(() -> {
            new Longs(gpu).sort(keys, values);
            new Doubles(gpu).sumByKey(keys, values, groups, sums, count);
            new Doubles(gpu).topK(sums, top, index);
            new Longs(gpu).gather(groups, index, winner);
        })) {
            for (int round = 1; round <= 3; round++) {
                keys.write(new long[] {round, 7, -1, round});
                values.write(new double[] {4, 5, 1, 2 * round});
                graph.launch();
                assertThat(count.read()).containsExactly(3);
                assertThat(top.read()).containsExactly(4 + 2 * round);
                assertThat(winner.read()).containsExactly(round);
            }
        }
    }
}
