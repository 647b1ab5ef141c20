package dev.kernelsmith.conformance.guard;

import static dev.kernelsmith.conformance.guard.Spellings.row;
import static dev.kernelsmith.conformance.harness.Arithmetic.tabulate;

import dev.kernelsmith.annotation.Axis;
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

/** A tiled transpose. The grid covers the result, so that each invocation stores its own item and loads another's. */
class TransposeTest {
    private static final int SIDE = 8;

    @Kernel(workgroupSize = {SIDE, SIDE})
    static void transposeGuarded(
            @LocalId int x,
            @LocalId(Axis.Y) int y,
            @WorkgroupId int groupX,
            @WorkgroupId(Axis.Y) int groupY,
            @Shared({SIDE, SIDE + 1}) int[][] tile,
            int rows,
            int columns,
            int[] in,
            int[] out) {
        int row = groupX * SIDE + y;
        int column = groupY * SIDE + x;
        if (row < rows && column < columns) tile[y][x] = in[row * columns + column];
        Workgroup.barrier();
        row = groupX * SIDE + x;
        column = groupY * SIDE + y;
        if (row < rows && column < columns) out[column * rows + row] = tile[x][y];
    }

    @Kernel(workgroupSize = {SIDE, SIDE})
    static void transposeLeaning(
            @GlobalId int row,
            @GlobalId(Axis.Y) int column,
            @LocalId int x,
            @LocalId(Axis.Y) int y,
            @Shared({SIDE, SIDE + 1}) int[][] tile,
            int rows,
            int columns,
            @Pad(0) int[] in,
            int[] out) {
        tile[y][x] = in[(row - x + y) * columns + column - y + x];
        Workgroup.barrier();
        out[column * rows + row] = tile[x][y];
    }

    @Kernel(workgroupSize = {SIDE, SIDE})
    static void transposeCareless(
            @GlobalId int row,
            @GlobalId(Axis.Y) int column,
            @LocalId int x,
            @LocalId(Axis.Y) int y,
            @Shared({SIDE, SIDE + 1}) int[][] tile,
            int rows,
            int columns,
            int[] in,
            int[] out) {
        tile[y][x] = in[(row - x + y) * columns + column - y + x];
        Workgroup.barrier();
        out[column * rows + row] = tile[x][y];
    }

    @OnEveryDevice
    void ofEveryShape(Device device) {
        for (int rows : Extent.sizesAround(SIDE)) {
            for (int columns : Extent.sizesAround(SIDE)) {
                int[] in = tabulate(rows * columns, n -> n + 1);
                int[] out = tabulate(in.length, n -> in[n % rows * columns + n / rows]);
                Spellings.check(
                        getClass(),
                        "transpose",
                        device,
                        new Extent(rows, columns, 1),
                        rows % SIDE != 0 || columns % SIDE != 0,
                        row(rows, columns, in, new int[in.length]),
                        row(rows, columns, in, out));
            }
        }
    }
}
