package dev.kernelsmith.runtime.webgpu;

import static dev.kernelsmith.runtime.Handwritten.AXPY;
import static dev.kernelsmith.runtime.Handwritten.iota;
import static dev.kernelsmith.runtime.Handwritten.queue;
import static dev.kernelsmith.runtime.Handwritten.withArrays;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.GpuBuffer;
import dev.kernelsmith.runtime.GpuException;
import dev.kernelsmith.runtime.Grid;
import dev.kernelsmith.runtime.Handwritten;
import dev.kernelsmith.runtime.Profiler;
import dev.kernelsmith.runtime.Waits;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MemoryTest {
    private static final int MEGABYTE = 1 << 20;

    private final Spy spy = new Spy();

    @Test
    void repeatedCallsReuseWhatTheFirstOneMade() {
        try (Gpu gpu = spy.open()) {
            for (int i = 0; i < 200; i++) {
                int[] y = iota(1000);
                withArrays(AXPY, gpu, Grid.of(1000), 1, iota(1000), y);
                assertThat(y[999]).isEqualTo(1998);
            }
            assertThat(spy.calls("createPipeline")).isOne();
            assertThat(spy.calls("createBuffer")).isLessThan(10);
            assertThat(spy.calls("bind")).isLessThan(5);
        }
    }

    @Test
    void launchesWithSlicesReuseTheirScratchMemory() {
        try (Gpu gpu = spy.open()) {
            GpuBuffer<int[]> all = gpu.upload(iota(9));
            for (int i = 0; i < 50; i++) {
                queue(AXPY, gpu, Grid.of(2), 1, all.slice(1, 2), all.slice(5, 2));
            }
            assertThat(all.read(4, 4)).containsExactly(4, 55, 106, 7);
            assertThat(spy.calls("createBuffer")).isLessThan(10);
        }
    }

    @Test
    void allocateAndCloseCyclesLeaveABoundedNumberOfObjectsAndCloseLeavesNone() {
        try (Gpu gpu = spy.open();
                Profiler profiler = gpu.profile()) {
            for (int length = 1; length <= 10_000; length++) {
                try (GpuBuffer<int[]> buffer = gpu.allocate(int[].class, length)) {
                    queue(Handwritten.COUNT_ROW, gpu, Grid.of(1), buffer);
                }
            }
            gpu.upload(iota(1)).read();
            assertThat(profiler.kernels().get(0).launches()).isEqualTo(10_000);
            assertThat(spy.liveObjects()).isLessThan(200);
        }
        assertThat(spy.liveObjects()).isZero();
    }

    @Test
    void runningOutOfMemoryGivesTheSizesAndHarmsNothing() {
        try (Gpu gpu = spy.open()) {
            spy.memoryBytes = 4 * MEGABYTE;
            GpuBuffer<byte[]> earlier = gpu.allocate(byte[].class, 2 * MEGABYTE);
            earlier.fill((byte) 3);
            assertThatThrownBy(() -> gpu.allocate(byte[].class, 3 * MEGABYTE))
                    .isExactlyInstanceOf(GpuException.class)
                    .hasMessageContainingAll("out of memory", "3145728 bytes", "2097152 bytes");
            int[] y = iota(MEGABYTE);
            assertThatThrownBy(() -> withArrays(AXPY, gpu, Grid.of(9), 1, iota(9), y))
                    .hasMessageContaining("out of memory");
            assertThat(earlier.read(2 * MEGABYTE - 1, 1)).containsExactly(3);

            earlier.close();
            assertThat(gpu.allocate(byte[].class, 3 * MEGABYTE).read(0, 1)).containsExactly(0);
        }
    }

    @Test
    void forgottenBuffersAreReclaimedWhenMemoryRunsOut() {
        try (Gpu gpu = spy.open()) {
            spy.memoryBytes = 4 * MEGABYTE;
            for (int i = 0; i < 12; i++) {
                assertThat(gpu.upload(iota(MEGABYTE / 4 + 4 * i)).read(i, 1)).containsExactly(i);
            }
        }
    }

    @Test
    void aForgottenGpuIsClosed() throws InterruptedException {
        assertThat(spy.open().upload(iota(2)).read()).containsExactly(0, 1);
        Waits.eventually(() -> {
            System.gc();
            return spy.liveObjects() == 0;
        });
    }

    @ParameterizedTest
    @ValueSource(ints = {3, 100})
    void arraysBeyondTheDevicesMemoryAreStreamed(int megabytes) {
        try (Gpu gpu = spy.open()) {
            spy.memoryBytes = (long) megabytes * MEGABYTE;
            int length = megabytes * MEGABYTE / 6;
            int[] y = iota(length);
            withArrays(Handwritten.STREAM, gpu, Grid.of(length), y.clone(), y, new int[0]);
            assertThat(IntStream.range(0, length)
                            .filter(i -> y[i] != 3 * i + length)
                            .findFirst())
                    .isEmpty();
        }
    }
}
