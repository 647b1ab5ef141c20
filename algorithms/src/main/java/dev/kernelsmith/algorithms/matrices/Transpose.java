package dev.kernelsmith.algorithms.matrices;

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

    static Grid grid(int rows, int columns, int batch) {
        return Grid.workgroups(Blocking.cover(columns, SIDE), Blocking.cover(rows, SIDE), batch);
    }

    @Kernel(workgroupSize = {SIDE, ROWS_AT_ONCE})
    static void floats(
            @LocalId int x,
            @LocalId(Axis.Y) int y,
            @WorkgroupId int tileColumn,
            @WorkgroupId(Axis.Y) int tileRow,
            @WorkgroupId(Axis.Z) int item,
            @Shared(SIDE * PITCH) float[] tile,
            int rows,
            int columns,
            @Pad(0) float[] in,
            float[] out) {
        new Tile(x, y, tileRow * SIDE, tileColumn * SIDE, item, rows, columns)
                .turn((from, to) -> tile[to] = in[from], (from, to) -> out[to] = tile[from]);
    }

    @Kernel(workgroupSize = {SIDE, ROWS_AT_ONCE})
    static void doubles(
            @LocalId int x,
            @LocalId(Axis.Y) int y,
            @WorkgroupId int tileColumn,
            @WorkgroupId(Axis.Y) int tileRow,
            @WorkgroupId(Axis.Z) int item,
            @Shared(SIDE * PITCH) double[] tile,
            int rows,
            int columns,
            @Pad(0) double[] in,
            double[] out) {
        new Tile(x, y, tileRow * SIDE, tileColumn * SIDE, item, rows, columns)
                .turn((from, to) -> tile[to] = in[from], (from, to) -> out[to] = tile[from]);
    }

    @Kernel(workgroupSize = {SIDE, ROWS_AT_ONCE})
    static void shorts(
            @LocalId int x,
            @LocalId(Axis.Y) int y,
            @WorkgroupId int tileColumn,
            @WorkgroupId(Axis.Y) int tileRow,
            @WorkgroupId(Axis.Z) int item,
            @Shared(SIDE * PITCH) short[] tile,
            int rows,
            int columns,
            @Pad(0) short[] in,
            short[] out) {
        new Tile(x, y, tileRow * SIDE, tileColumn * SIDE, item, rows, columns)
                .turn((from, to) -> tile[to] = in[from], (from, to) -> out[to] = tile[from]);
    }

    /** Copies one element. */
    private interface Move {
        void copy(int from, int to);
    }

    /** One invocation's view of its workgroup's tile, in one matrix of a batch. */
    private record Tile(int x, int y, int top, int left, int item, int rows, int columns) {
        void turn(Move in, Move out) {
            int start = item * rows * columns;
            for (int step = 0; step < SIDE; step += ROWS_AT_ONCE)
                in.copy(start + (top + y + step) * columns + left + x, (y + step) * PITCH + x);
            Workgroup.barrier();
            for (int step = 0; step < SIDE; step += ROWS_AT_ONCE) {
                if (y + step < columns - left && x < rows - top)
                    out.copy(x * PITCH + y + step, start + (left + y + step) * rows + top + x);
            }
        }
    }
}
