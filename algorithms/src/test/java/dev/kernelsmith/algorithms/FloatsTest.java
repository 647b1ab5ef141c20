package dev.kernelsmith.algorithms;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.GpuBuffer;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class FloatsTest {
    private static final float INFINITY = Float.POSITIVE_INFINITY;

    @ParameterizedTest(autoCloseArguments = false)
    @MethodSource({Cases.LENGTHS, Cases.LONG})
    void sumsAndScansOfWholeNumbersAreExact(Gpu gpu, int length) {
        float[] values = Cases.wholeFloats(length, 1);
        float[] running = new float[length + 1];
        for (int i = 0; i < length; i++) running[i + 1] = running[i] + values[i];
        Floats floats = new Floats(gpu);
        GpuBuffer<float[]> buffer = gpu.upload(values);
        GpuBuffer<float[]> sums = gpu.allocate(float[].class, length);

        assertThat(floats.sum(buffer)).isEqualTo(running[length]);
        floats.inclusiveScan(buffer, sums);
        assertArrayEquals(Arrays.copyOfRange(running, 1, length + 1), sums.read());
        floats.exclusiveScan(buffer, buffer);
        assertArrayEquals(Arrays.copyOf(running, length), buffer.read());
    }

    @ParameterizedTest(autoCloseArguments = false)
    @MethodSource(Cases.LONG)
    void aLongSumIsAccurateAndHasTheSameBitsEachTime(Gpu gpu, int length) {
        float[] values = Cases.floats(length, i -> Threefry.uniform(1, 0, i));
        double exact = IntStream.range(0, length).mapToDouble(i -> values[i]).sum();
        try (GpuBuffer<float[]> buffer = gpu.upload(values)) {
            float first = new Floats(gpu).sum(buffer);
            assertThat((double) first).isCloseTo(exact, withinPercentage(1e-4));
            for (int run = 0; run < 3; run++)
                assertThat(new Floats(gpu).sum(buffer)).isEqualTo(first);
        }
    }

    @ParameterizedTest(autoCloseArguments = false)
    @MethodSource(Cases.LENGTHS)
    void extremesTreatZerosAndNanAsJavaDoes(Gpu gpu, int length) {
        Floats floats = new Floats(gpu);
        GpuBuffer<float[]> buffer = gpu.allocate(float[].class, length + 2);
        float[][] fillings = {{-3, -2}, {2, 3}, {-0f, 0f}, {-INFINITY, -7}, {INFINITY, Float.NaN}};
        for (float[] lowAndHigh : fillings) {
            buffer.fill(lowAndHigh[0]);
            assertThat(floats.argMax(buffer)).isZero();
            buffer.fill(length / 2 + 1, 1, lowAndHigh[1]);
            float[] expected = {Math.min(lowAndHigh[0], lowAndHigh[1]), lowAndHigh[1]};
            assertArrayEquals(expected, new float[] {floats.min(buffer), floats.max(buffer)});
            assertThat(floats.argMax(buffer)).isEqualTo(length / 2 + 1);
        }
    }

    @ParameterizedTest(autoCloseArguments = false)
    @MethodSource(Cases.LENGTHS)
    void compactionKeepsTheOrder(Gpu gpu, int length) {
        boolean[] odd = new boolean[length];
        for (int i = 1; i < length; i += 2) odd[i] = true;
        GpuBuffer<float[]> kept = new Floats(gpu).compact(gpu.upload(Cases.floats(length, i -> i)), gpu.upload(odd));
        assertArrayEquals(Cases.floats(length / 2, i -> 2 * i + 1), kept.read());
    }

    @ParameterizedTest(autoCloseArguments = false)
    @MethodSource(Cases.DEVICES)
    void aHistogramHasBothEndsAndNothingOutside(Gpu gpu) {
        Floats floats = new Floats(gpu);
        GpuBuffer<float[]> values =
                gpu.upload(new float[] {-1.01f, -1, -0.01f, 0, 0.5f, 2.5f, 3, 3.01f, Float.NaN, INFINITY});
        GpuBuffer<int[]> counts = gpu.upload(new int[] {9, 9, 9, 9});
        floats.histogram(values, -1, 3, counts);
        for (float high : new float[] {-1, -2, Float.NaN, INFINITY}) {
            assertThatThrownBy(() -> floats.histogram(values, -1, high, counts))
                    .hasMessageContaining("cannot be cut into 4 bins");
        }
        assertThat(counts.read()).containsExactly(2, 2, 0, 2);
    }

    @ParameterizedTest(autoCloseArguments = false)
    @MethodSource(Cases.LENGTHS)
    void sortingIsStableAndInJavasOrder(Gpu gpu, int length) {
        float[] special = {Float.NaN, Float.intBitsToFloat(-1), INFINITY, -INFINITY, 0f, -0f, Float.MIN_VALUE};
        int[] bits = Cases.ints(length);
        float[] keys =
                Cases.floats(length, i -> i % 2 == 0 ? special[i % special.length] : Float.intBitsToFloat(bits[i]));
        int[] order = IntStream.range(0, length)
                .boxed()
                .sorted((i, j) -> Float.compare(keys[i], keys[j]))
                .mapToInt(i -> i)
                .toArray();

        GpuBuffer<float[]> paired = gpu.upload(keys);
        GpuBuffer<float[]> alone = gpu.upload(keys);
        GpuBuffer<int[]> indices = gpu.upload(IntStream.range(0, length).toArray());
        new Floats(gpu).sort(paired, indices);
        new Floats(gpu).sort(alone);
        Arrays.sort(keys);
        assertArrayEquals(order, indices.read());
        assertArrayEquals(keys, paired.read());
        assertArrayEquals(keys, alone.read());
    }
}
