package dev.kernelsmith.intrinsic;

/** Three ints as one value, for use in kernels and outside them. */
public record Int3(int x, int y, int z) {
    /** {@return the sum, component by component} */
    public Int3 plus(Int3 other) {
        return new Int3(x + other.x, y + other.y, z + other.z);
    }

    /** {@return the difference, component by component} */
    public Int3 minus(Int3 other) {
        return new Int3(x - other.x, y - other.y, z - other.z);
    }

    /** {@return the product, component by component} */
    public Int3 times(Int3 other) {
        return new Int3(x * other.x, y * other.y, z * other.z);
    }

    /** {@return each component multiplied by the factor} */
    public Int3 times(int factor) {
        return new Int3(x * factor, y * factor, z * factor);
    }

    /** {@return the dot product} */
    public int dot(Int3 other) {
        return x * other.x + y * other.y + z * other.z;
    }
}
