package dev.kernelsmith.intrinsic;

/** Two ints as one value, for use in kernels and outside them. */
public record Int2(int x, int y) {
    /** {@return the sum, component by component} */
    public Int2 plus(Int2 other) {
        return new Int2(x + other.x, y + other.y);
    }

    /** {@return the difference, component by component} */
    public Int2 minus(Int2 other) {
        return new Int2(x - other.x, y - other.y);
    }

    /** {@return the product, component by component} */
    public Int2 times(Int2 other) {
        return new Int2(x * other.x, y * other.y);
    }

    /** {@return each component multiplied by the factor} */
    public Int2 times(int factor) {
        return new Int2(x * factor, y * factor);
    }

    /** {@return the dot product} */
    public int dot(Int2 other) {
        return x * other.x + y * other.y;
    }
}
