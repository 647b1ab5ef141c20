package dev.kernelsmith.runtime.launch;

import dev.kernelsmith.annotation.Axis;
import dev.kernelsmith.format.WorkgroupSize;
import dev.kernelsmith.runtime.descriptor.KernelDescriptor;
import dev.kernelsmith.runtime.driver.Launch;

/** Cuts a launch's workgroups into dispatches, in the order of X, then Y, then Z. */
public final class Slicer {
    private final int countX;
    private final int countY;
    private final int countZ;
    private final boolean endsGrid;
    private final boolean folded;
    private final int maxX;
    private final int maxPerAxis;
    private int x;
    private int y;
    private int z;

    /** A dispatch: the id of its first workgroup, and its size in workgroups. */
    public record Slice(int firstX, int firstY, int firstZ, int x, int y, int z) {
        public long workgroups() {
            return (long) x * y * z;
        }
    }

    /** Whether the kernel takes a dispatch's rows as one long row. */
    public static boolean folds(KernelDescriptor kernel) {
        return !kernel.hasId(Axis.Y) && !kernel.hasId(Axis.Z);
    }

    public Slicer(Launch launch, WorkgroupSize size, boolean folded, int maxPerAxis) {
        this(launch, size, folded, maxPerAxis, maxPerAxis);
    }

    /** For a device whose dispatches may be longer along X than along the other axes. */
    public Slicer(Launch launch, WorkgroupSize size, boolean folded, int maxX, int maxPerAxis) {
        Launch.Window window = launch.window();
        int end = window == null ? launch.x() : window.first() + window.invocations();
        x = window == null ? 0 : window.first() / size.x();
        endsGrid = end == launch.x();
        int[] groups = launch.kernel().reduction() == null ? null : new TilePlan(launch, size).groups();
        countX = groups == null ? (end - 1) / size.x() + 1 : groups[0];
        countY = groups == null ? (launch.y() - 1) / size.y() + 1 : groups[1];
        countZ = groups == null ? (launch.z() - 1) / size.z() + 1 : groups[2];
        this.folded = folded;
        this.maxX = maxX;
        this.maxPerAxis = maxPerAxis;
    }

    public boolean isDone() {
        return z == countZ;
    }

    /** The workgroups that are left, or {@link Long#MAX_VALUE} if there are more. */
    public long remaining() {
        long plane = (long) countX * countY;
        int planes = countZ - z;
        return plane > Long.MAX_VALUE / Math.max(1, planes) ? Long.MAX_VALUE : plane * planes - (long) y * countX - x;
    }

    /** The next dispatch, which has at most this many of the workgroups. */
    public Slice next(long most) {
        if (x > 0 || most < countX || countX > maxX) {
            return partOfRow((int) Math.min(most, countX - x));
        }
        long rows = most / countX;
        if (y > 0 || rows < countY || countY > maxPerAxis) {
            Slice slice = new Slice(0, y, z, countX, (int) Math.min(rows, Math.min(maxPerAxis, countY - y)), 1);
            passRows(slice.y());
            return slice;
        }
        Slice slice =
                new Slice(0, 0, z, countX, countY, (int) Math.min(rows / countY, Math.min(maxPerAxis, countZ - z)));
        z += slice.z();
        return slice;
    }

    private Slice partOfRow(int wanted) {
        int rows = folded ? (wanted - 1) / maxX + 1 : 1;
        // Only at the end of the grid may a fold have workgroups to spare, since only there do they do nothing.
        int columns =
                folded && endsGrid && wanted == countX - x ? (wanted - 1) / rows + 1 : Math.min(maxX, wanted / rows);
        Slice slice = new Slice(x, y, z, columns, rows, 1);
        x += (int) Math.min(slice.workgroups(), wanted);
        if (x == countX) {
            x = 0;
            passRows(1);
        }
        return slice;
    }

    private void passRows(int rows) {
        y += rows;
        if (y == countY) {
            y = 0;
            z++;
        }
    }
}
