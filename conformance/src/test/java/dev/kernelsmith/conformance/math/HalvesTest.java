package dev.kernelsmith.conformance.math;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.conformance.harness.BothFrontEnds;
import dev.kernelsmith.conformance.harness.Classes;
import dev.kernelsmith.conformance.harness.Device;
import dev.kernelsmith.conformance.harness.Extent;
import dev.kernelsmith.conformance.harness.Javac;
import dev.kernelsmith.conformance.harness.KernelMethod;
import dev.kernelsmith.conformance.harness.OnEveryDevice;
import dev.kernelsmith.conformance.harness.Values;
import dev.kernelsmith.intrinsic.BFloat16;
import dev.kernelsmith.intrinsic.Half;
import java.util.List;
import org.junit.jupiter.api.AfterAll;

/** The conversions of 16-bit floats, against the definitions of their formats. */
public class HalvesTest {
    private static final int ALL = 1 << 16;
    private static final int SIGN = 0x8000;
    private static final Format HALF = new Format(10, 15);
    private static final Format BFLOAT = new Format(7, 127);
    private static final BothFrontEnds KERNELS = new BothFrontEnds(HalvesTest.class);

    @AfterAll
    static void deleteClasses() {
        KERNELS.close();
    }

    private record Format(int fractionBits, int bias) {
        int infinity() {
            return (2 * bias + 1) << fractionBits;
        }

        /** The value of a positive number, where the bits of infinity stand for the next power of two. */
        double unbounded(int bits) {
            int exponent = bits >> fractionBits;
            int fraction = bits & ((1 << fractionBits) - 1);
            double steps = exponent == 0 ? fraction : fraction + (1 << fractionBits);
            return Math.scalb(steps, Math.max(exponent, 1) - bias - fractionBits);
        }

        float value(int bits) {
            int magnitude = bits & (SIGN - 1);
            if (magnitude > infinity()) return Float.NaN;
            float value = magnitude == infinity() ? Float.POSITIVE_INFINITY : (float) unbounded(magnitude);
            return (bits & SIGN) == 0 ? value : -value;
        }
    }

    @Kernel
    public static void widenHalves(@GlobalId int i, short[] x, float[] out) {
        out[i] = Half.toFloat(x[i]);
    }

    @Kernel
    public static void widenBFloats(@GlobalId int i, short[] x, float[] out) {
        out[i] = BFloat16.toFloat(x[i]);
    }

    @OnEveryDevice
    void everyNumberWidensExactly(Device device) {
        assertWidens(device, KERNELS.of("widenHalves", device), HALF);
        assertWidens(device, KERNELS.of("widenBFloats", device), BFLOAT);
    }

    private static void assertWidens(Device device, List<KernelMethod> kernels, Format format) {
        short[] x = new short[ALL];
        float[] expected = new float[ALL];
        for (int bits = 0; bits < ALL; bits++) {
            x[bits] = (short) bits;
            expected[bits] = format.value(bits);
        }
        for (KernelMethod kernel : kernels) {
            float[] out = new float[ALL];
            kernel.launchWithArrays(device.gpu(), Extent.of(ALL), new Object[] {x, out});
            assertThat(Values.difference(new Object[] {expected}, new Object[] {out}))
                    .as(kernel.name())
                    .isEmpty();
        }
    }

    @Kernel
    public static void narrowToHalves(@GlobalId int i, float[] x, int[] out) {
        out[i] = Half.fromFloat(x[i]);
    }

    @Kernel
    public static void narrowToBFloats(@GlobalId int i, float[] x, int[] out) {
        out[i] = BFloat16.fromFloat(x[i]);
    }

    @OnEveryDevice
    void everyNumberIsKeptAndEveryTieGoesToEven(Device device) {
        assertNarrows(device, KERNELS.of("narrowToHalves", device), HALF);
        assertNarrows(device, KERNELS.of("narrowToBFloats", device), BFLOAT);
    }

