package dev.kernelsmith.algorithms;

import static dev.kernelsmith.algorithms.NumberType.DOUBLES;
import static dev.kernelsmith.algorithms.NumberType.FLOATS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.GpuBuffer;
import dev.kernelsmith.runtime.GpuOptions.Device;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The error of transforms against {@link ExactFourier}, which must keep to the bound in the manual. */
class FftTest {
    record Problem(boolean isReal, int batch, List<Integer> shape) {
        int[] lengths() {
            return shape.stream().mapToInt(length -> length).toArray();
        }

        int points() {
            return shape.stream().reduce(1, (a, b) -> a * b);
        }

        <A> Fft<A> plan(Gpu gpu, NumberType<A> type) {
            return isReal ? Fft.real(gpu, type.type(), lengths()) : Fft.complex(gpu, type.type(), lengths());
        }

        /** They are floats, so that one reference serves both types. */
        double[] signals() {
            return new SplittableRandom(points())
                    .doubles((long) batch * points() * (isReal ? 1 : 2), -1, 1)
                    .map(value -> (float) value)
                    .toArray();
        }

        double bound(NumberType<?> type) {
            return 2 * Math.sqrt(Math.log(2.0 * points()) / Math.log(2)) * type.roundOff();
        }
    }

    static Problem complex(int batch, Integer... shape) {
        return new Problem(false, batch, List.of(shape));
    }

    static Problem real(int batch, Integer... shape) {
        return new Problem(true, batch, List.of(shape));
    }

    /** Tiles have 1,023, 2,046 or 4,096 values. Batches end just before, at and just after the end of a workgroup's lines. */
    static Stream<Problem> problems() {
        List<Problem> all = new ArrayList<>();
        for (int length : new int[] {1, 2, 3, 4, 5, 7, 8, 16, 32, 49, 61, 64, 67, 128, 256, 360, 512, 1000})
            all.add(complex(3, length));
        for (int length : new int[] {1023, 1024, 1025, 1458, 2009, 2046, 2047, 2048, 4095, 4096, 4097, 8192})
            all.add(complex(1, length));
        for (int batch : new int[] {62, 63, 64}) all.add(complex(batch, 6));
        for (int batch : new int[] {15, 16, 17}) all.add(complex(batch, 256));
        for (int length : new int[] {1, 2, 3, 4, 6, 67, 128, 134, 1000, 1001}) all.add(real(3, length));
        all.addAll(List.of(
                real(1, 3 * 3 * 5 * 7 * 7),
                real(1, 3 * 347),
                complex(2, 1, 1),
                complex(2, 9, 1),
                complex(2, 1, 9),
                complex(3, 8, 8),
                complex(1, 2, 300),
                complex(1, 64, 32),
                complex(1, 67, 6),
                complex(1, 1200, 3),
                complex(2, 3, 4, 5),
                real(2, 32, 10),
                real(2, 71, 7),
                real(1, 3, 4, 6)));
        return all.stream();
    }

    static double relativeError(double[] actual, double[] expected) {
        assertThat(actual).hasSameSizeAs(expected);
        double errors = 0;
        double norm = 0;
        for (int i = 0; i < actual.length; i++) {
            errors += (actual[i] - expected[i]) * (actual[i] - expected[i]);
            norm += expected[i] * expected[i];
        }
        return Math.sqrt(errors / norm);
    }

    @ParameterizedTest
    @MethodSource("problems")
    void bothDirectionsKeepToTheBound(Problem problem) {
        double[] signals = problem.signals();
        double[] spectra = ExactFourier.forward(signals, problem.isReal(), problem.lengths());
        for (Gpu gpu : Cases.devices()) {
            for (NumberType<?> type : NumberType.on(gpu)) {
                if (isWorthItsTime(gpu, type, problem)) check(gpu, type, problem, signals, spectra);
            }
        }
    }

    /**
     * Doubles run the source that floats do, so the slow devices take only some. Lavapipe needs seconds for each shader, and
     * all but a single pass would also need those that work in place.
     */
    private static boolean isWorthItsTime(Gpu gpu, NumberType<?> type, Problem problem) {
        boolean isSlow = gpu.info().device() == Device.SOFTWARE || gpu.info().device() == Device.CHECKED;
        return !isSlow
                || type != DOUBLES
                || (!problem.isReal() && problem.shape().size() == 1 && problem.points() <= 1024);
    }

    private static <A> void check(Gpu gpu, NumberType<A> type, Problem problem, double[] signals, double[] spectra) {
        try (Fft<A> fft = problem.plan(gpu, type);
                GpuBuffer<A> givenSignals = type.upload(gpu, signals);
                GpuBuffer<A> givenSpectra = type.upload(gpu, spectra);
                GpuBuffer<A> forward = gpu.allocate(type.type(), problem.batch() * fft.spectrumLength());
                GpuBuffer<A> inverse = gpu.allocate(type.type(), problem.batch() * fft.signalLength())) {
            double[] rounded = type.read(givenSpectra);
            fft.forward(givenSignals, forward);
            fft.inverse(givenSpectra, inverse);
            assertThat(relativeError(type.read(forward), spectra))
                    .as("forward, %s on %s", type, gpu)
                    .isLessThan(problem.bound(type));
            assertThat(relativeError(type.read(inverse), signals))
                    .as("inverse, %s on %s", type, gpu)
                    .isLessThan(problem.bound(type));
            assertThat(type.read(givenSignals)).isEqualTo(signals);
            assertThat(type.read(givenSpectra)).isEqualTo(rounded);
        }
    }

    /** Three passes, and a prime. An impulse's spectrum is known, so these need no slow reference. */
    @ParameterizedTest(autoCloseArguments = false)
    @MethodSource(Cases.DEVICES)
    void longSignalsInPlace(Gpu gpu) {
        if (gpu.info().device() == Device.CHECKED) return;
        for (int length : new int[] {20_011, 29 * 31 * 31 * 3}) {
            double[] signal = new double[2 * length];
            double[] spectrum = new double[2 * length];
            for (int place : new SplittableRandom(length).ints(5, 0, length).toArray()) {
                signal[2 * place]++;
                for (int k = 0; k < length; k++) {
                    double angle = -2 * Math.PI * ((long) place * k % length) / length;
                    spectrum[2 * k] += Math.cos(angle);
                    spectrum[2 * k + 1] += Math.sin(angle);
                }
            }
            try (Fft<float[]> fft = Fft.complex(gpu, float[].class, length);
                    GpuBuffer<float[]> values = FLOATS.upload(gpu, signal)) {
                fft.forward(values, values);
                assertThat(relativeError(FLOATS.read(values), spectrum))
                        .isLessThan(complex(1, length).bound(FLOATS));
            }
        }
    }

    @Test
    void theReferenceGivesKnownSpectra() {
        assertThat(ExactFourier.forward(new double[] {0, 1, 0}, true, 3)).containsExactly(1, 0, -0.5, -Math.sqrt(0.75));
        double[] ramp = IntStream.range(0, 8).asDoubleStream().toArray();
        assertThat(Arrays.stream(ExactFourier.forward(ramp, true, 2, 4))
                        .map(value -> Math.rint(value * 1e9) / 1e9 + 0.0))
                .containsExactly(28.0, 0.0, -4.0, 4.0, -4.0, 0.0, -16.0, 0.0, 0.0, 0.0, 0.0, 0.0);
    }
}
