package dev.kernelsmith.conformance.guard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.annotation.LocalId;
import dev.kernelsmith.annotation.Pad;
import dev.kernelsmith.conformance.harness.Device;
import dev.kernelsmith.conformance.harness.OnEveryDevice;
import dev.kernelsmith.intrinsic.Atomics;
import dev.kernelsmith.intrinsic.Int2;
import dev.kernelsmith.intrinsic.Workgroup;
import dev.kernelsmith.runtime.Grid;
import dev.kernelsmith.runtime.KernelFaultException;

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

    @Kernel(workgroupSize = GROUP)
    static void updatePadded(@GlobalId int i, @Pad(7) int[] x, int[] sum) {
        sum[0] = Workgroup.sum(x[i]++);
    }

    @Kernel(workgroupSize = GROUP)
    static void update(@GlobalId int i, int[] x, int[] sum) {
        sum[0] = Workgroup.sum(x[i] += 1);
    }

    @OnEveryDevice
    void anUpdateWhoseValueIsUsedStillReads(Device device) {
        PartlySkippedTestGpu kernels = new PartlySkippedTestGpu(device.gpu());
        int[] x = {5, 5, 5};
        int[] sum = new int[1];
        kernels.updatePadded(GRID, x, sum);
        assertThat(sum).containsExactly(22);
        assertThat(x).containsOnly(6);
        assertThatExceptionOfType(KernelFaultException.class)
                .isThrownBy(() -> kernels.update(GRID, x, sum))
                .withMessageContaining("index 3 is out of bounds for x of length 3");
    }

    @Kernel(workgroupSize = GROUP)
    static void choose(@GlobalId int i, @LocalId int lane, int[] x, int[] out, int[] counts) {
        int count = 0;
        out[i] = switch (x[0]) {
            case 0 -> count++;
            case 5 -> x[i] + count++ + Workgroup.sum(lane);
            default -> Workgroup.max(count);
        };
        counts[lane] = count;
    }

    @OnEveryDevice
    void ofASwitchOnlyTheSelectorAndTheCollectivesAreAttended(Device device) {
        int[] out = new int[3];
        int[] counts = new int[GROUP];
        new PartlySkippedTestGpu(device.gpu()).choose(GRID, new int[] {5, 5, 5}, out, counts);
        assertThat(out).containsOnly(11);
        assertThat(counts).containsExactly(1, 1, 1, 0);
    }
}
