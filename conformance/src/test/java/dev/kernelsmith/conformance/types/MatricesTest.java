package dev.kernelsmith.conformance.types;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.kernelsmith.annotation.Axis;
import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.annotation.Pad;
import dev.kernelsmith.conformance.harness.Device;
import dev.kernelsmith.conformance.harness.Extent;
import dev.kernelsmith.conformance.harness.Faults;
import dev.kernelsmith.conformance.harness.Inputs;
import dev.kernelsmith.conformance.harness.KernelMethod;
import dev.kernelsmith.conformance.harness.KernelTable;
import dev.kernelsmith.conformance.harness.OnEveryDevice;
import dev.kernelsmith.intrinsic.Atomics;
import dev.kernelsmith.intrinsic.Workgroup;
import dev.kernelsmith.runtime.Grid;
import java.util.stream.IntStream;

/** Rectangular arrays of arrays as parameters. */
class MatricesTest extends KernelTable {
    static long total(long[] row) {
        long sum = 0;
        for (long value : row) sum += value;
        return sum;
    }

    @Kernel
    static void rowsAndLengths(@GlobalId int i, long[][] matrix, float[][] results) {
        float[] row = results[i];
        for (int k = 0; k < row.length; k++) row[k] += matrix[matrix.length - 1 - i][k] * matrix[0].length;
        results[i][i % 5] = total(matrix[i]);
    }

    @Kernel
    static void packedRowsOfOddLength(@GlobalId int i, byte[][] bytes, short[][] shorts, boolean[][] flags) {
        bytes[i][4] += bytes[i][0]++;
        shorts[i][i % 5] = bytes[i][3];
        flags[i][i % 5] ^= true;
    }

    @Kernel
    static void forEachAndAtomics(@GlobalId int i, int[][] matrix, int[][] sums) {
        int seen = 0;
        for (int[] row : matrix) {
            if (seen++ == i % 7) break;
            Atomics.add(sums[seen], i % 5, row[i % 5]);
        }
    }

    @Kernel
    @Faults("index 5 is out of bounds for matrix\\S* of length 5")
    static void columnThatWouldLandInTheNextRow(@GlobalId int i, int[][] matrix, int[] out) {
        out[i] = matrix[i][i == 7 ? 5 : 0];
    }

    @Kernel
    @Faults("index 961 is out of bounds for matrix\\S* of length 961")
    static void rowPastTheEnd(@GlobalId int i, int[][] matrix, int[] out) {
        out[i] = matrix[i + 1].length;
    }

    static final class Plane {
        @Kernel
        static void add(@GlobalId int x, @GlobalId(Axis.Y) int y, int[][] from, int[][] to) {
            to[y][x]++;
            to[y][x] += from[y][x];
        }

        @Kernel(workgroupSize = {4, 4})
        static void neighbours(@GlobalId int x, @GlobalId(Axis.Y) int y, @Pad(100) int[][] from, int[][] to) {
            Workgroup.barrier();
            to[y][x] = from[y][x + 1] + from[y - 1][x];
        }
    }

    @OnEveryDevice
    void everyShapeAndOneMatrixPassedTwice(Device device) {
        KernelMethod add = KernelMethod.of(Plane.class, "add");
        for (int rows : new int[] {0, 1, 17}) {
            for (int columns : new int[] {0, 1, 33}) {
                int[][] matrix = IntStream.range(0, rows)
                        .mapToObj(row -> Inputs.ints("row" + row, columns))
                        .toArray(int[][]::new);
                add.assertMatchesJava(device, new Extent(columns, rows, 1), matrix, new int[rows][columns]);
                add.assertMatchesJava(device, new Extent(columns, rows, 1), matrix, matrix);
            }
        }
    }

    @OnEveryDevice
    void rowsAreUpdatedInPlace(Device device) {
        int[] row = {1, 2};
        new MatricesTest_PlaneGpu(device.gpu()).add(Grid.of(2, 1), new int[][] {{10, 20}}, new int[][] {row});
        assertThat(row).containsExactly(12, 23);
    }

    @OnEveryDevice
    void paddingAndTheGuardApplyToBothIndices(Device device) {
        int[][] to = new int[2][3];
        new MatricesTest_PlaneGpu(device.gpu()).neighbours(Grid.of(3, 2), new int[][] {{1, 2, 3}, {4, 5, 6}}, to);
        assertThat(to).isDeepEqualTo(new int[][] {{102, 103, 200}, {6, 8, 103}});
    }

    @OnEveryDevice
    void raggedAndNullRowsAreRefused(Device device) {
        MatricesTest_PlaneGpu kernels = new MatricesTest_PlaneGpu(device.gpu());
        int[][] to = new int[2][2];
        assertThatThrownBy(() -> kernels.add(Grid.of(1, 2), new int[][] {{1, 2}, {3}}, to))
                .hasMessageContainingAll("from", "1");
        assertThatThrownBy(() -> kernels.add(Grid.of(1, 2), new int[][] {{1, 2}, null}, to))
                .hasMessageContainingAll("from", "null");
        assertThat(to).isDeepEqualTo(new int[2][2]);
    }

    /** The device holds rows apart, so a written row that is there twice gives Java's answer or is refused. */
    @OnEveryDevice
    void aWrittenRowThatIsSharedIsNeverSilentlySplit(Device device) {
        int[] row = {1, 2};
        Throwable refusal = catchThrowable(
                () -> new MatricesTest_PlaneGpu(device.gpu()).add(Grid.of(2, 1), new int[][] {row}, new int[][] {row}));
        assertThat(row).isEqualTo(refusal instanceof IllegalArgumentException ? new int[] {1, 2} : new int[] {4, 6});
    }
}
