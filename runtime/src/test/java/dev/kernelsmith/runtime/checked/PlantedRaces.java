package dev.kernelsmith.runtime.checked;

import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.annotation.LocalId;
import dev.kernelsmith.annotation.Shared;
import dev.kernelsmith.intrinsic.Atomics;
import dev.kernelsmith.intrinsic.Subgroup;
import dev.kernelsmith.intrinsic.Workgroup;

/** Kernels with one race each. All take an array of 64 different positive values and an array of 64 zeros. */
final class PlantedRaces {
    private PlantedRaces() {}

    @Kernel(workgroupSize = 16)
    static void readAfterWrite(@GlobalId int i, @LocalId int lane, @Shared(16) int[] tile, int[] x, int[] out) {
        tile[lane] = x[i]; // fills the tile
        out[i] = tile[15 - lane]; // reverses it
    }

    @Kernel(workgroupSize = 16)
    static void readsOnlyEarlierLanes(@GlobalId int i, @LocalId int lane, @Shared(16) int[] tile, int[] x, int[] out) {
        tile[lane] = x[i];
        out[i] = tile[Math.max(0, lane - 1)];
    }

    @Kernel(workgroupSize = 16)
    static void writeAfterRead(@GlobalId int i, @LocalId int lane, @Shared(16) int[] tile, int[] x, int[] out) {
        for (int pass = 0; pass < 2; pass++) {
            tile[lane] = x[i] + pass;
            Workgroup.barrier();
            out[i] += tile[15 - lane];
        }
    }

    @Kernel(workgroupSize = 16)
    static void twoWriters(@GlobalId int i, @LocalId int lane, @Shared(8) int[] tile, int[] x, int[] out) {
        tile[lane / 2] = x[i];
    }

    @Kernel(workgroupSize = 16)
    static void treeWithoutBarriers(@GlobalId int i, @LocalId int lane, @Shared(16) int[] tile, int[] x, int[] out) {
        tile[lane] = x[i];
        Workgroup.barrier();
        for (int step = 8; step > 0; step >>= 1) {
            if (lane < step) tile[lane] += tile[lane + step];
        }
    }

    @Kernel(workgroupSize = 16)
    static void scanInPlace(@GlobalId int i, @LocalId int lane, @Shared(16) int[] tile, int[] x, int[] out) {
        tile[lane] = x[i];
        for (int step = 1; step < 16; step *= 2) {
            Workgroup.barrier();
            if (lane >= step) tile[lane] += tile[lane - step];
        }
    }

    @Kernel(workgroupSize = 16)
    static void transpose(@GlobalId int i, @LocalId int lane, @Shared({4, 4}) int[][] tile, int[] x, int[] out) {
        tile[lane / 4][lane % 4] = x[i];
        out[i] = tile[lane % 4][lane / 4];
    }

    @Kernel(workgroupSize = 16)
    static void sharedCounter(@GlobalId int i, @Shared(1) int[] count, int[] x, int[] out) {
        if (x[i] > 0) count[0]++;
    }

    @Kernel(workgroupSize = 16)
    static void readsAtomicTooSoon(@GlobalId int i, @Shared(1) int[] count, int[] x, int[] out) {
        Atomics.add(count, 0, 1); // counts
        out[i] = count[0]; // reads the count
    }

    @Kernel(workgroupSize = 16)
    static void resetsWhileCounting(@LocalId int lane, @Shared(1) int[] count, int[] x, int[] out) {
        if (lane == 0) count[0] = 0;
        Atomics.add(count, 0, 1);
    }

    @Kernel(workgroupSize = 16)
    static void subgroupIsNoBarrier(@GlobalId int i, @LocalId int lane, @Shared(16) int[] tile, int[] x, int[] out) {
        tile[lane] = x[i];
        int total = Subgroup.sum(lane);
        out[i] = tile[lane ^ 1] + total;
    }

    @Kernel(workgroupSize = 16)
    static void bufferWithinWorkgroup(@GlobalId int i, int[] x, int[] out) {
        out[i] = x[i];
        x[i] = out[i ^ 1];
    }

    @Kernel(workgroupSize = 16)
    static void barrierDoesNotSpanWorkgroups(@GlobalId int i, int[] x, int[] out) {
        out[i] = x[i]; // before the barrier
        Workgroup.barrier();
        x[i] = out[i % 16]; // after the barrier
    }

    @Kernel(workgroupSize = 16)
    static void laterWorkgroupOverwrites(@GlobalId int i, int[] x, int[] out) {
        out[i] = x[Math.min(i + 16, 63)];
        Workgroup.barrier();
        x[i] = -1;
    }

    @Kernel(workgroupSize = 16)
    static void totalWithoutAtomics(@GlobalId int i, @LocalId int lane, int[] x, int[] out) {
        int sum = Workgroup.sum(x[i]);
        if (lane == 0) out[0] += sum;
    }

    @Kernel
    static void histogram(@GlobalId int i, int[] x, int[] out) {
        out[x[i] % 8]++;
    }

    @Kernel
    static void stencilInPlace(@GlobalId int i, int[] x, int[] out) {
        if (i > 0) x[i] += x[i - 1];
    }

    @Kernel
    static void peeksBeforeAtomic(@GlobalId int i, int[] x, int[] out) {
        if (x[i] > out[0]) Atomics.max(out, 0, x[i]);
    }

    @Kernel
    static void sameValueInTheEndOnly(@GlobalId int i, int[] x, int[] out) {
        if (i == 0) out[0] = 5;
        if (i < 2) out[0] = 7;
    }

    @Kernel
    static void firstStoreChangesNothing(@GlobalId int i, int[] x, int[] out) {
        if (i == 0 || i == 63) out[0] = i;
    }

    @Kernel
    static void inAHelper(@GlobalId int i, int[] x, int[] out) {
        swap(x, i, 63 - i);
    }

    private static void swap(int[] array, int a, int b) {
        int old = array[a];
        array[a] = array[b];
        array[b] = old;
    }

    @Kernel(boundsChecks = false)
    static void withoutBoundsChecks(@GlobalId int i, int[] x, int[] out) {
        out[i / 2] = x[i];
    }
}
