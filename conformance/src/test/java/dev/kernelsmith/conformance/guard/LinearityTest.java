package dev.kernelsmith.conformance.guard;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.annotation.LocalId;
import dev.kernelsmith.conformance.harness.Device;
import dev.kernelsmith.conformance.harness.OnEveryDevice;
import dev.kernelsmith.intrinsic.Workgroup;
import dev.kernelsmith.runtime.Grid;
import java.util.Arrays;

/** Whether an index is linear depends on the code that javac keeps, as it is written. Three of four invocations are in the grid. */
class LinearityTest {
    private static final boolean DEBUG = false;
    private static final int GROUP = 4;

    @Kernel(workgroupSize = GROUP)
    static void decided(@GlobalId int i, @LocalId int lane, int n, int[] x, int[][] out) {
        Workgroup.barrier();
        int at = i;
        if (DEBUG && lane == 0) at = lane;
        out[0][at] = 1;
        if (lane == 1 && (x[lane] == 0 && DEBUG)) at = lane;
        out[1][at] = 1;
        while (DEBUG && x[lane] == 0) at = lane;
        out[2][at] = 1;
        for (int k = 0; k < n; k++) {
            if (!DEBUG) break;
            at = lane;
        }
        out[3][at] = 1;
        do {
            out[4][at] = 1;
            at = lane;
        } while (DEBUG);
        if (!DEBUG && (at = i) < 0) n++;
        out[5][at] = 1;
        out[6][!DEBUG || lane == 0 ? i : lane] = 1;
        out[7][!(DEBUG ? lane == 0 : false) ? i : lane] = 1;
    }

    @OnEveryDevice
    void aBranchThatJavacDropsLeavesAnIndexLinear(Device device) {
        int[][] out = new int[8][GROUP];
        new LinearityTestGpu(device.gpu()).decided(Grid.of(3), 1, new int[GROUP], out);
        assertThat(out).isDeepEqualTo(rows(8, 1, 1, 1, 0));
    }

    @Kernel(workgroupSize = GROUP)
    static void kept(@GlobalId int i, @LocalId int lane, int one, int[][] out) {
        Workgroup.barrier();
        out[0][i + (DEBUG & lane == 0 ? 1 : 0)] = 1;
        final boolean off = DEBUG && lane == 0;
        out[1][off ? lane : i] = 1;
        out[2][i + (off && lane == 0 ? 1 : 0)] = 1;
        out[3][~~i] = 1;
        out[4][Math.multiplyExact(i, one)] = 1;
        out[5][Integer.sum(i, one - 1)] = 1;
    }

    @OnEveryDevice
    void anOperationThatFoldsAwayStillMakesAnIndexVary(Device device) {
        int[][] out = new int[6][GROUP];
        new LinearityTestGpu(device.gpu()).kept(Grid.of(3), 1, out);
        assertThat(out).isDeepEqualTo(rows(6, 1, 1, 1, 1));
    }

    private static int[][] rows(int count, int... row) {
        int[][] rows = new int[count][];
        Arrays.fill(rows, row);
        return rows;
    }
}
