package dev.kernelsmith.intrinsic;

/** Two floats as one value, for use in kernels and outside them. */
public record Float2(float x, float y) {
    /** {@return the sum, component by component} */
    public Float2 plus(Float2 other) {
        return new Float2(x + other.x, y + other.y);
    }

    /** {@return the difference, component by component} */
    public Float2 minus(Float2 other) {
        return new Float2(x - other.x, y - other.y);
    }

    /** {@return the product, component by component} */
    public Float2 times(Float2 other) {
        return new Float2(x * other.x, y * other.y);
    }

    /** {@return each component multiplied by the factor} */
    public Float2 times(float factor) {
        return new Float2(x * factor, y * factor);
    }

    /** {@return the dot product} */
    public float dot(Float2 other) {
        return x * other.x + y * other.y;
    }

    /** {@return the square root of the dot product with itself} */
    public float length() {
        return (float) Math.sqrt(dot(this));
    }
}
