package dev.kernelsmith.processor.ir;

import dev.kernelsmith.annotation.Axis;

/** The size of a workgroup. */
public record Shape(int x, int y, int z) {
    public int along(Axis axis) {
        return switch (axis) {
            case X -> x;
            case Y -> y;
            case Z -> z;
        };
    }

    public int invocations() {
        return x * y * z;
    }

    /** {@return how far apart in the flat local index two neighbours along the axis are} */
    public int stride(Axis axis) {
        return switch (axis) {
            case X -> 1;
            case Y -> x;
            case Z -> x * y;
        };
    }

    public Shape stretched(Axis axis, int factor) {
        return new Shape(
                axis == Axis.X ? x * factor : x, axis == Axis.Y ? y * factor : y, axis == Axis.Z ? z * factor : z);
    }
}
