package dev.kernelsmith.algorithms;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.GpuBuffer;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Some calls on a device like a Mac's. {@code -Dconformance.devices=software-bare} runs all the others there too. */
class EmulatedCallsTest {
    @Test
    void longsAreSortedAndSummed() {
        long[] values = new SplittableRandom(1).longs(1000).toArray();
        try (Gpu gpu = Cases.openWithoutFeatures()) {
            GpuBuffer<long[]> buffer = gpu.upload(values);
            new Longs(gpu).sort(buffer);
            assertThat(buffer.read()).isEqualTo(LongStream.of(values).sorted().toArray());
            assertThat(new Longs(gpu).sum(buffer))
                    .isEqualTo(LongStream.of(values).sum());
        }
    }

    @Test
    @Tag("thorough")
    void aTransformOfDoublesFits32KibOfWorkgroupMemory() {
        int n = 4096;
        double[] pulse = new double[2 * n];
        pulse[2] = 1;
        try (Gpu gpu = Cases.openWithoutFeatures();
                Fft<double[]> fft = Fft.complex(gpu, double[].class, n)) {
            GpuBuffer<double[]> spectrum = gpu.allocate(double[].class, 2 * n);
            fft.forward(gpu.upload(pulse), spectrum);
            double[] found = spectrum.read();
            for (int k = 0; k < n; k++) {
                assertThat(found[2 * k]).isCloseTo(Math.cos(2 * Math.PI * k / n), within(1e-14));
                assertThat(found[2 * k + 1]).isCloseTo(-Math.sin(2 * Math.PI * k / n), within(1e-14));
            }
        }
    }
}
