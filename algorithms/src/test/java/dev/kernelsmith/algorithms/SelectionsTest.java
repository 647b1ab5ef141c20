package dev.kernelsmith.algorithms;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import dev.kernelsmith.algorithms.lists.Tiles;
import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.GpuBuffer;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Compaction, gathering, scattering and top-k. */
class SelectionsTest {
    @ParameterizedTest(autoCloseArguments = false)
    @MethodSource(Cases.KINDS)
    <A> void compactionKeepsNoneSomeOrAllInOrder(Gpu gpu, Kind<A> kind) {
        for (int length : Cases.around(gpu, Tiles.TILE)) {
            long[] values = kind.mixed(length, 1);
            int[] dice = Cases.ints(length, 0, 3);
            for (int sides : length == Tiles.TILE ? new int[] {0, 1, 3} : new int[] {2}) {
                boolean[] keep = new boolean[length];
                for (int i = 0; i < length; i++) keep[i] = dice[i] < sides;
                assertArrayEquals(
                        Kind.pick(
                                values,
                                IntStream.range(0, length).filter(i -> keep[i]).toArray()),
                        kind.read(kind.on(gpu).compact(kind.upload(gpu, values), gpu.upload(keep))));
            }
        }
    }

    @ParameterizedTest(autoCloseArguments = false)
    @MethodSource(Cases.KINDS)
    <A> void scatteringUndoesGathering(Gpu gpu, Kind<A> kind) {
        for (int length : Cases.around(gpu, Tiles.GROUP)) {
            long[] values = kind.mixed(length + 9, 1);
            int[] indices = Cases.ints(length, 0, values.length);
            GpuBuffer<A> gathered = kind.allocate(gpu, length);
            kind.on(gpu).gather(kind.upload(gpu, values), gpu.upload(indices), gathered);
            assertArrayEquals(Kind.pick(values, indices), kind.read(gathered));

            long[] expected = kind.summands(values.length, 2);
            GpuBuffer<A> scattered = kind.upload(gpu, expected);
            kind.on(gpu).scatter(gathered, gpu.upload(indices), scattered);
            for (int index : indices) expected[index] = values[index];
            assertArrayEquals(expected, kind.read(scattered));
        }
    }

    @ParameterizedTest(autoCloseArguments = false)
    @MethodSource(Cases.KINDS)
    <A> void theTopIsTheStartOfADescendingSort(Gpu gpu, Kind<A> kind) {
        checkTop(gpu, kind, new long[0], 0);
        checkTop(gpu, kind, kind.mixed(1, 1), 1);
        checkTop(gpu, kind, kind.mixed(100, 1), 30);
        if (Cases.isChecked(gpu) && kind != Kind.LONGS) return;
        if (Cases.compilesSlowly(gpu) && kind != Kind.INTS && kind != Kind.DOUBLES) return;
        // This k reaches past the greatest edge value, so the threshold is one of the random elements or a lesser edge.
        checkTop(gpu, kind, kind.mixed(Tiles.TILE + 1, 1), 450);
        if (Cases.isChecked(gpu)) return;
        checkTop(gpu, kind, kind.summands(Tiles.TILE - 1, 1), 200);
        checkTop(gpu, kind, kind.mixed(Tiles.TILE, 1), 1);
    }

    @ParameterizedTest(autoCloseArguments = false)
    @MethodSource(Cases.DEVICES)
    void theTopMayBeAllOfTheListOrAFewOfManyTiles(Gpu gpu) {
        if (Cases.isChecked(gpu)) return;
        checkTop(gpu, Kind.INTS, Kind.INTS.mixed(Tiles.TILE + 1, 1), Tiles.TILE + 1);
        // More tiles than there are workgroups.
        int length = 1024 * Tiles.TILE + 1;
        int[] expected = {length - 1, Tiles.TILE + 5, 0, 1};
        try (GpuBuffer<int[]> values = gpu.allocate(int[].class, length)) {
            values.fill(expected[0], 1, 9);
            values.fill(expected[1], 1, 8);
            GpuBuffer<int[]> indices = gpu.allocate(int[].class, 4);
            new Ints(gpu).topK(values, gpu.allocate(int[].class, 4), indices);
            assertArrayEquals(expected, indices.read());
        }
    }

    private static <A> void checkTop(Gpu gpu, Kind<A> kind, long[] values, int k) {
        int[] expected = Arrays.copyOf(kind.order(values, true), k);
        GpuBuffer<A> greatest = kind.allocate(gpu, k);
        GpuBuffer<int[]> indices = gpu.allocate(int[].class, k);
        kind.on(gpu).topK(kind.upload(gpu, values), greatest, indices);
        assertArrayEquals(expected, indices.read());
        assertArrayEquals(SortTest.sorted(kind, values, expected), kind.read(greatest));
    }
}
