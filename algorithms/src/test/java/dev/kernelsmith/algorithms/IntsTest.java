package dev.kernelsmith.algorithms;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.GpuBuffer;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class IntsTest {
    @ParameterizedTest(autoCloseArguments = false)
    @MethodSource({Cases.LENGTHS, Cases.LONG})
    void reductionsAreJavas(Gpu gpu, int length) {
        int[] values = Cases.ints(length);
        Ints ints = new Ints(gpu);
        try (GpuBuffer<int[]> buffer = gpu.upload(values)) {
            assertThat(ints.sum(buffer)).isEqualTo(IntStream.of(values).sum());
            if (length == 0) return;
            int most = IntStream.of(values).max().orElseThrow();
            assertThat(ints.min(buffer)).isEqualTo(IntStream.of(values).min().orElseThrow());
            assertThat(ints.max(buffer)).isEqualTo(most);
            assertThat(values[ints.argMax(buffer)]).isEqualTo(most);

            buffer.fill(Integer.MIN_VALUE);
            assertThat(ints.argMax(buffer)).isZero();
            buffer.fill(length - 1, 1, -5);
            assertThat(ints.argMax(buffer)).isEqualTo(length - 1);
            buffer.fill(length / 3, length - length / 3, -5);
            assertThat(ints.argMax(buffer)).isEqualTo(length / 3);
        }
    }

    @ParameterizedTest(autoCloseArguments = false)
    @MethodSource({Cases.LENGTHS, Cases.LONG})
    void scansAreRunningSums(Gpu gpu, int length) {
        int[] values = Cases.ints(length);
        int[] expected = values.clone();
        Arrays.parallelPrefix(expected, Integer::sum);
        try (GpuBuffer<int[]> buffer = gpu.upload(values);
                GpuBuffer<int[]> sums = gpu.allocate(int[].class, length)) {
            new Ints(gpu).inclusiveScan(buffer, sums);
            assertArrayEquals(expected, sums.read());
            new Ints(gpu).exclusiveScan(buffer, buffer);
            Arrays.setAll(expected, i -> expected[i] - values[i]);
            assertArrayEquals(expected, buffer.read());
        }
    }

    @ParameterizedTest(autoCloseArguments = false)
    @MethodSource(Cases.LENGTHS)
    void compactionKeepsNoneSomeOrAllInOrder(Gpu gpu, int length) {
        int[] values = Cases.ints(length);
        for (IntPredicate wanted : List.<IntPredicate>of(value -> false, value -> value % 3 == 0, value -> true)) {
            boolean[] keep = new boolean[length];
            for (int i = 0; i < length; i++) keep[i] = wanted.test(values[i]);
            assertArrayEquals(
                    IntStream.of(values).filter(wanted).toArray(),
                    new Ints(gpu).compact(gpu.upload(values), gpu.upload(keep)).read());
        }
    }

    @ParameterizedTest(autoCloseArguments = false)
    @MethodSource(Cases.LENGTHS)
    void aHistogramReplacesTheOldCounts(Gpu gpu, int length) {
        for (int bins : new int[] {1, 256, 2048, 2049}) {
            int[] values = Cases.ints(length, -2, bins + 2);
            int[] expected = new int[bins];
            IntStream.of(values).filter(value -> value >= 0 && value < bins).forEach(value -> expected[value]++);
            GpuBuffer<int[]> counts = gpu.upload(Cases.ints(bins));
            new Ints(gpu).histogram(gpu.upload(values), counts);
            assertArrayEquals(expected, counts.read());
        }
    }

    @ParameterizedTest(autoCloseArguments = false)
    @MethodSource(Cases.LENGTHS)
    void sortingIsJavas(Gpu gpu, int length) {
        int[] keys = Cases.ints(length);
        GpuBuffer<int[]> buffer = gpu.upload(keys);
        new Ints(gpu).sort(buffer);
        Arrays.sort(keys);
        assertArrayEquals(keys, buffer.read());
    }

    @ParameterizedTest(autoCloseArguments = false)
    @MethodSource(Cases.LENGTHS)
    void equalKeysKeepTheirOrder(Gpu gpu, int length) {
        int[] few = {Integer.MIN_VALUE, -1, 0, 1, 1 << 20, Integer.MAX_VALUE};
        int[] keys =
                IntStream.of(Cases.ints(length, 0, few.length)).map(i -> few[i]).toArray();
        int[] order = IntStream.range(0, length)
                .boxed()
                .sorted(Comparator.comparingInt(i -> keys[i]))
                .mapToInt(i -> i)
                .toArray();
        GpuBuffer<int[]> sorted = gpu.upload(keys);
        GpuBuffer<int[]> indices = gpu.upload(IntStream.range(0, length).toArray());
        new Ints(gpu).sort(sorted, indices);
        assertArrayEquals(order, indices.read());
        assertArrayEquals(IntStream.of(order).map(i -> keys[i]).toArray(), sorted.read());
    }

    @ParameterizedTest(autoCloseArguments = false)
    @MethodSource(Cases.DEVICES)
    void aBadCallIsNamedAndChangesNothing(Gpu gpu) {
        Ints ints = new Ints(gpu);
        GpuBuffer<int[]> three = gpu.upload(new int[] {3, 1, 2});
        GpuBuffer<int[]> none = gpu.upload(new int[0]);
        assertThatThrownBy(() -> ints.min(none)).hasMessage("values must not be empty");
        assertThatThrownBy(() -> ints.argMax(none)).hasMessage("values must not be empty");
        assertThatThrownBy(() -> ints.histogram(three, none)).hasMessage("counts must not be empty");
        assertThatThrownBy(() -> ints.sum(none, three)).hasMessage("result must have length 1, not 3");
        assertThatThrownBy(() -> ints.inclusiveScan(none, three)).hasMessage("sums must have length 0, not 3");
        assertThatThrownBy(() -> ints.sort(three, none)).hasMessage("values must have length 3, not 0");
        assertThatThrownBy(() -> ints.sort(three, three)).hasMessage("keys and values must be different buffers");
        assertThatThrownBy(() -> ints.compact(three, null)).hasMessage("keep is null");

        GpuBuffer<int[]> closed = gpu.upload(new int[3]);
        closed.close();
        assertThatThrownBy(() -> ints.sort(three, closed)).hasMessageContaining("closed");
        assertThatThrownBy(() -> ints.histogram(closed, three)).hasMessageContaining("closed");
        assertThat(three.read()).containsExactly(3, 1, 2);
    }
}
