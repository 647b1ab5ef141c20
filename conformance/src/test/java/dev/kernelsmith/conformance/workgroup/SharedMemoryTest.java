package dev.kernelsmith.conformance.workgroup;

import static dev.kernelsmith.conformance.harness.Arithmetic.tabulate;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kernelsmith.annotation.Axis;
import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.annotation.LocalId;
import dev.kernelsmith.annotation.Shared;
import dev.kernelsmith.annotation.WorkgroupId;
import dev.kernelsmith.conformance.harness.Device;
import dev.kernelsmith.conformance.harness.OnEveryDevice;
import dev.kernelsmith.intrinsic.Workgroup;
import dev.kernelsmith.runtime.Grid;
import java.util.stream.IntStream;

/** Shared arrays of every type and shape start as zeros in every workgroup. */
class SharedMemoryTest {
    private static final int GROUP = 32;

    @Kernel(workgroupSize = GROUP)
    static void dirty(@GlobalId int i, @LocalId int lane, @Shared(100) int[] tile, int[] seen) {
        int found = 0;
        for (int k = 0; k < tile.length; k++) found |= tile[k];
        Workgroup.barrier();
        for (int k = lane; k < tile.length; k += GROUP) tile[k] = -1;
        Workgroup.barrier();
        seen[i] = found + tile[99 - lane];
    }

    @OnEveryDevice
    void noWorkgroupSeesAnothersData(Device device) {
        for (int launch = 0; launch < 2; launch++) {
            int[] seen = new int[300 * GROUP];
            new SharedMemoryTestGpu(device.gpu()).dirty(Grid.of(seen.length), seen);
            assertThat(seen).containsOnly(-1);
        }
    }

    /** Each array looks as if it were wholly written before it is read, and is not. */
    @Kernel(workgroupSize = GROUP)
    static void partlyWritten(
            @GlobalId int i,
            @LocalId int lane,
            @WorkgroupId int group,
            @Shared(GROUP) int[] conditional,
            @Shared(GROUP + 1) int[] longer,
            @Shared(GROUP) int[] updated,
            @Shared(GROUP) int[] halved,
            int[] out) {
        if ((lane + group) % 2 == 0) conditional[lane] = 1;
        longer[lane] = 10;
        updated[lane] += 100;
        halved[lane / 2] = 1000;
        Workgroup.barrier();
        out[i] = conditional[lane] + longer[lane + 1] + updated[lane] + halved[lane];
        Workgroup.barrier();
        longer[lane + 1] = 7;
        halved[lane] = 7;
        Workgroup.barrier();
        out[i] += longer[GROUP - lane] - halved[GROUP - 1 - lane];
    }

    @OnEveryDevice
    void zerosAreKeptWhereTheyCanBeSeen(Device device) {
        int[] out = new int[100 * GROUP];
        new SharedMemoryTestGpu(device.gpu()).partlyWritten(Grid.of(out.length), out);
        assertThat(out).isEqualTo(tabulate(out.length, i -> {
            int lane = i % GROUP;
            return ((lane + i / GROUP) % 2 == 0 ? 1 : 0)
                    + (lane < GROUP - 1 ? 10 : 0)
                    + 100
                    + (lane < GROUP / 2 ? 1000 : 0);
        }));
    }

    @Kernel(workgroupSize = GROUP)
    static void everyType(
            @GlobalId int i,
            @LocalId int lane,
            @Shared(GROUP) boolean[] flags,
            @Shared(GROUP) byte[] bytes,
            @Shared(GROUP) short[] shorts,
            @Shared(GROUP) char[] chars,
            @Shared(GROUP) long[] longs,
            @Shared(GROUP) float[] floats,
            @Shared(GROUP) double[] doubles,
            double[] out) {
        flags[lane] |= i % 3 == 0;
        bytes[lane] += i * 7;
        shorts[lane] -= i * 1001;
        chars[lane] -= i;
        longs[lane] += (long) i << 33;
        floats[lane] += i / 2f;
        doubles[lane] += i / 4.0;
        Workgroup.barrier();
        int k = lane ^ 1;
        out[i] = (flags[k] ? 1 : 0) + bytes[k] + shorts[k] + chars[k] + longs[k] + (floats[k] + doubles[k]);
    }

    @OnEveryDevice
    void everyTypeIsExchanged(Device device) {
        double[] out = new double[3 * GROUP];
        new SharedMemoryTestGpu(device.gpu()).everyType(Grid.of(out.length), out);
        assertThat(out)
                .isEqualTo(IntStream.range(0, out.length)
                        .map(i -> i ^ 1)
                        .mapToDouble(k -> (k % 3 == 0 ? 1 : 0)
                                + (byte) (k * 7)
                                + (short) (-k * 1001)
                                + (char) -k
                                + ((long) k << 33)
                                + k * 0.75)
                        .toArray());
    }

    static int last(int[] row) {
        return row[row.length - 1];
    }

    @Kernel(workgroupSize = {4, 3, 2})
    static void cube(
            @LocalId int x,
            @LocalId(Axis.Y) int y,
            @LocalId(Axis.Z) int z,
            @Shared({2, 3, 4}) int[][][] cube,
            int[] out) {
        cube[z][y][x] = z * 100 + y * 10 + x;
        Workgroup.barrier();
        out[(z * cube[0].length + y) * cube[0][0].length + x] =
                cube[cube.length - 1 - z][2 - y][3 - x] * 1000 + last(cube[z][y]);
    }

    @OnEveryDevice
    void threeDimensions(Device device) {
        int[] out = new int[24];
        new SharedMemoryTestGpu(device.gpu()).cube(Grid.workgroups(1), out);
        assertThat(out).isEqualTo(tabulate(24, n -> {
            int row = n / 12 * 100 + n / 4 % 3 * 10;
            return (123 - row - n % 4) * 1000 + row + 3;
        }));
    }
}
