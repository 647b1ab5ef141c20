package dev.kernelsmith.conformance.slices;

import static dev.kernelsmith.conformance.slices.Overlaps.BLOCK;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.kernelsmith.conformance.harness.Device;
import dev.kernelsmith.conformance.harness.OnEveryDevice;
import dev.kernelsmith.conformance.harness.OnTranslatedCode;
import dev.kernelsmith.conformance.slices.Overlaps.Pair;
import dev.kernelsmith.conformance.slices.Parts.Cell;
import dev.kernelsmith.conformance.slices.Parts.Colour;
import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.GpuBuffer;
import dev.kernelsmith.runtime.GpuGraph;
import dev.kernelsmith.runtime.Grid;
import dev.kernelsmith.runtime.KernelFaultException;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Slices that overlap in part give what the same method gives on ranges of one array. */
class OverlapsTest {
    private static final int INVOCATIONS = 70;
    private static final Grid GRID = Grid.of(INVOCATIONS);
    private static final int FAR = 1031;
    private static final int LENGTH = FAR + INVOCATIONS * BLOCK + 8;
    private static final List<Shift> SHIFTS = shifts();

    /** Where the two slices start, and where the kernel starts in each. */
    private record Shift(int x, int y, int p, int q) {}

    private interface Launcher<A> {
        void launch(Grid grid, int p, int q, GpuBuffer<A> x, GpuBuffer<A> y);
    }

    private interface Invocation<A> {
        void run(int i, int p, int q, A x, A y);
    }

    private static List<Shift> shifts() {
        List<Shift> shifts = new ArrayList<>();
        for (int by = 1; by <= 5; by++) {
            shifts.add(new Shift(0, by, 0, 0));
            shifts.add(new Shift(2 * by + 1, by + 1, 0, 0));
        }
        shifts.addAll(List.of(
                new Shift(2, FAR, FAR - 3, 0),
                new Shift(FAR, 1, 0, FAR + 1),
                new Shift(256, 512, 256, 0),
                new Shift(FAR, FAR + 2, 0, 0)));
        return shifts;
    }

    private static <A> A random(Class<A> type, Function<Random, Object> element) {
        Random random = new Random(7);
        Object array = Array.newInstance(type.getComponentType(), LENGTH);
        for (int i = 0; i < LENGTH; i++) Array.set(array, i, element.apply(random));
        return type.cast(array);
    }

    private static int[] ints() {
        return random(int[].class, Random::nextInt);
    }

    private static Colour colour(Random random) {
        return Colour.values()[random.nextInt(3)];
    }

    private static Cell cell(Random random) {
        return new Cell(random.nextInt(), colour(random), random.nextInt(99));
    }

    private static <A> GpuBuffer<A> from(GpuBuffer<A> all, int offset) {
        return all.slice(offset, LENGTH - offset);
    }

    private static <A> void assertMatches(
            Gpu gpu, Class<A> type, Function<Random, Object> element, Launcher<A> launcher, Invocation<A> java) {
        for (Shift shift : SHIFTS) {
            A expected = random(type, element);
            try (GpuBuffer<A> all = expected instanceof byte[][] rows
                    ? gpu.allocate(type, LENGTH, rows[0].length)
                    : gpu.allocate(type, LENGTH)) {
                all.write(expected);
                launcher.launch(GRID, shift.p(), shift.q(), from(all, shift.x()), from(all, shift.y()));
                for (int i = 0; i < INVOCATIONS; i++)
                    java.run(i, shift.x() + shift.p(), shift.y() + shift.q(), expected, expected);
                assertThat(all.read()).as("%s with %s", all, shift).isEqualTo(expected);
            }
        }
    }

    @OnEveryDevice
    void everyKindOfElement(Device device) {
        Gpu gpu = device.gpu();
        OverlapsGpu kernels = new OverlapsGpu(gpu);
        assertMatches(gpu, byte[].class, r -> (byte) r.nextInt(), kernels::bytes, Overlaps::bytes);
        assertMatches(gpu, boolean[].class, Random::nextBoolean, kernels::booleans, Overlaps::booleans);
        assertMatches(gpu, short[].class, r -> (short) r.nextInt(), kernels::shorts, Overlaps::shorts);
        assertMatches(gpu, int[].class, Random::nextInt, kernels::ints, Overlaps::ints);
        assertMatches(gpu, Colour[].class, OverlapsTest::colour, kernels::colours, Overlaps::colours);
        assertMatches(gpu, Cell[].class, OverlapsTest::cell, kernels::cells, Overlaps::cells);
        assertMatches(
                gpu,
                byte[][].class,
                r -> new byte[] {(byte) r.nextInt(), (byte) r.nextInt(), 1},
                kernels::rows,
                Overlaps::rows);
    }