    private static void assertNarrows(Device device, List<KernelMethod> kernels, Format format) {
        int infinity = format.infinity();
        float[] x = new float[8 * infinity];
        int[] expected = new int[x.length];
        for (int bits = 0, at = 0; bits < infinity; bits++) {
            float tie = (float) ((format.unbounded(bits) + format.unbounded(bits + 1)) / 2);
            float[] values = {format.value(bits), Math.nextDown(tie), tie, Math.nextUp(tie)};
            int[] nearest = {bits, bits, bits + (bits & 1), bits + 1};
            for (int k = 0; k < 8; k++, at++) {
                x[at] = k < 4 ? values[k] : -values[k - 4];
                expected[at] = (short) (k < 4 ? nearest[k] : nearest[k - 4] | SIGN);
            }
        }
        for (KernelMethod kernel : kernels) {
            assertThat(Values.difference(new Object[] {expected}, new Object[] {narrowed(device, kernel, x)}))
                    .as(kernel.name())
                    .isEmpty();
            assertThat(narrowed(device, kernel, Float.MAX_VALUE, Float.NEGATIVE_INFINITY, -Float.MIN_VALUE))
                    .containsExactly(infinity, (short) (infinity | SIGN), (short) SIGN);
            for (int nan :
                    narrowed(device, kernel, Float.NaN, Float.intBitsToFloat(0x7F800001), Float.intBitsToFloat(-1)))
                assertThat(format.value(nan)).isNaN();
        }
    }

    private static int[] narrowed(Device device, KernelMethod kernel, float... x) {
        int[] out = new int[x.length];
        kernel.launchWithArrays(device.gpu(), Extent.of(x.length), new Object[] {x, out});
        return out;
    }

    @OnEveryDevice
    void theJdksMethodsDoTheSame(Device device) {
        assumeTrue(Runtime.version().feature() >= 20, "This JDK lacks them");
        String library = """
                public class Library {
                    public static float widen(short x) { return Float.float16ToFloat(x); }
                    public static short narrow(float x) { return Float.floatToFloat16(x); }
                }""";
        String user = """
                import dev.kernelsmith.annotation.*;
                public class User {
                    @Kernel static void widen(@GlobalId int i, short[] x, float[] y) { y[i] = Float.float16ToFloat(x[i]); }
                    @Kernel static void narrow(@GlobalId int i, float[] x, int[] y) { y[i] = Float.floatToFloat16(x[i]); }
                    @Kernel static void widenThere(@GlobalId int i, short[] x, float[] y) { y[i] = Library.widen(x[i]); }
                    @Kernel static void narrowThere(@GlobalId int i, float[] x, int[] y) { y[i] = Library.narrow(x[i]); }
                }""";
        try (Classes classes = Classes.temporary()) {
            assertThat(Javac.compile(classes.path(), List.of("-proc:none"), List.of(Javac.source("Library", library))))
                    .isEmpty();
            assertThat(Javac.compile(classes.path(), List.of(), List.of(Javac.source("User", user))))
                    .isEmpty();
            assertWidens(device, List.of(classes.kernel("User", "widen"), classes.kernel("User", "widenThere")), HALF);
            assertNarrows(
                    device, List.of(classes.kernel("User", "narrow"), classes.kernel("User", "narrowThere")), HALF);
        }
    }

    @Kernel
    public static void amidArithmetic(@GlobalId int i, short[] x, short[] y, float[] out) {
        float a = Half.toFloat(x[i]);
        float rounded = Half.toFloat(Half.fromFloat(a * 1.7f));
        out[4 * i] = rounded - a;
        out[4 * i + 1] = BFloat16.toFloat(BFloat16.fromFloat(a / 4)) + Half.toFloat((short) 0x8001);
        out[4 * i + 2] = (a <= 70_000f ? 1 : 0) + (a == a ? 2 : 0) + Half.fromFloat(0.1f) + BFloat16.fromFloat(-0.1f);
        out[4 * i + 3] = Half.toFloat((short) (i * 40_503));
        if (!Float.isNaN(a)) y[i] = Half.fromFloat(a + Half.toFloat(y[i]));
    }

    @OnEveryDevice
    void noRoundingIsFoldedAway(Device device) {
        int size = 2048;
        short[] x = new short[size];
        short[] y = new short[size];
        for (int i = 0; i < size; i++) {
            x[i] = (short) (32 * i + i % 3);
            y[i] = (short) (i * 13);
        }
        for (KernelMethod kernel : KERNELS.of("amidArithmetic", device))
            kernel.assertMatchesJava(device, Extent.of(size), x, y, new float[4 * size]);
    }
}
