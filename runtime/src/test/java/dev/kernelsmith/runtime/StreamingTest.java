package dev.kernelsmith.runtime;

import static dev.kernelsmith.runtime.Handwritten.AXPY;
import static dev.kernelsmith.runtime.Handwritten.iota;
import static dev.kernelsmith.runtime.Handwritten.withArrays;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Arrays that are larger than the device's largest buffer. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class StreamingTest {
    private final Gpu gpu = Gpu.open(TestDevices.webGpu().withMaxBufferBytes(1000));

    @AfterAll
    void close() {
        gpu.close();
    }

    @ParameterizedTest
    @CsvSource({"251,251", "384,384", "385,385", "10007,10007", "10007,5001", "10007,1"})
    void streamsOwnIndexArraysAndKeepsTheOthersOnTheDevice(int length, int extent) {
        int[] y = iota(length + 3);
        int[] bins = {100, 0, 0};
        withArrays(Handwritten.STREAM, gpu, Grid.of(extent), iota(length), y, bins);
        assertThat(y)
                .isEqualTo(IntStream.range(0, length + 3)
                        .map(i -> i < extent ? 3 * i + length : i)
                        .toArray());
        assertThat(bins).containsExactly(100 + (extent + 2) / 3, (extent + 1) / 3, extent / 3);
    }

    @Test
    void aFaultInTheLastWindowLeavesEveryArrayUnchanged() {
        int[] y = iota(5001);
        int[] bins = new int[3];
        assertThatThrownBy(() -> withArrays(Handwritten.STREAM, gpu, Grid.of(5001), iota(5000), y, bins))
                .hasMessageEndingWith("index 5000 is out of bounds for x of length 5000");
        assertThat(y).isEqualTo(iota(5001));
        assertThat(bins).containsOnly(0);
    }

    @Test
    void anEarlyFaultLeavesTheGpuWorking() {
        assertThatThrownBy(() -> withArrays(Handwritten.STREAM, gpu, Grid.of(5000), iota(1), iota(5000), new int[3]))
                .isInstanceOf(KernelFaultException.class);
        streamsOwnIndexArraysAndKeepsTheOthersOnTheDevice(600, 600);
    }

    @Test
    void refusesWhatItCannotStreamWithTheSizeAndTheLimit() {
        int[] large = iota(300);
        assertThatThrownBy(() -> withArrays(Handwritten.STREAM, gpu, Grid.of(1), iota(1), iota(1), large))
                .isExactlyInstanceOf(GpuException.class)
                .hasMessageContainingAll("Argument bins", "1200 bytes", "has 1000", "@GlobalId");
        assertThatThrownBy(() -> withArrays(Handwritten.STREAM, gpu, Grid.of(1), large, large, new int[3]))
                .hasMessageContainingAll("1200 bytes", "passed twice");
        assertThatThrownBy(() -> withArrays(AXPY, gpu, Grid.of(1), 1, large, iota(1)))
                .hasMessageContaining("Argument x");
        assertThatThrownBy(() -> gpu.upload(large)).hasMessageContainingAll("int[300] needs 1200 bytes", "has 1000");
    }

    @Test
    void streamsPastTheDevicesOwnLimit() {
        try (Gpu unlimited = TestDevices.open()) {
            // That is 3 GiB on a GPU, and 192 MiB on lavapipe.
            int length = (int) (unlimited.info().maxBufferBytes() * 3 / 2 / Integer.BYTES);
            int[] y = new int[length];
            Arrays.setAll(y, i -> i);
            withArrays(Handwritten.STREAM, unlimited, Grid.of(length), y.clone(), y, new int[0]);
            assertThat(IntStream.range(0, length)
                            .filter(i -> y[i] != 3 * i + length)
                            .findFirst())
                    .isEmpty();
        }
    }
}
