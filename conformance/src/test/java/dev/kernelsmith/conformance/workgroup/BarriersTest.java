package dev.kernelsmith.conformance.workgroup;

import static dev.kernelsmith.conformance.harness.Arithmetic.block;
import static dev.kernelsmith.conformance.harness.Arithmetic.groups;
import static dev.kernelsmith.conformance.harness.Arithmetic.tabulate;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.annotation.LocalId;
import dev.kernelsmith.annotation.Pad;
import dev.kernelsmith.annotation.Shared;
import dev.kernelsmith.annotation.WorkgroupId;
import dev.kernelsmith.conformance.harness.Device;
import dev.kernelsmith.conformance.harness.Extent;
import dev.kernelsmith.conformance.harness.OnEveryDevice;
import dev.kernelsmith.conformance.harness.WithAndWithoutSubgroups;
import dev.kernelsmith.intrinsic.Workgroup;
import dev.kernelsmith.runtime.Grid;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Barriers in loops, branches, helpers and the middle of expressions. */
class BarriersTest {
    private static final int GROUP = 64;
    private static final int SIZE = 3 * GROUP;

    /** The invocation that is this many places further round its workgroup. */
    private static int along(int i, int places) {
        return i / GROUP * GROUP + (i + places) % GROUP;
    }

    static int fromNext(int[] tile, int lane, int value) {
        tile[lane] = value;
        Workgroup.barrier();
        int next = tile[(lane + 1) % GROUP];
        Workgroup.barrier();
        return next;
    }

    static int fromSecondNext(int[] tile, int lane, int value) {
        return fromNext(tile, lane, fromNext(tile, lane, value));
    }

    @Kernel(workgroupSize = GROUP)
    static void inLoops(
            @GlobalId int i,
            @LocalId int lane,
            @WorkgroupId int group,
            @Shared(GROUP) int[] tile,
            int rounds,
            int[] out) {
        int value = i;
        outer:
        for (int round = 0; round < rounds + group; round++) {
            for (int k = 0; ; k++) {
                if (round == 17) break outer;
                if (k == round % 3) continue outer;
                value = fromNext(tile, lane, value);
            }
        }
        out[i] = value;
    }

    @OnEveryDevice
    void underUniformJumps(Device device) {
        for (int rounds : new int[] {0, 1, 7, 8, 9, 16, 30}) {
            int[] out = new int[SIZE];
            new BarriersTestGpu(device.gpu()).inLoops(Grid.of(SIZE), rounds, out);
            assertThat(out)
                    .isEqualTo(tabulate(
                            SIZE,
                            i -> along(
                                    i,
                                    IntStream.range(0, Math.min(17, rounds + i / GROUP))
                                            .map(round -> round % 3)
                                            .sum())));
        }
    }

    @Kernel(workgroupSize = GROUP)
    static void inBranches(
            @GlobalId int i,
            @LocalId int lane,
            @WorkgroupId int group,
            @Shared(GROUP) int[] tile,
            int[] modes,
            int[] out) {
        int value = i;
        switch (modes[group]) {
            case 0:
                return;
            case 1:
                value = fromNext(tile, lane, value);
            default:
                value = fromSecondNext(tile, lane, value);
        }
        if (lane % 2 == 0) return;
        out[i] = value;
    }

    @OnEveryDevice
    void underConditionsThatDifferBetweenWorkgroups(Device device) {
        int[] out = new int[SIZE];
        new BarriersTestGpu(device.gpu()).inBranches(Grid.of(SIZE), new int[] {0, 1, 2}, out);
        assertThat(out).isEqualTo(tabulate(SIZE, i -> i < GROUP || i % 2 == 0 ? 0 : along(i, 4 - i / GROUP)));
    }

    @Kernel(workgroupSize = GROUP)
    static void midExpression(@GlobalId int i, @LocalId int lane, @Shared(GROUP) int[] tile, double[] out) {
        long wide = (long) i << 32;
        int[] cells = {i, 2 * i};
        boolean odd = i % 2 == 1;
        out[i] +=
                wide + (i / 2.0 + cells[lane & 1] * (0.25f * fromNext(tile, lane, cells[0]++))) + (odd ? cells[0] : 0);
    }

