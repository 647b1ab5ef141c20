package dev.kernelsmith.intrinsic;

/** Three floats as one value, for use in kernels and outside them. */
public record Float3(float x, float y, float z) {
    /** {@return the sum, component by component} */
    public Float3 plus(Float3 other) {
        return new Float3(x + other.x, y + other.y, z + other.z);
    }

    /** {@return the difference, component by component} */
    public Float3 minus(Float3 other) {
        return new Float3(x - other.x, y - other.y, z - other.z);
    }

    /** {@return the product, component by component} */
    public Float3 times(Float3 other) {
        return new Float3(x * other.x, y * other.y, z * other.z);
    }

    /** {@return each component multiplied by the factor} */
    public Float3 times(float factor) {
        return new Float3(x * factor, y * factor, z * factor);
    }

    /** {@return the dot product} */
    public float dot(Float3 other) {
        return x * other.x + y * other.y + z * other.z;
    }

    /** {@return the cross product} */
    public Float3 cross(Float3 other) {
        return new Float3(y * other.z - z * other.y, z * other.x - x * other.z, x * other.y - y * other.x);
    }

    /** {@return the square root of the dot product with itself} */
    public float length() {
        return (float) Math.sqrt(dot(this));
    }
}
