package dev.kernelsmith.conformance.guard;

import static dev.kernelsmith.conformance.guard.Spellings.row;
import static dev.kernelsmith.conformance.harness.Arithmetic.block;
import static dev.kernelsmith.conformance.harness.Arithmetic.groups;
import static dev.kernelsmith.conformance.harness.Arithmetic.tabulate;

import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.annotation.LocalId;
import dev.kernelsmith.annotation.Pad;
import dev.kernelsmith.annotation.Shared;
import dev.kernelsmith.annotation.WorkgroupId;
import dev.kernelsmith.conformance.harness.Device;
import dev.kernelsmith.conformance.harness.Extent;
import dev.kernelsmith.conformance.harness.OnEveryDevice;
import dev.kernelsmith.intrinsic.Workgroup;
import java.util.SplittableRandom;

/** An inclusive scan of each block. The last invocation, which may be past the grid, stores the block's total. */
class ScanTest {
    private static final int GROUP = 32;

    static int scan(int lane, int[] tile, int value) {
        tile[lane] = value;
        for (int gap = 1; gap < GROUP; gap *= 2) {
            Workgroup.barrier();
            int before = lane >= gap ? tile[lane - gap] : 0;
            Workgroup.barrier();
            tile[lane] += before;
        }
        return tile[lane];
    }

    @Kernel(workgroupSize = GROUP)
    static void scanGuarded(
            @GlobalId int i,
            @LocalId int lane,
            @WorkgroupId int group,
            @Shared(GROUP) int[] tile,
            int[] x,
            int[] out,
            int[] totals) {
        int sum = scan(lane, tile, i < x.length ? x[i] : 0);
        if (i < x.length) out[i] = sum;
        if (lane == GROUP - 1) totals[group] = sum;
    }

    @Kernel(workgroupSize = GROUP)
    static void scanLeaning(
            @GlobalId int i,
            @LocalId int lane,
            @WorkgroupId int group,
            @Shared(GROUP) int[] tile,
            @Pad(0) int[] x,
            int[] out,
            int[] totals) {
        out[i] = scan(lane, tile, x[i]);
        if (lane == GROUP - 1) totals[group] = tile[lane];
    }

    @Kernel(workgroupSize = GROUP)
    static void scanCareless(
            @GlobalId int i,
            @LocalId int lane,
            @WorkgroupId int group,
            @Shared(GROUP) int[] tile,
            int[] x,
            int[] out,
            int[] totals) {
        out[i] = scan(lane, tile, x[i]);
        if (lane == GROUP - 1) totals[group] = tile[lane];
    }

    @OnEveryDevice
    void withBlockTotals(Device device) {
        for (int size : Extent.sizesAround(GROUP)) {
            int[] x = new SplittableRandom(size).ints(size).toArray();
            int[] out = tabulate(
                    size, i -> block(x, i / GROUP, GROUP).limit(i % GROUP + 1).sum());
            int[] totals = tabulate(
                    groups(size, GROUP), group -> block(x, group, GROUP).sum());
            Spellings.check(
                    getClass(),
                    "scan",
                    device,
                    Extent.of(size),
                    size % GROUP != 0,
                    row(x, new int[size], new int[totals.length]),
                    row(x, out, totals));
        }
    }
}