    @OnEveryDevice
    void localsAndOperandsSurvive(Device device) {
        double[] out = new double[SIZE];
        Arrays.fill(out, 3);
        new BarriersTestGpu(device.gpu()).midExpression(Grid.of(SIZE), out);
        assertThat(out)
                .isEqualTo(IntStream.range(0, SIZE)
                        .mapToDouble(i ->
                                3 + ((long) i << 32) + i / 2.0 + i * (1 + i % 2) * 0.25 * along(i, 1) + i % 2 * (i + 1))
                        .toArray());
    }

    @Kernel(workgroupSize = GROUP)
    static void throughBuffers(@GlobalId int i, int[] scratch, byte[] bytes) {
        for (int round = 0; round < 5; round++) {
            int next = scratch[along(i, 33)] + bytes[along(i, 33)];
            Workgroup.barrier();
            scratch[i] = next;
            bytes[i] = 1;
            Workgroup.barrier();
        }
    }

    @OnEveryDevice
    void writesToBuffersBecomeVisible(Device device) {
        int[] scratch = tabulate(SIZE, i -> i);
        new BarriersTestGpu(device.gpu()).throughBuffers(Grid.of(SIZE), scratch, new byte[SIZE]);
        assertThat(scratch).isEqualTo(tabulate(SIZE, i -> along(i, 5 * 33) + 4));
    }

    @Kernel(workgroupSize = GROUP)
    static void spreadUntilAnyIsFalse(@GlobalId int i, @LocalId int lane, @Shared(GROUP) int[] tile, int[] x) {
        int value = x[i];
        boolean changed;
        do {
            int next = fromNext(tile, lane, value);
            changed = next > value;
            value = Math.max(value, next);
        } while (Workgroup.any(changed));
        x[i] = value;
    }

    @Kernel(workgroupSize = GROUP)
    static void spreadUntilAFlagIsClear(
            @GlobalId int i, @LocalId int lane, @Shared(GROUP) int[] tile, @Shared(1) int[] changed, int[] x) {
        int value = x[i];
        do {
            if (lane == 0) changed[0] = 0;
            int next = fromNext(tile, lane, value);
            if (next > value) {
                value = next;
                changed[0] = 1;
            }
            Workgroup.barrier();
        } while (Workgroup.broadcast(changed[0], 0) != 0);
        x[i] = value;
    }

    @WithAndWithoutSubgroups
    void loopingUntilNothingChanges(Device device) {
        int[] x = new SplittableRandom(1).ints(SIZE).toArray();
        int[] expected = tabulate(SIZE, i -> block(x, i / GROUP, GROUP).max().orElseThrow());
        int[] byAny = x.clone();
        int[] byFlag = x.clone();
        new BarriersTestGpu(device.gpu()).spreadUntilAnyIsFalse(Grid.of(SIZE), byAny);
        new BarriersTestGpu(device.gpu()).spreadUntilAFlagIsClear(Grid.of(SIZE), byFlag);
        assertThat(byAny).isEqualTo(expected);
        assertThat(byFlag).isEqualTo(expected);
    }

    @Kernel(workgroupSize = GROUP)
    static void bitonicSort(
            @GlobalId int i, @LocalId int lane, @Shared(GROUP) int[] tile, @Pad(Integer.MAX_VALUE) int[] x) {
        tile[lane] = x[i];
        for (int run = 2; run <= GROUP; run <<= 1) {
            for (int gap = run >> 1; gap > 0; gap >>= 1) {
                Workgroup.barrier();
                int other = lane ^ gap;
                if (other > lane && tile[lane] > tile[other] == ((lane & run) == 0)) {
                    int swapped = tile[lane];
                    tile[lane] = tile[other];
                    tile[other] = swapped;
                }
            }
        }
        Workgroup.barrier();
        x[i] = tile[lane];
    }

    @OnEveryDevice
    void sortingEachBlock(Device device) {
        for (int size : Extent.sizesAround(GROUP)) {
            int[] x = new SplittableRandom(size).ints(size).toArray();
            int[] expected = IntStream.range(0, groups(size, GROUP))
                    .flatMap(group -> block(x, group, GROUP).sorted())
                    .toArray();
            new BarriersTestGpu(device.gpu()).bitonicSort(Grid.of(size), x);
            assertThat(x).isEqualTo(expected);
        }
    }

    @Test
    void aPlainJavaCallSaysToUseTheLauncher() {
        assertThatIllegalStateException()
                .isThrownBy(() -> throughBuffers(0, new int[SIZE], new byte[SIZE]))
                .withMessageContaining("launcher");
    }
}
