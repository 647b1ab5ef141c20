package dev.kernelsmith.runtime;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The invocations of one launch, in one to three dimensions. A grid with an extent of 0 is empty and does nothing. */
public final class Grid {
    private final int x;
    private final int y;
    private final int z;
    private final boolean inWorkgroups;

    private Grid(int x, int y, int z, boolean inWorkgroups) {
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
        return new Grid(x, y, z, false);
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
        return new Grid(x, y, z, true);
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
    public boolean equals(@Nullable Object other) {
        return other instanceof Grid grid
                && x == grid.x
                && y == grid.y
                && z == grid.z
                && inWorkgroups == grid.inWorkgroups;
    }

    @Override
    public int hashCode() {
        return Objects.hash(x, y, z, inWorkgroups);
    }

    @Override
    public String toString() {
        String extents = z != 1 ? x + ", " + y + ", " + z : y != 1 ? x + ", " + y : Integer.toString(x);
        return "Grid." + (inWorkgroups ? "workgroups(" : "of(") + extents + ")";
    }
}
