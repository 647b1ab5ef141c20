package dev.kernelsmith.conformance.workgroup;

import static dev.kernelsmith.conformance.harness.Arithmetic.block;
import static dev.kernelsmith.conformance.harness.Arithmetic.groups;
import static dev.kernelsmith.conformance.harness.Arithmetic.tabulate;
import static dev.kernelsmith.conformance.harness.Inputs.SLOTS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.annotation.LocalId;
import dev.kernelsmith.annotation.Pad;
import dev.kernelsmith.annotation.Shared;
import dev.kernelsmith.annotation.WorkgroupId;
import dev.kernelsmith.conformance.harness.Device;
import dev.kernelsmith.conformance.harness.Extent;
import dev.kernelsmith.conformance.harness.Inputs;
import dev.kernelsmith.conformance.harness.KernelMethod;
import dev.kernelsmith.conformance.harness.KernelTable;
import dev.kernelsmith.conformance.harness.OnEveryDevice;
import dev.kernelsmith.intrinsic.Atomics;
import dev.kernelsmith.intrinsic.Workgroup;
import dev.kernelsmith.runtime.Grid;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Nested;

/** Atomic updates under contention, in buffers and in shared memory. */
class AtomicsTest {
    private static final int GROUP = 64;
    private static final int[] STARTS = {5, Integer.MAX_VALUE, Integer.MIN_VALUE, -1, 0, 0};

    /** The order of these updates does not matter, so plain Java is their reference. */
    static void update(int[] cells, int value) {
        Atomics.add(cells, 0, value);
        Atomics.min(cells, 1, value);
        Atomics.max(cells, 2, value);
        Atomics.and(cells, 3, value | value >> 3 | value << 7 | 0x0F0F0F0F);
        Atomics.or(cells, 4, value & value >> 3 & 0x70707070);
        Atomics.xor(cells, 5, value);
    }

    @Kernel
    static void inABuffer(@GlobalId int i, int[] x, int[] cells) {
        update(cells, x[i]);
    }

    @Kernel(workgroupSize = GROUP)
    static void inSharedMemory(
            @GlobalId int i,
            @LocalId int lane,
            @WorkgroupId int group,
            @Shared(6) int[] cells,
            int[] starts,
            int[] x,
            int[] out) {
        if (lane < cells.length) cells[lane] = starts[lane];
        Workgroup.barrier();
        if (Workgroup.inGrid()) update(cells, x[i]);
        Workgroup.barrier();
        if (lane < cells.length) out[group * cells.length + lane] = cells[lane];
    }

    @OnEveryDevice
    void intUpdatesAreAllKept(Device device) {
        for (int size : new int[] {0, 1, 3, GROUP - 1, GROUP, GROUP + 1, 5000}) {
            int[] x = new SplittableRandom(size).ints(size).toArray();
            KernelMethod.of(AtomicsTest.class, "inABuffer").assertMatchesJava(device, Extent.of(size), x, STARTS);

            int[] out = new int[groups(size, GROUP) * STARTS.length];
            new AtomicsTestGpu(device.gpu()).inSharedMemory(Grid.of(size), STARTS, x, out);
            assertThat(out)
                    .isEqualTo(IntStream.range(0, groups(size, GROUP))
                            .flatMap(group -> {
                                int[] cells = STARTS.clone();
                                block(x, group, GROUP).forEach(value -> update(cells, value));
                                return Arrays.stream(cells);
                            })
                            .toArray());
        }
    }

    @Kernel
    static void floatUpdates(@GlobalId int i, float[] x, float[] cells) {
        Atomics.add(cells, i % 3, x[i]);
        Atomics.min(cells, 3, x[i] * i);
        Atomics.max(cells, 4, x[i] * i);
    }

    @Kernel(workgroupSize = GROUP)
    static void sharedFloats(
            @GlobalId int i, @LocalId int lane, @Shared({2, 2}) float[][] cells, @Pad(0) float[] x, float[] totals) {
        Atomics.add(cells[0], 1, x[i]);
        Atomics.min(cells[1], 0, x[i]);
        Atomics.max(cells[1], 1, x[i]);
        Workgroup.barrier();
        if (lane == 0) {
            Atomics.add(totals, 0, cells[0][1]);
            Atomics.min(totals, 1, cells[1][0]);
            Atomics.max(totals, 2, cells[1][1]);
        }
    }

