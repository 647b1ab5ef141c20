package dev.kernelsmith.intrinsic;

/** Four ints as one value, for use in kernels and outside them. */
public record Int4(int x, int y, int z, int w) {
    /** {@return the elements at {@code index} to {@code index + 3}} Each is checked and padded as a plain read is. */
    public static Int4 load(int[] array, int index) {
        return new Int4(array[index], array[index + 1], array[index + 2], array[index + 3]);
    }

    /** Stores the components at {@code index} to {@code index + 3}. The overshoot guard treats this as a store. */
    public void store(int[] array, int index) {
        array[index] = x;
        array[index + 1] = y;
        array[index + 2] = z;
        array[index + 3] = w;
    }

    /** {@return the sum, component by component} */
    public Int4 plus(Int4 other) {
        return new Int4(x + other.x, y + other.y, z + other.z, w + other.w);
    }

    /** {@return the difference, component by component} */
    public Int4 minus(Int4 other) {
        return new Int4(x - other.x, y - other.y, z - other.z, w - other.w);
    }

    /** {@return the product, component by component} */
    public Int4 times(Int4 other) {
        return new Int4(x * other.x, y * other.y, z * other.z, w * other.w);
    }

    /** {@return each component multiplied by the factor} */
    public Int4 times(int factor) {
        return new Int4(x * factor, y * factor, z * factor, w * factor);
    }

    /** {@return the dot product} */
    public int dot(Int4 other) {
        return x * other.x + y * other.y + z * other.z + w * other.w;
    }
}
