package dev.kernelsmith.runtime.jvm.run;

import dev.kernelsmith.format.WorkgroupSize;
import dev.kernelsmith.runtime.descriptor.KernelDescriptor;
import dev.kernelsmith.runtime.driver.Launch;
import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** How a launch's grid is cut into workgroups. Workgroups and lanes are numbered with X running fastest. */
public final class Geometry {
    /** The lanes of a subgroup, or warp. */
    public static final int SUBGROUP_SIZE = 32;

    /** For a kernel that cannot see its workgroup, which then matters only as the unit that is watched. */
    private static final WorkgroupSize ONE_SUBGROUP = new WorkgroupSize(SUBGROUP_SIZE, 1, 1);

    private final boolean visible;
    private final int[] size;
    private final int[] extent;
    private final int[] count = new int[3];

    Geometry(Launch launch) {
        WorkgroupSize workgroup = launch.kernel().workgroupSize().orElse(ONE_SUBGROUP);
        visible = launch.kernel().workgroupSize().isPresent();
        size = sizeOf(workgroup);
        extent = new int[] {launch.x(), launch.y(), launch.z()};
        Arrays.setAll(count, axis -> (extent[axis] - 1) / size[axis] + 1);
    }

    public static int[] workgroupSize(KernelDescriptor kernel) {
        return sizeOf(kernel.workgroupSize().orElse(ONE_SUBGROUP));
    }

    private static int[] sizeOf(WorkgroupSize size) {
        return new int[] {size.x(), size.y(), size.z()};
    }

    int width() {
        return size[0];
    }

    int extent(int axis) {
        return extent[axis];
    }

    int workgroupCount(int axis) {
        return count[axis];
    }

    public int lanes() {
        return size[0] * size[1] * size[2];
    }

    public long workgroups() {
        return product(count);
    }

    public long invocations() {
        return product(extent);
    }

    int localId(int lane, int axis) {
        return coordinate(lane, size, axis);
    }

    /** The global id of the workgroup's first lane. */
    int origin(long workgroup, int axis) {
        return coordinate(workgroup, count, axis) * size[axis];
    }

    /** The ids of an invocation, for a message. */
    public String describe(long workgroup, int lane) {
        String global = "global id " + tuple(axis -> origin(workgroup, axis) + localId(lane, axis));
        if (!visible) {
            return global;
        }
        return global + " (local id " + tuple(axis -> localId(lane, axis)) + " of workgroup "
                + tuple(axis -> coordinate(workgroup, count, axis)) + ")";
    }

    private String tuple(IntUnaryOperator id) {
        int axes = 3;
        while (axes > 1 && extent[axes - 1] == 1 && size[axes - 1] == 1) {
            axes--;
        }
        String ids = IntStream.range(0, axes).map(id).mapToObj(String::valueOf).collect(Collectors.joining(", "));
        return axes == 1 ? ids : "[" + ids + "]";
    }

    private static int coordinate(long number, int[] shape, int axis) {
        long rest = number;
        for (int lower = 0; lower < axis; lower++) {
            rest /= shape[lower];
        }
        return (int) (rest % shape[axis]);
    }

    private static long product(int[] shape) {
        return Math.multiplyExact((long) shape[0] * shape[1], shape[2]);
    }
}
