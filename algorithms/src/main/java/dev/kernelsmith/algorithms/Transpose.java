package dev.kernelsmith.algorithms;

import dev.kernelsmith.annotation.Axis;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.annotation.LocalId;
import dev.kernelsmith.annotation.Pad;
import dev.kernelsmith.annotation.Shared;
import dev.kernelsmith.annotation.WorkgroupId;
import dev.kernelsmith.intrinsic.Workgroup;
import dev.kernelsmith.runtime.Grid;

/** Turns square tiles in shared memory, so that both the loads and the stores run along rows. */
final class Transpose {
    private static final int SIDE = 32;
    private static final int ROWS_AT_ONCE = 8;

    /** One more than a row, which puts the elements of a column in different banks. */
    private static final int PITCH = SIDE + 1;

    private Transpose() {}

    static Grid grid(int rows, int columns) {
        return Grid.workgroups(Tiles.cover(columns, SIDE), Tiles.cover(rows, SIDE));
    }

    @Kernel(workgroupSize = {SIDE, ROWS_AT_ONCE})
    static void transpose(
            @LocalId int x,
            @LocalId(Axis.Y) int y,
            @WorkgroupId int tileColumn,
            @WorkgroupId(Axis.Y) int tileRow,
            @Shared(SIDE * PITCH) float[] tile,
            int rows,
            int columns,
            @Pad(0) float[] in,
            float[] out) {
        int top = tileRow * SIDE;
        int left = tileColumn * SIDE;
        for (int step = 0; step < SIDE; step += ROWS_AT_ONCE) {
            tile[(y + step) * PITCH + x] = in[(top + y + step) * columns + left + x];
        }
        Workgroup.barrier();
        for (int step = 0; step < SIDE; step += ROWS_AT_ONCE) {
            if (y + step < columns - left && x < rows - top)
                out[(left + y + step) * rows + top + x] = tile[x * PITCH + y + step];
        }
    }
}
