package dev.kernelsmith.algorithms;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import dev.kernelsmith.algorithms.lists.Tiles;
import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.GpuBuffer;
import java.util.Arrays;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ScansTest {
    @ParameterizedTest(autoCloseArguments = false)
    @MethodSource(Cases.KINDS)
    <A> void scansAreRunningSums(Gpu gpu, Kind<A> kind) {
        for (int length : Cases.around(gpu, Tiles.TILE)) check(gpu, kind, length);
    }

    static <A> void check(Gpu gpu, Kind<A> kind, int length) {
        long[] values = kind.summands(length, 1);
        long[] running = new long[length + 1];
        for (int i = 0; i < length; i++) running[i + 1] = kind.plus(running[i], values[i]);
        try (GpuBuffer<A> buffer = kind.upload(gpu, values);
                GpuBuffer<A> sums = kind.allocate(gpu, length)) {
            kind.on(gpu).inclusiveScan(buffer, sums);
            assertArrayEquals(Arrays.copyOfRange(running, 1, length + 1), kind.read(sums));
            kind.on(gpu).exclusiveScan(buffer, buffer);
            assertArrayEquals(Arrays.copyOf(running, length), kind.read(buffer));
        }
    }

    @ParameterizedTest(autoCloseArguments = false)
    @MethodSource(Cases.DEVICES)
    void tilesAddUpTheBlocksBeforeThem(Gpu gpu) {
        boolean hasBlocks = gpu.info().features().contains("forward-progress") && !Cases.isChecked(gpu);
        check(gpu, Kind.LONGS, (hasBlocks ? 2 * Tiles.GROUP + 1 : 2) * Tiles.TILE + 1);
    }

    @ParameterizedTest(autoCloseArguments = false)
    @MethodSource(Cases.DEVICES)
    void theSumsOfTheTilesMayFillSeveralTiles(Gpu gpu) {
        boolean waits = gpu.info().features().contains("forward-progress");
        int length = (waits ? 2 : Tiles.TILE + 1) * Tiles.TILE + 1;
        try (GpuBuffer<int[]> buffer = gpu.allocate(int[].class, length)) {
            buffer.fill(3);
            new Ints(gpu).exclusiveScan(buffer, buffer);
            int[] expected = new int[length];
            Arrays.setAll(expected, i -> 3 * i);
            assertArrayEquals(expected, buffer.read());
        }
    }

    @ParameterizedTest(autoCloseArguments = false)
    @MethodSource(Cases.DEVICES)
    void aLongScanIsAccurateAndHasTheSameBitsEachTime(Gpu gpu) {
        int length = (Cases.isChecked(gpu) ? 1 : Tiles.GROUP + 1) * Tiles.TILE + 1;
        float[] values = Cases.floats(length, i -> (i * 0x9E3779B9 >>> 8) * 0x1p-24);
        double exact = 0;
        for (float value : values) exact += value;
        try (GpuBuffer<float[]> buffer = gpu.upload(values);
                GpuBuffer<float[]> sums = gpu.allocate(float[].class, length)) {
            new Floats(gpu).inclusiveScan(buffer, sums);
            float[] first = sums.read();
            assertThat((double) first[length - 1]).isCloseTo(exact, withinPercentage(1e-4));
            new Floats(gpu).inclusiveScan(buffer, sums);
            assertArrayEquals(first, sums.read());
        }
    }
}
