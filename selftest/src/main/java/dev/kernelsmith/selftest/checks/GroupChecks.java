package dev.kernelsmith.selftest.checks;

import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.annotation.LocalId;
import dev.kernelsmith.annotation.Reduce;
import dev.kernelsmith.annotation.Shared;
import dev.kernelsmith.annotation.WorkgroupId;
import dev.kernelsmith.intrinsic.Atomics;
import dev.kernelsmith.intrinsic.Subgroup;
import dev.kernelsmith.intrinsic.Workgroup;
import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.Grid;
import java.util.stream.IntStream;

/** What invocations do together depends on the hardware: its barriers, subgroups and atomic operations. */
final class GroupChecks {
    private static final int GROUP = 256;
    private static final int ITEMS = 64 * GROUP;

    private GroupChecks() {}

    @Kernel(workgroupSize = GROUP)
    static void mirror(
            @GlobalId int i,
            @LocalId int lane,
            @WorkgroupId int group,
            @Shared(GROUP) int[] tile,
            int[] mirrored,
            int[] sums) {
        // Shared memory must start as zeros, whatever the last workgroup has left.
        tile[lane] += i;
        Workgroup.barrier();
        mirrored[i] = tile[GROUP - 1 - lane] + Workgroup.exclusiveSum(2);
        sums[group] = Workgroup.sum(i);
    }

    /** Each result is the same for any size of subgroup. */
    @Kernel(workgroupSize = GROUP)
    static void exchange(@GlobalId int i, int[] out) {
        int lane = Subgroup.lane();
        int count = Subgroup.sum(1);
        int before = Subgroup.exclusiveSum(3);
        int partner = Subgroup.shuffleXor(lane, 1);
        out[i] = (count == Subgroup.size() ? 100 : 0) + (before == 3 * lane ? 10 : 0) + (partner == (lane ^ 1) ? 1 : 0);
    }

    @Kernel
    static void count(@GlobalId int i, int[] ints, float[] floats) {
        Atomics.add(ints, i % 3, i);
        Atomics.max(ints, 3, i);
        Atomics.add(floats, i % 2, 0.5f);
    }

    @Kernel(reduce = Reduce.SUM)
    static int total(@GlobalId int i) {
        return i * i;
    }

    static void sharedMemory(Gpu gpu, Differences found) {
        int[] mirrored = new int[ITEMS];
        int[] sums = new int[ITEMS / GROUP];
        new GroupChecksGpu(gpu).mirror(Grid.of(ITEMS), mirrored, sums);
        found.compare(
                "a tile read backwards, plus a scan",
                IntStream.range(0, ITEMS)
                        .map(i -> (i ^ (GROUP - 1)) + 2 * (i % GROUP))
                        .toArray(),
                mirrored);
        found.compare(
                "Workgroup.sum",
                IntStream.range(0, sums.length)
                        .map(group -> IntStream.range(group * GROUP, (group + 1) * GROUP)
                                .sum())
                        .toArray(),
                sums);
    }

    static void subgroups(Gpu gpu, Differences found) {
        int[] device = new int[2 * GROUP];
        new GroupChecksGpu(gpu).exchange(Grid.of(device.length), device);
        found.compare(
                "a digit each for sum, exclusiveSum and shuffleXor",
                IntStream.generate(() -> 111).limit(device.length).toArray(),
                device);
    }

    static void atomics(Gpu gpu, Differences found) {
        int[] ints = new int[4];
        float[] floats = new float[2];
        int[] javaInts = ints.clone();
        float[] javaFloats = floats.clone();
        new GroupChecksGpu(gpu).count(Grid.of(ITEMS), ints, floats);
        for (int i = 0; i < ITEMS; i++) count(i, javaInts, javaFloats);
        found.compare("sums and a maximum of ints", javaInts, ints);
        found.compare("sums of floats", javaFloats, floats);
    }

    static void results(Gpu gpu, Differences found) {
        int n = 1_000_003;
        int[] java = {IntStream.range(0, n).map(GroupChecks::total).sum()};
        found.compare("the sum of squares", java, new int[] {new GroupChecksGpu(gpu).total(Grid.of(n))});
    }
}
