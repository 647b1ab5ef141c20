package dev.kernelsmith.runtime.call;

import dev.kernelsmith.runtime.KernelFaultException;
import dev.kernelsmith.runtime.data.Destination;
import dev.kernelsmith.runtime.descriptor.KernelDescriptor;
import dev.kernelsmith.runtime.driver.FaultMessages;
import dev.kernelsmith.runtime.driver.HostSpan;
import dev.kernelsmith.runtime.driver.Launch;
import dev.kernelsmith.runtime.session.BufferHandle;
import dev.kernelsmith.runtime.session.BufferState;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a {@code Grid} holds: extents in invocations or in workgroups, or where a buffer has them. An immutable value. */
public final class GridSpec {
    private final int x;
    private final int y;
    private final int z;
    private final boolean inWorkgroups;
    /** With it, the extents above are 0. */
    private final @Nullable Indirect indirect;

    private record Indirect(BufferHandle counts, int offset, int dimensions) {}

    private GridSpec(int x, int y, int z, boolean inWorkgroups, @Nullable Indirect indirect) {
        if (x < 0 || y < 0 || z < 0) {
            throw new IllegalArgumentException("A grid's extents cannot be negative: " + x + "x" + y + "x" + z);
        }
        this.x = x;
        this.y = y;
        this.z = z;
        this.inWorkgroups = inWorkgroups;
        this.indirect = indirect;
    }

    public static GridSpec of(int x, int y, int z) {
        return new GridSpec(x, y, z, false, null);
    }

    public static GridSpec workgroups(int x, int y, int z) {
        return new GridSpec(x, y, z, true, null);
    }

    /** Takes a range of one to three elements inside a buffer of ints. */
    public static GridSpec indirect(BufferHandle counts, int offset, int dimensions) {
        return new GridSpec(0, 0, 0, false, new Indirect(counts, offset, dimensions));
    }

    /** The buffer of an indirect grid. */
    @Nullable
    BufferHandle counts() {
        return indirect == null ? null : indirect.counts();
    }

    Launch.Counts countsIn(BufferState state) {
        return new Launch.Counts(
                state.buffer(), state.start() + Objects.requireNonNull(indirect).offset(), indirect.dimensions());
    }

    /** Waits for the extents of an indirect grid, and returns the grid that they make for a kernel. */
    GridSpec readCounts(KernelDescriptor kernel) {
        int[] extents = {1, 1, 1};
        BufferHandle counts = Objects.requireNonNull(indirect).counts();
        HostSpan given = HostSpan.of(extents).slice(0, indirect.dimensions());
        counts.owner().read(counts, indirect.offset(), Destination.of(given));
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

    /** Whether it is known to have no invocation. */
    boolean isEmpty() {
        return indirect == null && (x == 0 || y == 0 || z == 0);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof GridSpec grid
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
