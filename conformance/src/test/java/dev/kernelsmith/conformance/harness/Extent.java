package dev.kernelsmith.conformance.harness;

import dev.kernelsmith.annotation.Axis;
import dev.kernelsmith.runtime.Grid;

/** The size of a grid, in invocations, or a point in one. */
public record Extent(int x, int y, int z) {
    public static Extent of(int x) {
        return new Extent(x, 1, 1);
    }

    /** 0, 1 and the sizes around multiples of a workgroup's. */
    public static int[] sizesAround(int group) {
        return new int[] {0, 1, group - 1, group, group + 1, 2 * group - 1, 2 * group, 2 * group + 1, 3 * group + 2};
    }

    public int along(Axis axis) {
        return switch (axis) {
            case X -> x;
            case Y -> y;
            case Z -> z;
        };
    }

    public int volume() {
        return x * y * z;
    }

    /** The point with this number, when X runs fastest. */
    public Extent point(int number) {
        return new Extent(number % x, number / x % y, number / x / y);
    }

    public Grid grid() {
        return z != 1 ? Grid.of(x, y, z) : y != 1 ? Grid.of(x, y) : Grid.of(x);
    }
}
