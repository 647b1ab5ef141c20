package dev.kernelsmith.runtime;

import dev.kernelsmith.runtime.descriptor.KernelDescriptor;
import dev.kernelsmith.runtime.driver.DeviceBuffer;
import dev.kernelsmith.runtime.driver.FaultMessages;
import dev.kernelsmith.runtime.driver.Launch;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The invocations of one launch, in one to three dimensions. A grid with an extent of 0 is empty and does nothing.
 *
 * <p>A negative extent is an {@link IllegalArgumentException}. So is a launch with more than one invocation along an axis
 * for which the kernel has no id. Grids are immutable values.
 */
public final class Grid {
    private final int x;
    private final int y;
    private final int z;
    private final boolean inWorkgroups;
    /** With it, the extents above are 0. */
    private final @Nullable Indirect indirect;

    private record Indirect(GpuBuffer<int[]> counts, int offset, int dimensions) {}

    private Grid(int x, int y, int z, boolean inWorkgroups, @Nullable Indirect indirect) {
        this.indirect = indirect;
        if (x < 0 || y < 0 || z < 0) {
            throw new IllegalArgumentException("A grid's extents cannot be negative: " + x + "x" + y + "x" + z);
        }
        this.x = x;
        this.y = y;
        this.z = z;
        this.inWorkgroups = inWorkgroups;
    }

    /** {@return a row of {@code x} invocations} */
    public static Grid of(int x) {
        return of(x, 1, 1);
    }

    /** {@return a grid of {@code x} by {@code y} invocations} */
    public static Grid of(int x, int y) {
        return of(x, y, 1);
    }

    /** {@return a grid of {@code x} by {@code y} by {@code z} invocations} */
    public static Grid of(int x, int y, int z) {
        return new Grid(x, y, z, false, null);
    }

    /** {@return a row of {@code x} whole workgroups} The kernel must name a workgroup size or see its workgroup. */
    public static Grid workgroups(int x) {
        return workgroups(x, 1, 1);
    }

    /** {@return a grid of {@code x} by {@code y} whole workgroups} */
    public static Grid workgroups(int x, int y) {
        return workgroups(x, y, 1);
    }

    /** {@return a grid of {@code x} by {@code y} by {@code z} whole workgroups} */
    public static Grid workgroups(int x, int y, int z) {
        return new Grid(x, y, z, true, null);
    }

    /**
     * {@return a grid whose extents, in invocations, are in a buffer when the launch's turn comes} An earlier kernel can
     * so decide the size of a later one, and the host need not wait for it. A negative extent is the launch's fault.
     *
     * @param offset the index of the extent along X, which those along Y and Z follow
     * @param dimensions how many extents there are: 1, 2 or 3
     */
    public static Grid indirect(GpuBuffer<int[]> counts, int offset, int dimensions) {
        if (Objects.requireNonNull(counts, "counts is null").storage().shape().arrayType() != int[].class) {
            throw new IllegalArgumentException("A grid's extents must be ints, not a " + counts);
        }
        if (dimensions < 1 || dimensions > 3) {
            throw new IllegalArgumentException("A grid has 1, 2 or 3 dimensions, not " + dimensions);
        }
        counts.checkRange(offset, dimensions);
        return new Grid(0, 0, 0, false, new Indirect(counts, offset, dimensions));
    }

    /** The buffer of an indirect grid. */
    @Nullable
    GpuBuffer<int[]> counts() {
        return indirect == null ? null : indirect.counts();
    }

    Launch.Counts countsIn(DeviceBuffer buffer) {
        return new Launch.Counts(buffer, Objects.requireNonNull(indirect).offset(), indirect.dimensions());
    }

    /** Waits for the extents of an indirect grid, and returns the grid that they make for a kernel. */
    Grid readCounts(KernelDescriptor kernel) {
        int[] extents = {1, 1, 1};
        Objects.requireNonNull(indirect).counts().read(indirect.offset(), extents, 0, indirect.dimensions());
        Optional<String> problem = FaultMessages.indirectGrid(kernel, extents);
        if (problem.isPresent()) {
            throw new KernelFaultException(problem.get(), null);
        }
        return of(extents[0], extents[1], extents[2]);
    }

    int x() {
        return x;
    }

    int y() {
        return y;
    }

    int z() {
        return z;
    }

    boolean inWorkgroups() {
        return inWorkgroups;
    }

    boolean isEmpty() {
        return x == 0 || y == 0 || z == 0;
    }

    @Override
    @SuppressWarnings("exports") // Callers need no JSpecify.
    public boolean equals(@Nullable Object other) {
        return other instanceof Grid grid
                && x == grid.x
                && y == grid.y
                && z == grid.z
                && inWorkgroups == grid.inWorkgroups
                && Objects.equals(indirect, grid.indirect);
    }

    @Override
    public int hashCode() {
        return Objects.hash(x, y, z, inWorkgroups, indirect);
    }

    @Override
    public String toString() {
        if (indirect != null) {
            return "Grid.indirect(" + indirect.counts() + ", " + indirect.offset() + ", " + indirect.dimensions() + ")";
        }
        String extents = z != 1 ? x + ", " + y + ", " + z : y != 1 ? x + ", " + y : Integer.toString(x);
        return "Grid." + (inWorkgroups ? "workgroups(" : "of(") + extents + ")";
    }
}
