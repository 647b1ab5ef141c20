package dev.kernelsmith.conformance.math;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.conformance.harness.Device;
import dev.kernelsmith.conformance.harness.Extent;
import dev.kernelsmith.conformance.harness.KernelMethod;
import dev.kernelsmith.conformance.harness.OnEveryDevice;
import dev.kernelsmith.runtime.Grid;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** With {@code exactFloats}, arithmetic gives the JVM's bits. */
class ExactFloatsTest {
    private static final int COUNT = 20_000;
    private static final int RESULTS = 10;

    @Kernel(exactFloats = true)
    static void floats(@GlobalId int i, float[] x, float[] y, float[] out) {
        float p = x[i];
        float q = y[i];
        int o = i * RESULTS;
        out[o++] = p / q;
        out[o++] = (float) Math.sqrt(p);
        out[o++] = p * q + p;
        out[o++] = p + q - p;
        out[o++] = p + 1e10f - 1e10f;
        out[o++] = p * 3 * 5;
        out[o++] = p / 3;
        out[o++] = p * q - q * p;
        out[o++] = p * 0 + (q - q);
        out[o] = p * 0.1f + q * 0.1f;
    }

    @Kernel(exactFloats = true)
    static void doubles(@GlobalId int i, double[] x, double[] y, double[] out) {
        double p = x[i];
        double q = y[i];
        int o = i * RESULTS;
        out[o++] = p / q;
        out[o++] = Math.sqrt(p);
        out[o++] = p * q + p;
        out[o++] = p + q - p;
        out[o++] = p + 1e20 - 1e20;
        out[o++] = p * 3 * 5;
        out[o++] = p / 3;
        out[o++] = p * q - q * p;
        out[o++] = p * 0 + (q - q);
        out[o] = p * 0.1 + q * 0.1;
    }

    @Kernel(exactFloats = true)
    static void signsOfZero(@GlobalId int i, float[] x, int[] out) {
        out[4 * i] = Float.floatToIntBits(x[i] + 0f);
        out[4 * i + 1] = Float.floatToIntBits(x[i] * 0f);
        out[4 * i + 2] = Float.floatToIntBits(0f - x[i]);
        out[4 * i + 3] = Float.floatToIntBits(-x[i]);
    }

    static float compensatedSum(float[] x, int count) {
        float sum = 0;
        float lost = 0;
        for (int k = 0; k < count; k++) {
            float term = x[k] - lost;
            float next = sum + term;
            lost = next - sum - term;
            sum = next;
        }
        return sum;
    }

    @Kernel(exactFloats = true)
    static void kahan(@GlobalId int i, float[] x, float[] out) {
        out[i] = compensatedSum(x, x.length - i);
    }

    @OnEveryDevice
    void onRandomAndSpecialValues(Device device) {
        double[] x = values(1, 5);
        double[] y = values(2, 1);
        KernelMethod.of(getClass(), "doubles")
                .assertMatchesJava(device, Extent.of(COUNT), x, y, new double[COUNT * RESULTS]);
        KernelMethod.of(getClass(), "floats")
                .assertMatchesJava(device, Extent.of(COUNT), narrow(x), narrow(y), new float[COUNT * RESULTS]);
    }

    @OnEveryDevice
    void zerosKeepTheirSigns(Device device) {
        KernelMethod.of(getClass(), "signsOfZero")
                .assertMatchesJava(device, Extent.of(4), new float[] {0, -0f, 1, -1}, new int[16]);
    }

    @OnEveryDevice
    void kahanSummationKeepsWhatAPlainSumLoses(Device device) {
        float[] x = new float[1001];
        Arrays.fill(x, 1);
        x[0] = 1e8f;
        float[] out = new float[1];
        new ExactFloatsTestGpu(device.gpu()).kahan(Grid.of(1), x, out);
        assertThat(out).containsExactly(1e8f + 1000);
    }

    /** All pairs of five special values, then numbers whose products stay clear of the subnormals. */
    private static double[] values(long seed, int stride) {
        double[] special = {0, -1, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, Double.NaN};
        SplittableRandom random = new SplittableRandom(seed);
        return IntStream.range(0, COUNT)
                .mapToDouble(i -> i < 25
                        ? special[i / stride % 5]
                        : Math.scalb(random.nextDouble(-1, 1), random.nextInt(-20, 20)))
                .toArray();
    }

    private static float[] narrow(double[] values) {
        float[] floats = new float[values.length];
        for (int i = 0; i < values.length; i++) floats[i] = (float) values[i];
        return floats;
    }
}
