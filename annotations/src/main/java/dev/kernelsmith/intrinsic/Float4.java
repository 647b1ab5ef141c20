package dev.kernelsmith.intrinsic;

/** Four floats as one value, for use in kernels and outside them. */
public record Float4(float x, float y, float z, float w) {
    /** {@return the elements at {@code index} to {@code index + 3}} Each is checked and padded as a plain read is. */
    public static Float4 load(float[] array, int index) {
        return new Float4(array[index], array[index + 1], array[index + 2], array[index + 3]);
    }

    /** Stores the components at {@code index} to {@code index + 3}. The overshoot guard treats this as a store. */
    public void store(float[] array, int index) {
        array[index] = x;
        array[index + 1] = y;
        array[index + 2] = z;
        array[index + 3] = w;
    }

    /** {@return the sum, component by component} */
    public Float4 plus(Float4 other) {
        return new Float4(x + other.x, y + other.y, z + other.z, w + other.w);
    }

    /** {@return the difference, component by component} */
    public Float4 minus(Float4 other) {
        return new Float4(x - other.x, y - other.y, z - other.z, w - other.w);
    }

    /** {@return the product, component by component} */
    public Float4 times(Float4 other) {
        return new Float4(x * other.x, y * other.y, z * other.z, w * other.w);
    }

    /** {@return each component multiplied by the factor} */
    public Float4 times(float factor) {
        return new Float4(x * factor, y * factor, z * factor, w * factor);
    }

    /** {@return the dot product} */
    public float dot(Float4 other) {
        return x * other.x + y * other.y + z * other.z + w * other.w;
    }

    /** {@return the square root of the dot product with itself} */
    public float length() {
        return (float) Math.sqrt(dot(this));
    }
}
