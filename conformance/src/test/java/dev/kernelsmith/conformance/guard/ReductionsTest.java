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

/** The sum and the minimum of each block, by a tree in shared memory. */
class ReductionsTest {
    private static final int GROUP = 64;

    static void addUp(int lane, int group, int[] tile, int[] sums) {
        for (int step = GROUP / 2; step > 0; step >>= 1) {
            Workgroup.barrier();
            if (lane < step) tile[lane] += tile[lane + step];
        }
        if (lane == 0) sums[group] = tile[0];
    }

    @Kernel(workgroupSize = GROUP)
    static void sumGuarded(
            @GlobalId int i,
            @LocalId int lane,
            @WorkgroupId int group,
            @Shared(GROUP) int[] tile,
            int[] x,
            int[] sums) {
        tile[lane] = i < x.length ? x[i] : 0;
        addUp(lane, group, tile, sums);
    }

    @Kernel(workgroupSize = GROUP)
    static void sumLeaning(
            @GlobalId int i,
            @LocalId int lane,
            @WorkgroupId int group,
            @Shared(GROUP) int[] tile,
            @Pad(0) int[] x,
            int[] sums) {
        tile[lane] = x[i];
        addUp(lane, group, tile, sums);
    }

    @Kernel(workgroupSize = GROUP)
    static void sumCareless(
            @GlobalId int i,
            @LocalId int lane,
            @WorkgroupId int group,
            @Shared(GROUP) int[] tile,
            int[] x,
            int[] sums) {
        tile[lane] = x[i];
        addUp(lane, group, tile, sums);
    }

    @OnEveryDevice
    void sum(Device device) {
        for (int size : Extent.sizesAround(GROUP)) {
            int[] x = new SplittableRandom(size).ints(size).toArray();
            int[] sums = tabulate(
                    groups(size, GROUP), group -> block(x, group, GROUP).sum());
            Spellings.check(
                    getClass(),
                    "sum",
                    device,
                    Extent.of(size),
                    size % GROUP != 0,
                    row(x, new int[sums.length]),
                    row(x, sums));
        }
    }

    static void keepLeast(int lane, int group, float[] tile, float[] minima) {
        for (int step = GROUP / 2; step > 0; step /= 2) {
            Workgroup.barrier();
            if (lane < step) tile[lane] = Math.min(tile[lane], tile[lane + step]);
        }
        if (lane == 0) minima[group] = tile[0];
    }

    @Kernel(workgroupSize = GROUP)
    static void minimumGuarded(
            @GlobalId int i,
            @LocalId int lane,
            @WorkgroupId int group,
            @Shared(GROUP) float[] tile,
            float[] x,
            float[] minima) {
        if (Workgroup.inGrid()) tile[lane] = x[i];
        else tile[lane] = Float.POSITIVE_INFINITY;
        keepLeast(lane, group, tile, minima);
    }

    @Kernel(workgroupSize = GROUP)
    static void minimumLeaning(
            @GlobalId int i,
            @LocalId int lane,
            @WorkgroupId int group,
            @Shared(GROUP) float[] tile,
            @Pad(Float.POSITIVE_INFINITY) float[] x,
            float[] minima) {
        tile[lane] = x[i];
        keepLeast(lane, group, tile, minima);
    }

    @Kernel(workgroupSize = GROUP)
    static void minimumCareless(
            @GlobalId int i,
            @LocalId int lane,
            @WorkgroupId int group,
            @Shared(GROUP) float[] tile,
            float[] x,
            float[] minima) {
        tile[lane] = x[i];
        keepLeast(lane, group, tile, minima);
    }

    /** The values are positive, so that a guessed zero would win. */
    @OnEveryDevice
    void minimum(Device device) {
        for (int size : Extent.sizesAround(GROUP)) {
            int[] whole = new SplittableRandom(size).ints(size, 1, 1_000_000).toArray();
            float[] x = new float[size];
            float[] minima = new float[groups(size, GROUP)];
            for (int i = 0; i < size; i++) x[i] = whole[i];
            for (int group = 0; group < minima.length; group++)
                minima[group] = block(whole, group, GROUP).min().orElseThrow();
            Spellings.check(
                    getClass(),
                    "minimum",
                    device,
                    Extent.of(size),
                    size % GROUP != 0,
                    row(x, new float[minima.length]),
                    row(x, minima));
        }
    }
}
