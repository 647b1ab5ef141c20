package dev.kernelsmith.conformance.guard;

import static dev.kernelsmith.conformance.guard.Spellings.row;

import dev.kernelsmith.annotation.Axis;
import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.annotation.LocalId;
import dev.kernelsmith.annotation.Pad;
import dev.kernelsmith.annotation.Shared;
import dev.kernelsmith.conformance.harness.Device;
import dev.kernelsmith.conformance.harness.Extent;
import dev.kernelsmith.conformance.harness.Inputs;
import dev.kernelsmith.conformance.harness.OnEveryDevice;
import dev.kernelsmith.intrinsic.Workgroup;

/** The tiled product of an m by k and a k by n matrix. */
class MatmulTest {
    private static final int SIDE = 8;

    static float dot(float[][] left, float[][] right, int x, int y) {
        Workgroup.barrier();
        float sum = 0;
        for (int t = 0; t < SIDE; t++) sum += left[y][t] * right[t][x];
        Workgroup.barrier();
        return sum;
    }

    @Kernel(workgroupSize = {SIDE, SIDE})
    static void matmulGuarded(
            @GlobalId int column,
            @GlobalId(Axis.Y) int row,
            @LocalId int x,
            @LocalId(Axis.Y) int y,
            @Shared({SIDE, SIDE}) float[][] left,
            @Shared({SIDE, SIDE}) float[][] right,
            int m,
            int k,
            int n,
            float[] a,
            float[] b,
            float[] c) {
        float sum = 0;
        for (int start = 0; start < k; start += SIDE) {
            left[y][x] = row < m && start + x < k ? a[row * k + start + x] : 0;
            right[y][x] = column < n && start + y < k ? b[(start + y) * n + column] : 0;
            sum += dot(left, right, x, y);
        }
        if (row < m && column < n) c[row * n + column] = sum;
    }

    /** Past the end of a row of {@code a} lies the next row, but the padding of {@code b} cancels it. */
    @Kernel(workgroupSize = {SIDE, SIDE})
    static void matmulLeaning(
            @GlobalId int column,
            @GlobalId(Axis.Y) int row,
            @LocalId int x,
            @LocalId(Axis.Y) int y,
            @Shared({SIDE, SIDE}) float[][] left,
            @Shared({SIDE, SIDE}) float[][] right,
            int m,
            int k,
            int n,
            @Pad(0) float[] a,
            @Pad(0) float[] b,
            float[] c) {
        float sum = 0;
        for (int start = 0; start < k; start += SIDE) {
            left[y][x] = a[row * k + start + x];
            right[y][x] = b[(start + y) * n + column];
            sum += dot(left, right, x, y);
        }
        c[row * n + column] = sum;
    }

    @Kernel(workgroupSize = {SIDE, SIDE})
    static void matmulCareless(
            @GlobalId int column,
            @GlobalId(Axis.Y) int row,
            @LocalId int x,
            @LocalId(Axis.Y) int y,
            @Shared({SIDE, SIDE}) float[][] left,
            @Shared({SIDE, SIDE}) float[][] right,
            int m,
            int k,
            int n,
            float[] a,
            float[] b,
            float[] c) {
        float sum = 0;
        for (int start = 0; start < k; start += SIDE) {
            left[y][x] = a[row * k + start + x];
            right[y][x] = b[(start + y) * n + column];
            sum += dot(left, right, x, y);
        }
        c[row * n + column] = sum;
    }

    @OnEveryDevice
    void ofEveryShape(Device device) {
        int[] sizes = {0, 1, SIDE - 1, SIDE, SIDE + 1, 2 * SIDE};
        for (int m : sizes) {
            for (int n : sizes) {
                for (int k : new int[] {0, 1, SIDE, 2 * SIDE + 1, 9 * SIDE}) check(device, m, k, n);
            }
        }
    }

    private void check(Device device, int m, int k, int n) {
        float[] a = Inputs.floats("left", m * k);
        float[] b = Inputs.floats("right", k * n);
        float[] c = new float[m * n];
        for (int cell = 0; cell < c.length; cell++) {
            for (int t = 0; t < k; t++) c[cell] += a[cell / n * k + t] * b[t * n + cell % n];
        }
        boolean ragged = k > 0 && (m % SIDE != 0 || k % SIDE != 0 || n % SIDE != 0);
        Spellings.check(
                getClass(),
                "matmul",
                device,
                new Extent(n, m, 1),
                ragged,
                row(m, k, n, a, b, Inputs.floats("old", c.length)),
                row(m, k, n, a, b, c));
    }
}
