package dev.kernelsmith.conformance.launch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.conformance.harness.Device;
import dev.kernelsmith.conformance.harness.Extent;
import dev.kernelsmith.conformance.harness.KernelMethod;
import dev.kernelsmith.conformance.harness.OnTranslatedCode;
import dev.kernelsmith.runtime.KernelFaultException;
import dev.kernelsmith.runtime.Profiler;
import java.util.Random;
import java.util.function.LongFunction;
import java.util.stream.LongStream;

/** A proved launch divides by a scalar or a length through a factor from the host. */
class LaunchDivisorsTest {
    private static final long[] SIZES = {
        1,
        2,
        3,
        7,
        641,
        1 << 16,
        1_000_000_007,
        (1 << 30) + 1,
        Integer.MAX_VALUE,
        1L << 31,
        (1L << 32) + 1,
        1L << 62,
        Long.MAX_VALUE,
        Long.MIN_VALUE
    };

    /** Without checks, the proof does not ask for a positive divisor. */
    @Kernel(boundsChecks = false)
    static void anyInt(@GlobalId int i, int d, long[] x, long[] out) {
        out[4 * i] = (int) x[i] / d;
        out[4 * i + 1] = (int) x[i] % d;
        out[4 * i + 2] = x[i] / d;
        out[4 * i + 3] = x[i] % d + (i + x.length) / x.length + (i + 2 * x.length) % x.length;
    }

    @Kernel
    static void positiveInt(@GlobalId int i, int d, long[] x, long[] out) {
        out[4 * i] = (int) x[i] / d + i % d;
        out[4 * i + 1] = Math.floorMod((int) x[i], d) + i / d;
        out[4 * i + 2] = Integer.divideUnsigned((int) x[i], d);
        out[4 * i + 3] = x[i] % d + (int) x[i] % x.length;
    }

    @Kernel
    static void anyLong(@GlobalId int i, long d, long[] x, long[] out) {
        out[4 * i] = x[i] / d;
        out[4 * i + 1] = x[i] % d + x[i] / d % d + x[i] / d / d % d;
        out[4 * i + 2] = Long.divideUnsigned(x[i], d);
        out[4 * i + 3] = Long.remainderUnsigned(x[i], d);
    }

    @OnTranslatedCode
    void intsOfEitherSign(Device device) {
        assertMatches(device, "anyInt", divisors().filter(d -> d == (int) d), d -> (int) d);
    }

    @OnTranslatedCode
    void idsLengthsAndTheLibrary(Device device) {
        assertMatches(device, "positiveInt", divisors().filter(d -> d > 0 && d < Integer.MAX_VALUE), d -> (int) d);
    }

    @OnTranslatedCode
    void longs(Device device) {
        assertMatches(device, "anyLong", divisors(), d -> d);
        assertThatExceptionOfType(KernelFaultException.class)
                .isThrownBy(() -> KernelMethod.of(getClass(), "anyLong")
                        .launchWithArrays(device.gpu(), Extent.of(1), new Object[] {0L, new long[1], new long[4]}))
                .withMessageContaining("zero");
    }

    private static LongStream divisors() {
        return LongStream.of(SIZES).flatMap(size -> LongStream.of(size, -size));
    }

    private void assertMatches(Device device, String kernel, LongStream divisors, LongFunction<Object> boxed) {
        try (Profiler profiler = device.gpu().profile()) {
            divisors.forEach(d -> {
                long[] x = dividends(d);
                KernelMethod.of(getClass(), kernel)
                        .assertMatchesJava(device, Extent.of(x.length), boxed.apply(d), x, new long[4 * x.length]);
            });
            Profiler.KernelTime time = profiler.kernels().get(0);
            // An emulated kernel has no proved variant.
            assertThat(time.provedLaunches() + time.emulatedLaunches()).isEqualTo(time.launches());
        }
    }

    /** A factor that is a little off shows first next to the largest multiples. */
    private static long[] dividends(long d) {
        LongStream multiples = LongStream.of(
                0,
                d,
                Integer.MAX_VALUE / d * d,
                0xFFFFFFFFL / d * d,
                Long.MAX_VALUE / d * d,
                Long.divideUnsigned(-1, d) * d);
        return LongStream.concat(
                        LongStream.concat(multiples, LongStream.of(SIZES))
                                .flatMap(x -> LongStream.of(x - 1, x, x + 1, 1 - x, -x, -x - 1)),
                        new Random(d).longs(20))
                .toArray();
    }
}
