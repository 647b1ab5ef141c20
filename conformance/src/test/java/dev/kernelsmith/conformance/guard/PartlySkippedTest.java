package dev.kernelsmith.conformance.guard;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.annotation.Pad;
import dev.kernelsmith.conformance.harness.Device;
import dev.kernelsmith.conformance.harness.OnEveryDevice;
import dev.kernelsmith.intrinsic.Atomics;
import dev.kernelsmith.intrinsic.Int2;
import dev.kernelsmith.intrinsic.Workgroup;
import dev.kernelsmith.runtime.Grid;

/** Expressions of which the invocation past the grid skips a part. It is the last of four, and past the arrays too. */
class PartlySkippedTest {
    private static final int GROUP = 4;
    private static final Grid GRID = Grid.of(3);

    @Kernel(workgroupSize = GROUP)
    static void stores(@GlobalId int i, int[][] row, @Pad(7) int[][] column, Int2[] pairs, int[] sums) {
        sums[0] = Workgroup.sum(row[0][i] = 1);
        sums[1] = Workgroup.sum(Atomics.add(row[0], i, 1));
        sums[2] = Workgroup.sum(column[i][0] = 2);
        sums[3] = Workgroup.sum((pairs[i] = new Int2(1, 3)).y());
    }

    @OnEveryDevice
    void aSkippedStoreIsNotChecked(Device device) {
        int[][] row = new int[1][3];
        Int2[] pairs = new Int2[3];
        int[] sums = new int[4];
        new PartlySkippedTestGpu(device.gpu()).stores(GRID, row, new int[3][1], pairs, sums);
        assertThat(sums).containsExactly(4, 3, 8, 12);
        assertThat(row[0]).containsOnly(2);
        assertThat(pairs).containsOnly(new Int2(1, 3));
    }
}