    @OnEveryDevice
    void floatUpdatesAreAllKept(Device device) {
        for (int size : new int[] {0, 1, GROUP + 1, 3000}) {
            float[] x = Inputs.floats("x", size);
            KernelMethod.of(AtomicsTest.class, "floatUpdates")
                    .assertMatchesJava(device, Extent.of(size), x, new float[5]);

            float[] totals = new float[3];
            new AtomicsTestGpu(device.gpu()).sharedFloats(Grid.of(size), x, totals);
            float[] expected = new float[3];
            for (float value : x) {
                expected[0] += value;
                expected[1] = Math.min(expected[1], value);
                expected[2] = Math.max(expected[2], value);
            }
            assertThat(totals).isEqualTo(expected);
        }
    }

    @Kernel
    static void tickets(@GlobalId int i, int[] counters, int[] added, int[] exchanged, int[] retried, int[] winners) {
        added[i] = Atomics.add(counters, 0, 1);
        exchanged[i] = Atomics.exchange(counters, 1, i + 1);
        int seen;
        do {
            seen = Atomics.add(counters, 2, 0);
        } while (!Atomics.compareAndSet(counters, 2, seen, seen + 1));
        retried[i] = seen;
        if (Atomics.compareAndSet(counters, 3, 0, i + 1)) winners[i] = 1;
    }

    @OnEveryDevice
    void eachOldValueIsGivenOutOnce(Device device) {
        int size = 1000;
        int[] counters = new int[4];
        int[][] got = new int[4][size];
        new AtomicsTestGpu(device.gpu()).tickets(Grid.of(size), counters, got[0], got[1], got[2], got[3]);
        assertThat(Arrays.stream(got[0]).sorted().toArray()).isEqualTo(tabulate(size, n -> n));
        assertThat(IntStream.concat(Arrays.stream(got[1]), IntStream.of(counters[1]))
                        .sorted()
                        .toArray())
                .isEqualTo(tabulate(size + 1, n -> n));
        assertThat(Arrays.stream(got[2]).sorted().toArray()).isEqualTo(tabulate(size, n -> n));
        assertThat(got[3])
                .isEqualTo(tabulate(size, i -> i + 1 == counters[3] ? 1 : 0))
                .contains(1);
    }

    /** Each invocation has an element of its own, so that the old values are known. */
    @Nested
    class OldValues extends KernelTable {
        @Kernel
        static void ofInts(@GlobalId int i, int[] a, int[] b, int[] out) {
            int o = i * SLOTS;
            out[o++] = Atomics.compareAndSet(a, i, b[i], 77) ? 1 : 0;
            out[o++] = Atomics.min(a, i, b[i]);
            out[o++] = a[i] + Atomics.add(a, i, b[i]) + a[i];
            out[o++] = Atomics.max(a, i, -b[i]);
            out[o++] = Atomics.xor(a, i, i);
            out[o++] = Atomics.or(a, i, a[i]++);
            out[o++] = Atomics.and(a, i, b[i]);
            out[o] = Atomics.exchange(a, i, o);
        }

        @Kernel
        static void ofFloatMinima(@GlobalId int i, float[] a, float[] b, int[] out) {
            out[2 * i] = Float.floatToIntBits(Atomics.min(a, i, b[i]));
            out[2 * i + 1] = Float.floatToIntBits(a[i]);
        }

        @Kernel
        static void ofFloatMaxima(@GlobalId int i, float[] a, float[] b, int[] out) {
            out[2 * i] = Float.floatToIntBits(Atomics.max(a, i, b[i]));
            out[2 * i + 1] = Float.floatToIntBits(a[i]);
        }

        @Kernel
        static void ofFloatSums(@GlobalId int i, float[] a, float[] x, float[] out) {
            out[i] = Atomics.add(a, i, x[i]);
        }
    }
}
