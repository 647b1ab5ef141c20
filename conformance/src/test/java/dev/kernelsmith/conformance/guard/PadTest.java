package dev.kernelsmith.conformance.guard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.annotation.Pad;
import dev.kernelsmith.conformance.harness.Device;
import dev.kernelsmith.conformance.harness.Extent;
import dev.kernelsmith.conformance.harness.KernelMethod;
import dev.kernelsmith.conformance.harness.OnEveryDevice;
import dev.kernelsmith.runtime.Grid;
import dev.kernelsmith.runtime.KernelFaultException;
import java.util.Arrays;
import java.util.stream.IntStream;

/** {@code @Pad} in kernels that do not cooperate. */
class PadTest {
    @Kernel
    static void everyType(
            @GlobalId int i,
            @Pad(2) boolean[] flags,
            @Pad(200) byte[] bytes,
            @Pad(-1.9) short[] shorts,
            @Pad(-1) char[] chars,
            @Pad(1e10) int[] ints,
            @Pad(Long.MIN_VALUE) long[] longs,
            double[] out) {
        int at = i - 1;
        out[6 * i] = flags[at] ? 1 : 0;
        out[6 * i + 1] = bytes[at];
        out[6 * i + 2] = shorts[at];
        out[6 * i + 3] = chars[at];
        out[6 * i + 4] = ints[at];
        out[6 * i + 5] = longs[at];
    }

    @OnEveryDevice
    void theValueIsConvertedAsByACast(Device device) {
        double[] out = new double[18];
        new PadTestGpu(device.gpu())
                .everyType(
                        Grid.of(3),
                        new boolean[1],
                        new byte[1],
                        new short[1],
                        new char[1],
                        new int[1],
                        new long[1],
                        out);
        double[] padding = {1, -56, -1, 65535, Integer.MAX_VALUE, Long.MIN_VALUE};
        assertThat(out)
                .isEqualTo(IntStream.range(0, 18)
                        .mapToDouble(n -> n / 6 == 1 ? 0 : padding[n % 6])
                        .toArray());
    }

    @Kernel
    static void reals(
            @GlobalId int i,
            @Pad(Float.NEGATIVE_INFINITY) float[] low,
            @Pad(Double.NaN) float[] none,
            @Pad(0.1) double[] tenth,
            double[] out) {
        out[3 * i] = low[i];
        out[3 * i + 1] = none[i];
        out[3 * i + 2] = tenth[i];
    }

    @OnEveryDevice
    void anEmptyArrayIsAllPadding(Device device) {
        double[] out = new double[3];
        new PadTestGpu(device.gpu()).reals(Grid.of(1), new float[0], new float[0], new double[0], out);
        assertThat(Arrays.stream(out).boxed()).containsExactly(Double.NEGATIVE_INFINITY, Double.NaN, 0.1);
    }

    static int at(int[] values, int index) {
        return values[index];
    }

    @Kernel
    static void gather(@GlobalId int i, int[] indices, @Pad(-1) int[] padded, int[] plain, int[] out) {
        int[] same = padded;
        out[i] = at(same, indices[i]) * 100 + at(plain, i) + padded.length * 10;
    }

    @OnEveryDevice
    void paddingFollowsTheParameterIntoHelpers(Device device) {
        PadTestGpu kernels = new PadTestGpu(device.gpu());
        int[] indices = {Integer.MIN_VALUE, -1, 0, 1, 2, 1 << 30, Integer.MAX_VALUE};
        int[] x = {3, 4};
        int[] out = new int[7];
        kernels.gather(Grid.of(7), indices, x, new int[7], out);
        assertThat(out).containsExactly(-80, -80, 320, 420, -80, -80, -80);
        assertThatExceptionOfType(KernelFaultException.class)
                .isThrownBy(() -> kernels.gather(Grid.of(3), indices, x, x, out))
                .withMessageContaining("index 2 is out of bounds for plain");
    }

    @Kernel
    static void increment(@GlobalId int i, @Pad(0) int[] x) {
        x[i]++;
    }

    @OnEveryDevice
    void aStoreOutsideIsStillAFault(Device device) {
        KernelMethod.of(PadTest.class, "increment").assertFaultsLikeJava(device, "index 3 ", Extent.of(4), new int[3]);
    }

    @Kernel
    static void measureRows(@GlobalId int i, @Pad(100) int[][][] box, int[] out) {
        out[0] = box[i + 9].length;
        out[1] = box[i + 9][9].length;
        out[2] = box[0][i - 1].length;
        int sum = 0;
        for (int[] row : box[i - 1]) {
            for (int value : row) sum += value;
        }
        out[i + 3] = sum;
    }

    @OnEveryDevice
    void aRowOutsideIsAsLongAsTheOthersAndFullOfTheValue(Device device) {
        int[] out = new int[4];
        new PadTestGpu(device.gpu()).measureRows(Grid.of(1), new int[2][3][4], out);
        assertThat(out).containsExactly(3, 4, 4, 3 * 4 * 100);
    }
}
