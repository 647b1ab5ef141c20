package dev.kernelsmith.algorithms;

import static dev.kernelsmith.algorithms.FftTest.complex;
import static dev.kernelsmith.algorithms.FftTest.real;
import static dev.kernelsmith.algorithms.FftTest.relativeError;
import static dev.kernelsmith.algorithms.NumberType.FLOATS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.kernelsmith.algorithms.FftTest.Problem;
import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.GpuBuffer;
import dev.kernelsmith.runtime.GpuGraph;
import dev.kernelsmith.runtime.GpuOptions;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Transforms on slices, in graphs and on lesser devices, and the calls that are refused. */
class FftCallsTest {
    private static final GpuOptions JVM = GpuOptions.defaults().withDevice(GpuOptions.Device.JVM);

    private static void assertSpectra(Problem problem, double[] signals, double[] spectra) {
        assertThat(relativeError(spectra, ExactFourier.forward(signals, problem.isReal(), problem.lengths())))
                .as("%s", problem)
                .isLessThan(problem.bound(FLOATS));
    }

    @ParameterizedTest(autoCloseArguments = false)
    @MethodSource(Cases.DEVICES)
    void slicesMayLieAnywhereAndOverlap(Gpu gpu) {
        for (Problem problem : List.of(complex(2, 64), complex(1, 67), real(2, 4, 10))) {
            double[] signals = problem.signals();
            for (int start : new int[] {3, 10, 4 + signals.length}) {
                double[] before = new double[400 + signals.length];
                Arrays.fill(before, 7);
                System.arraycopy(signals, 0, before, 3, signals.length);
                try (Fft<float[]> fft = problem.plan(gpu, FLOATS);
                        GpuBuffer<float[]> all = FLOATS.upload(gpu, before)) {
                    int length = problem.batch() * fft.spectrumLength();
                    fft.forward(all.slice(3, signals.length), all.slice(start, length));

                    double[] after = FLOATS.read(all);
                    assertSpectra(problem, signals, Arrays.copyOfRange(after, start, start + length));
                    System.arraycopy(before, start, after, start, length);
                    assertThat(after).isEqualTo(before);
                }
            }
        }
    }

    @ParameterizedTest(autoCloseArguments = false)
    @MethodSource(Cases.DEVICES)
    void aGraphTransformsThePresentValues(Gpu gpu) {
        Problem problem = real(1, 67, 6);
        try (Fft<float[]> fft = problem.plan(gpu, FLOATS);
                GpuBuffer<float[]> signal = gpu.allocate(float[].class, fft.signalLength());
                GpuBuffer<float[]> spectrum = gpu.allocate(float[].class, fft.spectrumLength());
                GpuBuffer<float[]> again = gpu.allocate(float[].class, fft.signalLength());
                GpuGraph graph = gpu.capture(() -> {
                    fft.forward(signal, spectrum);
                    fft.inverse(spectrum, again);
                })) {
            for (int seed = 0; seed < 3; seed++) {
                signal.write(Cases.wholeFloats(signal.length(), seed));
                graph.launch();
                assertSpectra(problem, FLOATS.read(signal), FLOATS.read(spectrum));
                assertThat(relativeError(FLOATS.read(again), FLOATS.read(signal)))
                        .isLessThan(2 * problem.bound(FLOATS));
            }
        }
    }

    @ParameterizedTest(autoCloseArguments = false)
    @MethodSource(Cases.DEVICES)
    void aNaNStaysInItsOwnSignal(Gpu gpu) {
        for (int length : new int[] {6, 32, 67}) {
            float[] values = new float[3 * 2 * length];
            Arrays.fill(values, 2 * length, 4 * length, Float.NaN);
            try (Fft<float[]> fft = Fft.complex(gpu, float[].class, length);
                    GpuBuffer<float[]> data = gpu.upload(values)) {
                fft.forward(data, data);
                float[] spectra = data.read();
                assertThat(Cases.floats(spectra.length, i -> Math.abs(spectra[i])))
                        .isEqualTo(values);
            }
        }
    }

    @ParameterizedTest(autoCloseArguments = false)
    @MethodSource(Cases.DEVICES)
    void aRealInverseIgnoresThePartsThatMustBeZero(Gpu gpu) {
        try (Fft<float[]> even = Fft.real(gpu, float[].class, 2);
                Fft<float[]> odd = Fft.real(gpu, float[].class, 3);
                GpuBuffer<float[]> spectra = gpu.upload(new float[] {6, Float.NaN, 2, Float.NaN, 0, 1e30f, 0, 0});
                GpuBuffer<float[]> signals = gpu.upload(new float[] {9, 9, 9, 9, 9})) {
            even.inverse(spectra.slice(0, 4), signals.slice(0, 2));
            odd.inverse(spectra.slice(4, 4), signals.slice(2, 3));
            assertThat(relativeError(FLOATS.read(signals), new double[] {4, 2, 0, 0, 0}))
                    .isZero();
        }
    }

    @Test
    void floatsNeedNoFeatureAndABatchGoesThroughSmallScratchInParts() {
        try (Gpu gpu = Gpu.open(JVM.withoutFeatures("f64", "i64", "subgroups").withMaxBufferBytes(16_384))) {
            for (Problem problem : List.of(complex(27, 67), real(23, 71), real(9, 128))) {
                try (Fft<float[]> fft = problem.plan(gpu, FLOATS);
                        GpuBuffer<float[]> signals = FLOATS.upload(gpu, problem.signals());
                        GpuBuffer<float[]> spectra =
                                gpu.allocate(float[].class, problem.batch() * fft.spectrumLength())) {
                    fft.forward(signals, spectra);
                    assertSpectra(problem, problem.signals(), FLOATS.read(spectra));
                }
            }
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> Fft.complex(gpu, float[].class, 1031))
                    .withMessageContaining("prime factor above 61")
                    .withMessageContaining("limit of 2048 complex values");
        }
    }

    @ParameterizedTest(autoCloseArguments = false)
    @MethodSource(Cases.DEVICES)
    void noSignalsAreFineAndOtherLengthsAreRefused(Gpu gpu) {
        Fft<float[]> fft = Fft.real(gpu, float[].class, 4);
        try (GpuBuffer<float[]> all = gpu.upload(Cases.wholeFloats(20, 1))) {
            fft.forward(all.slice(0, 0), all.slice(5, 0));
            fft.inverse(all.slice(0, 0), all.slice(5, 0));
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> fft.forward(all.slice(0, 6), all.slice(6, 6)))
                    .withMessage("signals must have a multiple of 4 elements, not 6");
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> fft.inverse(all.slice(0, 12), all.slice(12, 4)))
                    .withMessage("signals must have length 8, not 4");
            fft.close();
            assertThatIllegalStateException()
                    .isThrownBy(() -> fft.forward(all.slice(0, 4), all.slice(4, 6)))
                    .withMessage("This Fft is closed");
            assertThat(all.read()).isEqualTo(Cases.wholeFloats(20, 1));
        }
    }

    @Test
    void badShapesAndTypesAreRefused() {
        Gpu gpu = Cases.devices().get(0);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Fft.complex(gpu, float[].class, 4, 0))
                .withMessage("shape must be one or more positive lengths, not [4, 0]");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Fft.real(gpu, float[].class))
                .withMessage("shape must be one or more positive lengths, not []");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Fft.complex(gpu, float[].class, 65_536, 65_536))
                .withMessageContaining("may have 536870912 points");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Fft.complex(gpu, int[].class, 4))
                .withMessage("type must be float[].class or double[].class, not int[]");
    }
}