    @OnEveryDevice
    void longs(Device device) {
        Gpu gpu = device.gpu();
        assertMatches(gpu, long[].class, Random::nextLong, new OverlapsGpu(gpu)::longs, Overlaps::longs);
    }

    @OnEveryDevice
    void atomics(Device device) {
        Gpu gpu = device.gpu();
        assertMatches(gpu, int[].class, Random::nextInt, new OverlapsGpu(gpu)::atomics, Overlaps::atomics);
    }

    @OnEveryDevice
    void arraycopyTakesItsDirectionFromWhereTheSlicesLie(Device device) {
        Gpu gpu = device.gpu();
        OverlapsGpu kernels = new OverlapsGpu(gpu);
        assertMatches(gpu, int[].class, Random::nextInt, kernels::copiesInts, Overlaps::copiesInts);
        assertMatches(gpu, Cell[].class, OverlapsTest::cell, kernels::copiesCells, Overlaps::copiesCells);
    }

    @OnEveryDevice
    void inARecordOfArrays(Device device) {
        Gpu gpu = device.gpu();
        Launcher<int[]> launcher =
                (grid, p, q, x, y) -> new OverlapsGpu(gpu).pair(grid, p, q, gpu.compose(Pair.class, x, y));
        assertMatches(gpu, int[].class, Random::nextInt, launcher, Overlaps::ints);
    }

    @OnEveryDevice
    void inAGraphAndOverAnIndirectGrid(Device device) {
        Gpu gpu = device.gpu();
        OverlapsGpu kernels = new OverlapsGpu(gpu);
        try (GpuBuffer<int[]> counts = gpu.upload(new int[] {INVOCATIONS})) {
            Launcher<int[]> launcher = (grid, p, q, x, y) -> {
                try (GpuGraph graph = gpu.capture(() -> kernels.ints(grid, p, q, x, y))) {
                    for (int n = 0; n < 3; n++) graph.launch();
                }
                kernels.ints(Grid.indirect(counts, 0, 1), p, q, x, y);
            };
            assertMatches(gpu, int[].class, Random::nextInt, launcher, (i, p, q, x, y) -> {
                for (int n = 0; n < 4; n++) Overlaps.ints(i, p, q, x, y);
            });
        }
    }

    @OnEveryDevice
    void aResultIsStoredLastWhereverItLies(Device device) {
        OverlapsGpu kernels = new OverlapsGpu(device.gpu());
        for (int place : new int[] {0, 5, 7}) {
            int[] expected = ints();
            try (GpuBuffer<int[]> all = device.gpu().upload(expected)) {
                assertThat(kernels.total(GRID, 0, 0, from(all, 3), from(all, 5)))
                        .isEqualTo(total(expected));
                kernels.total(GRID, 0, 0, from(all, 3), from(all, 5), all.slice(place, 1));
                expected[place] = total(expected);
                assertThat(all.read()).isEqualTo(expected);
            }
        }
    }

    private static int total(int[] all) {
        return IntStream.range(0, INVOCATIONS)
                .map(i -> Overlaps.total(i, 3, 5, all, all))
                .sum();
    }

    @OnEveryDevice
    void noAlignmentIsAssumed(Device device) {
        for (Shift shift : SHIFTS.subList(0, 10)) {
            int[] expected = ints();
            try (GpuBuffer<int[]> all = device.gpu().upload(expected)) {
                new OverlapsGpu(device.gpu()).quads(GRID, from(all, shift.x()), from(all, shift.y()));
                for (int i = 0; i < INVOCATIONS; i++)
                    Overlaps.reverse(shift.x() + i * BLOCK, shift.y() + i * BLOCK, expected, expected);
                assertThat(all.read()).as("%s", shift).isEqualTo(expected);
            }
        }
    }

