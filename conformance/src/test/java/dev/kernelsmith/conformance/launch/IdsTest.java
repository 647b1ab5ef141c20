package dev.kernelsmith.conformance.launch;

import static dev.kernelsmith.conformance.harness.Arithmetic.groups;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kernelsmith.annotation.Axis;
import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.GridSize;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.annotation.LocalId;
import dev.kernelsmith.annotation.WorkgroupCount;
import dev.kernelsmith.annotation.WorkgroupId;
import dev.kernelsmith.conformance.harness.Device;
import dev.kernelsmith.conformance.harness.Extent;
import dev.kernelsmith.conformance.harness.KernelMethod;
import dev.kernelsmith.conformance.harness.OnEveryDevice;
import dev.kernelsmith.intrinsic.Atomics;
import dev.kernelsmith.runtime.Grid;
import java.util.stream.IntStream;

/** Ids describe the grid that was asked for, in one to three dimensions. */
class IdsTest {
    private static final int FIELDS = 12;

    @Kernel
    static void line(@GlobalId int x, @GridSize int width, int[] out) {
        out[x] += x * 1000 + width;
    }

    @Kernel
    static void plane(
            @GlobalId(Axis.Y) int y, int[] out, @GridSize(Axis.Y) int height, @GlobalId int x, @GridSize int width) {
        out[y * width + x] += (x * 1000 + y) * 1000 + height;
    }

    @Kernel
    static void volume(
            @GlobalId int x,
            @GlobalId(Axis.Y) int y,
            @GlobalId(Axis.Z) int z,
            @GridSize int width,
            @GridSize(Axis.Y) int height,
            @GridSize(Axis.Z) int depth,
            int[] out) {
        out[(z * height + y) * width + x] += ((x * 100 + y) * 100 + z) * 100 + depth;
    }

    @Kernel
    static void onlyZ(@GlobalId(Axis.Z) int z, int[] out) {
        out[z] += z + 1;
    }

    @Kernel
    static void noId(int value, int[] out) {
        out[1] = value;
    }

    @OnEveryDevice
    void eachPointRunsOnce(Device device) {
        for (int size : new int[] {0, 1, 2, 63, 64, 65, 255, 256, 257, 511, 513, 1023, 1025, 5000}) {
            matches("line", device, Extent.of(size));
            matches("onlyZ", device, new Extent(1, 1, size));
        }
        for (int x : new int[] {0, 1, 15, 16, 17, 300}) {
            for (int y : new int[] {0, 1, 3, 16, 17, 65}) {
                matches("plane", device, new Extent(x, y, 1));
                matches("volume", device, new Extent(x % 100, y, 1 + (x + y) % 6));
            }
        }
        matches("volume", device, new Extent(3, 3, 0));
        KernelMethod.of(IdsTest.class, "noId").assertMatchesJava(device, Extent.of(1), 7, new int[3]);
    }

    /** The array is longer than the grid, so that an invocation past the grid would leave a mark. */
    private static void matches(String kernel, Device device, Extent extent) {
        KernelMethod.of(IdsTest.class, kernel).assertMatchesJava(device, extent, new int[extent.volume() + 2000]);
    }

    @Kernel(workgroupSize = {4, 3, 2})
    static void everyId(
            @GlobalId int x,
            @GlobalId(Axis.Y) int y,
            @GlobalId(Axis.Z) int z,
            @LocalId int localX,
            @LocalId(Axis.Y) int localY,
            @LocalId(Axis.Z) int localZ,
            @WorkgroupId int groupX,
            @WorkgroupId(Axis.Y) int groupY,
            @WorkgroupId(Axis.Z) int groupZ,
            @WorkgroupCount int countX,
            @WorkgroupCount(Axis.Y) int countY,
            @WorkgroupCount(Axis.Z) int countZ,
            @GridSize int width,
            @GridSize(Axis.Y) int height,
            int[] out) {
        int[] ids = {x, y, z, localX, localY, localZ, groupX, groupY, groupZ, countX, countY, countZ};
        for (int k = 0; k < FIELDS; k++) out[((z * height + y) * width + x) * FIELDS + k] = ids[k];
    }

    @OnEveryDevice
    void idsAgreeWithEachOther(Device device) {
        for (int x : Extent.sizesAround(4)) {
            for (int y : new int[] {1, 3, 4, 7}) {
                Extent extent = new Extent(x, y, 1 + (x + y) % 5);
                assertEveryId(device, extent.grid(), extent);
            }
        }
    }

    @OnEveryDevice
    void aGridOfWorkgroupsHasWholeOnes(Device device) {
        assertEveryId(device, Grid.workgroups(3), new Extent(12, 3, 2));
        assertEveryId(device, Grid.workgroups(2, 5), new Extent(8, 15, 2));
        assertEveryId(device, Grid.workgroups(1, 2, 3), new Extent(4, 6, 6));
        assertEveryId(device, Grid.workgroups(1, 0, 3), new Extent(4, 0, 6));
    }

    private static void assertEveryId(Device device, Grid grid, Extent extent) {
        int[] out = new int[extent.volume() * FIELDS];
        new IdsTestGpu(device.gpu()).everyId(grid, out);
        int[] expected = IntStream.range(0, extent.volume())
                .mapToObj(extent::point)
                .flatMapToInt(p -> IntStream.of(
                        p.x(),
                        p.y(),
                        p.z(),
                        p.x() % 4,
                        p.y() % 3,
                        p.z() % 2,
                        p.x() / 4,
                        p.y() / 3,
                        p.z() / 2,
                        groups(extent.x(), 4),
                        groups(extent.y(), 3),
                        groups(extent.z(), 2)))
                .toArray();
        assertThat(out).as("%s", grid).isEqualTo(expected);
    }

    @Kernel
    static void defaultLine(@LocalId int x, int[] sizes) {
        Atomics.max(sizes, 0, x + 1);
    }

    @Kernel
    static void defaultPlane(@LocalId int x, @LocalId(Axis.Y) int y, int[] sizes) {
        Atomics.max(sizes, 0, x + 1);
        Atomics.max(sizes, 1, y + 1);
    }

    @Kernel
    static void defaultVolume(@LocalId int x, @LocalId(Axis.Y) int y, @LocalId(Axis.Z) int z, int[] sizes) {
        Atomics.max(sizes, 0, x + 1);
        Atomics.max(sizes, 1, y + 1);
        Atomics.max(sizes, 2, z + 1);
    }

    @OnEveryDevice
    void theDefaultSizeFollowsTheHighestAxis(Device device) {
        IdsTestGpu kernels = new IdsTestGpu(device.gpu());
        int[][] sizes = new int[3][3];
        kernels.defaultLine(Grid.workgroups(1), sizes[0]);
        kernels.defaultPlane(Grid.workgroups(1), sizes[1]);
        kernels.defaultVolume(Grid.workgroups(1), sizes[2]);
        assertThat(sizes).isDeepEqualTo(new int[][] {{256, 0, 0}, {16, 16, 0}, {8, 8, 4}});
    }

    @OnEveryDevice
    void withoutCooperationThosePastTheGridDoNotRun(Device device) {
        int[] sizes = new int[3];
        new IdsTestGpu(device.gpu()).defaultVolume(Grid.of(5, 7, 3), sizes);
        assertThat(sizes).containsExactly(5, 7, 3);
    }
}
