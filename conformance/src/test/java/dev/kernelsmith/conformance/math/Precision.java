package dev.kernelsmith.conformance.math;

import dev.kernelsmith.conformance.harness.Device;
import dev.kernelsmith.conformance.harness.Extent;
import dev.kernelsmith.conformance.harness.KernelMethod;
import java.util.Locale;
import java.util.stream.IntStream;

/** A floating-point type. Its values are held in doubles here. */
enum Precision {
    FLOAT(FloatFunctions.class, Float.MIN_NORMAL),
    DOUBLE(DoubleFunctions.class, Double.MIN_NORMAL);

    /** The distance of a wrong sign, NaN or infinity. */
    static final long WRONG = Long.MAX_VALUE;

    private final Class<?> kernels;
    private final double leastNormal;

    Precision(Class<?> kernels, double leastNormal) {
        this.kernels = kernels;
        this.leastNormal = leastNormal;
    }

    KernelMethod kernel(String name) {
        return KernelMethod.of(kernels, name);
    }

    double round(double value) {
        return this == FLOAT ? (float) value : value;
    }

    boolean isSubnormal(double value) {
        return value != 0 && Math.abs(value) < leastNormal;
    }

    double flush(double value) {
        return isSubnormal(value) ? Math.copySign(0, value) : value;
    }

    /** The steps from one value of this type to the other. */
    long ulps(double expected, double actual) {
        if (Double.compare(expected, actual) == 0) {
            return 0;
        }
        if (!Double.isFinite(expected)
                || !Double.isFinite(actual)
                || Math.copySign(1, expected) != Math.copySign(1, actual)) {
            return WRONG;
        }
        return this == FLOAT
                ? Math.abs(Float.floatToIntBits((float) expected) - Float.floatToIntBits((float) actual))
                : Math.abs(Double.doubleToLongBits(expected) - Double.doubleToLongBits(actual));
    }

    /** Runs a kernel whose parameters are {@code x}, perhaps {@code y}, and a result that starts as {@code start}. */
    double[] run(KernelMethod kernel, Device device, double[] x, double[] y, double[] start) {
        Object out = array(start);
        Object[] arguments =
                kernel.arguments().size() == 2 ? new Object[] {array(x), out} : new Object[] {array(x), array(y), out};
        kernel.launchWithArrays(device.gpu(), Extent.of(x.length), arguments);
        return out instanceof float[] floats
                ? IntStream.range(0, x.length).mapToDouble(i -> floats[i]).toArray()
                : (double[]) out;
    }

    private Object array(double[] values) {
        if (this == DOUBLE) {
            return values.clone();
        }
        float[] floats = new float[values.length];
        for (int i = 0; i < values.length; i++) floats[i] = (float) values[i];
        return floats;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
