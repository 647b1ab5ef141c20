package dev.kernelsmith.algorithms.lists;

import dev.kernelsmith.intrinsic.Atomics;
import dev.kernelsmith.intrinsic.Workgroup;
import dev.kernelsmith.runtime.Gpu;

/**
 * Lets workgroups wait for each other without hanging. A workgroup takes the number of its tile when it starts, and waits
 * only for lower numbers. Their workgroups have then started, in whatever order and parts the device runs the grid.
 */
final class Tickets {
    private Tickets() {}

    /** {@return whether a workgroup that has started goes on while others wait for it} */
    static boolean mayWait(Gpu gpu) {
        return gpu.info().features().contains("forward-progress");
    }

    /** {@return the next tile} The count goes round, since autotuning may repeat a launch on the same counter. */
    static int take(int lane, int tiles, int[] counters, int index) {
        int ticket = 0;
        if (lane == 0) ticket = Atomics.add(counters, index, 1) % tiles;
        return Workgroup.broadcast(ticket, 0);
    }
}