    @OnEveryDevice
    void threeParameters(Device device) {
        OverlapsGpu kernels = new OverlapsGpu(device.gpu());
        for (int[] at : new int[][] {{0, 1, 2}, {5, 3, 1}, {2, 7, 2}, {4, 4, 1}, {3, 0, 0}}) {
            int[] expected = ints();
            int[] apart = ints();
            try (GpuBuffer<int[]> all = device.gpu().upload(expected);
                    GpuBuffer<int[]> other = device.gpu().upload(apart)) {
                kernels.three(GRID, 0, 0, 0, from(all, at[0]), from(all, at[1]), from(all, at[2]));
                kernels.three(GRID, 0, 0, 0, from(all, at[0]), from(other, at[1]), from(all, at[2]));
                for (int i = 0; i < INVOCATIONS; i++) {
                    Overlaps.three(i, at[0], at[1], at[2], expected, expected, expected);
                    Overlaps.three(i, at[0], at[1], at[2], expected, apart, expected);
                }
                assertThat(all.read()).as(Arrays.toString(at)).isEqualTo(expected);
                assertThat(other.read()).as(Arrays.toString(at)).isEqualTo(apart);
            }
        }
    }

    @OnEveryDevice
    void aBarrierOrdersTheAccessesThroughBoth(Device device) {
        Gpu gpu = device.gpu();
        try (GpuBuffer<int[]> all = gpu.allocate(int[].class, 100);
                GpuBuffer<int[]> seen = gpu.allocate(int[].class, 64)) {
            new OverlapsGpu(gpu).acrossABarrier(Grid.of(64), all.slice(34, 64), all.slice(1, 64), seen);
            assertThat(seen.read())
                    .isEqualTo(IntStream.range(0, 64)
                            .map(i -> i < 31 ? 133 + i : 0)
                            .toArray());
        }
    }

    @OnEveryDevice
    void eachHasItsOwnLengthAndPadding(Device device) {
        try (GpuBuffer<int[]> all = device.gpu().upload(new int[] {1, 2, 3, 4, 5, 6})) {
            new OverlapsGpu(device.gpu()).padded(Grid.of(1), all.slice(1, 2), all.slice(2, 3));
            assertThat(all.read()).containsExactly(1, 2, -7, 3200 - 14, 5, 6);
        }
    }

    @OnEveryDevice
    void aFaultNamesTheIndexAndLengthInItsSliceAndSparesTheRest(Device device) {
        record Bad(int p, int q, String message) {}
        for (Bad bad : List.of(
                new Bad(-1, 0, "index -1 is out of bounds for x of length 20"),
                new Bad(20, 0, "index 20 is out of bounds for x of length 20"),
                new Bad(0, -2, "index -2 is out of bounds for y of length 6"),
                new Bad(0, 6, "index 6 is out of bounds for y of length 6"))) {
            try (GpuBuffer<byte[]> all = device.gpu().allocate(byte[].class, 30)) {
                new OverlapsGpu(device.gpu()).moves(Grid.of(1), bad.p(), bad.q(), all.slice(2, 20), all.slice(5, 6));
                assertThatExceptionOfType(KernelFaultException.class)
                        .isThrownBy(all::read)
                        .withMessageContaining(bad.message());
                assertThat(all.slice(0, 5).read()).containsOnly(0);
                assertThat(all.slice(11, 19).read()).containsOnly(0);
            }
        }
    }

    @OnTranslatedCode
    void aKernelWithoutChecksStaysInsideTheSliceThatItWrites(Device device) {
        try (GpuBuffer<byte[]> all = device.gpu().allocate(byte[].class, 30)) {
            new OverlapsGpu(device.gpu()).movesUnchecked(Grid.of(200), -70, -70, all.slice(2, 20), all.slice(5, 6));
            assertThat(all.slice(0, 5).read()).containsOnly(0);
            assertThat(all.slice(5, 6).read()).containsOnly(9);
            assertThat(all.slice(11, 19).read()).containsOnly(0);
        }
    }

    @Test
    void theCheckedDeviceSeesARaceAcrossTwoParameters() {
        Gpu gpu = Device.of(Device.Kind.CHECKED).gpu();
        OverlapsGpu kernels = new OverlapsGpu(gpu);
        try (GpuBuffer<byte[]> all = gpu.allocate(byte[].class, 30);
                GpuBuffer<byte[][]> rows = gpu.allocate(byte[][].class, 60, 3)) {
            kernels.moves(Grid.of(8), 0, 0, all.slice(2, 20), all.slice(5, 8));
            assertThatExceptionOfType(KernelFaultException.class)
                    .isThrownBy(all::read)
                    .withMessageContaining("data race on x[3], which is also y[0] since the two overlap");
            rows.fill((byte) 1);
            kernels.rows(Grid.of(2), 0, 0, rows.slice(1, 40), rows.slice(17, 40));
            assertThatExceptionOfType(KernelFaultException.class)
                    .isThrownBy(rows::read)
                    .withMessageContaining("data race on x[16][0], which is also y[0][0] since the two overlap");
        }
    }
}
