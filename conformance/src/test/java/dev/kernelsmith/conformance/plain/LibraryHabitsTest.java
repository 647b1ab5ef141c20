package dev.kernelsmith.conformance.plain;

import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.conformance.harness.Device;
import dev.kernelsmith.conformance.harness.Extent;
import dev.kernelsmith.conformance.harness.KernelMethod;
import dev.kernelsmith.conformance.harness.OnEveryDevice;
import dev.kernelsmith.intrinsic.Int2;
import dev.kernelsmith.runtime.KernelFaultException;
import java.math.RoundingMode;

/** What numeric libraries often do: switch on an enum of the JDK, pass null for an option, and call themselves. */
public class LibraryHabitsTest extends BothFrontEndsTable {
    static int half(int x, RoundingMode mode) {
        return switch (mode) {
            case CEILING -> (x + 1) >> 1;
            case DOWN -> x / 2;
            default -> (x >> 1) + mode.compareTo(RoundingMode.FLOOR);
        };
    }

    static int split(int x, int[] rest, Int2 scale) {
        if (rest != null) rest[0] = x % 2;
        return scaled(x / 2, scale);
    }

    static int scaled(int x, Int2 scale) {
        return null == scale ? x : x * scale.x();
    }

    static int mirrored(int x) {
        return x < 0 ? -mirrored(-x) : x / 2;
    }

    static boolean isEven(int n) {
        if (n == 0) return true;
        return isOdd(n - 1);
    }

    static boolean isOdd(int n) {
        return n != 0 && isEven(n - 1);
    }

    static int leaves(int height, int[] calls) {
        calls[0]++;
        return height == 0 ? 1 : leaves(height - 1, calls) + leaves(height - 1, calls);
    }

    @Kernel
    public static void enumOfTheJdk(@GlobalId int i, int[] x, int[] out) {
        out[i] = half(x[i], RoundingMode.values()[i % 8]) * 100 + half(x[i], RoundingMode.CEILING);
    }

    @Kernel
    public static void nullForAnOption(@GlobalId int i, int[] x, int[] out) {
        int[] rest = {5};
        out[i] = split(x[i], null, new Int2(i, 0)) + split(x[i], rest, null) * 3 + rest[0] + Limits.pick(i % 3, null);
    }

    @Kernel(recursionDepth = 1)
    public static void callsItselfOnce(@GlobalId int i, int[] x) {
        x[i] = mirrored(x[i]);
    }

    @Kernel(recursionDepth = 2)
    public static void asDeepAsAllowed(@GlobalId int i, int[] out) {
        int[] calls = new int[1];
        out[i] = leaves(i % 3, calls) * 100 + calls[0] + (isEven(i % 6) ? 1000 : 0);
    }

    @OnEveryDevice
    void aDeeperCallIsAFault(Device device) {
        KernelMethod kernel = KernelMethod.of(Limits.class, "tooDeep");
        kernel.assertMatchesJava(device, Extent.of(6), (Object) new boolean[7]);
        assertThatExceptionOfType(KernelFaultException.class)
                .isThrownBy(() -> kernel.launchWithArrays(device.gpu(), Extent.of(7), new Object[] {new boolean[7]}))
                .withMessageMatching(
                        ".*LibraryHabitsTest.java:\\d+: java.lang.StackOverflowError: .* recursionDepth of 2.*");
    }

    @OnEveryDevice
    void followingNullIsAFault(Device device) {
        KernelMethod kernel = KernelMethod.of(Limits.class, "followsNull");
        kernel.assertMatchesJava(device, Extent.of(3), (Object) new int[4]);
        assertThatExceptionOfType(KernelFaultException.class)
                .isThrownBy(() -> kernel.launchWithArrays(device.gpu(), Extent.of(4), new Object[] {new int[4]}))
                .withMessageContaining("java.lang.NullPointerException");
    }

    static final class Limits {
        @Kernel(recursionDepth = 2)
        static void tooDeep(@GlobalId int i, boolean[] even) {
            even[i] = isEven(i);
        }

        static int pick(int i, int[] extra) {
            return i < 3 ? i : extra[0];
        }

        @Kernel
        static void followsNull(@GlobalId int i, int[] x) {
            x[i] = pick(i, null);
        }
    }
}
