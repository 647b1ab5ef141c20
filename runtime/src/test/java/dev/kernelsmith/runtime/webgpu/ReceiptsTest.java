package dev.kernelsmith.runtime.webgpu;

import static dev.kernelsmith.runtime.Handwritten.AXPY;
import static dev.kernelsmith.runtime.Handwritten.CHURN;
import static dev.kernelsmith.runtime.Handwritten.COUNT_ROW;
import static dev.kernelsmith.runtime.Handwritten.queue;
import static dev.kernelsmith.runtime.Handwritten.withArrays;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.GpuBuffer;
import dev.kernelsmith.runtime.GpuException;
import dev.kernelsmith.runtime.GpuGraph;
import dev.kernelsmith.runtime.Grid;
import dev.kernelsmith.runtime.TestDevices;
import dev.kernelsmith.runtime.driver.Workaround;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A device that skips work without a word, as Metal does. */
class ReceiptsTest {
    private static final Duration LONG = Duration.ofDays(1);

    private final Spy spy = new Spy();

    /** Runs a test that ends with the device failed. */
    private void onDevice(Duration slice, Consumer<Gpu> test) {
        spy.workarounds = Map.of(Workaround.RECEIPTS, true);
        Gpu gpu = spy.open(TestDevices.webGpu().withTimeSlice(slice));
        test.accept(gpu);
        assertFails(gpu::close, "can only be closed");
    }

    /** Drops one call of a method, counted from 1. */
    private void drop(String method, int which) {
        AtomicInteger calls = new AtomicInteger();
        spy.ignores = name -> name.equals(method) && calls.incrementAndGet() == which;
    }

    private static void assertFails(Runnable work, String... words) {
        assertThatExceptionOfType(GpuException.class).isThrownBy(work::run).withMessageContainingAll(words);
    }

    @Test
    void withoutReceiptsADroppedDispatchGivesStaleData() {
        spy.workarounds = Map.of(Workaround.RECEIPTS, false);
        try (Gpu gpu = spy.open()) {
            int[] y = {1};
            drop("dispatch", 1);
            withArrays(AXPY, gpu, Grid.of(1), 2, new int[] {3}, y);
            assertThat(y).containsExactly(1);
        }
    }

    @Test
    void aDroppedDispatchNamesItsKernelAndEndsTheDevice() {
        onDevice(LONG, gpu -> {
            int[] y = {1};
            withArrays(AXPY, gpu, Grid.of(1), 2, new int[] {3}, y);
            assertThat(y).containsExactly(7);
            drop("dispatch", 1);
            assertFails(
                    () -> withArrays(AXPY, gpu, Grid.of(1), 2, new int[] {3}, y),
                    "did not run kernel",
                    "axpy",
                    "workgroupSize");
            assertFails(() -> gpu.upload(y), "can only be closed");
        });
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 5, 6})
    void soDoesOneOfTheSlicesOfALaunch(int which) {
        onDevice(Duration.ofNanos(1), gpu -> {
            int n = 4 * 1024 * 64;
            GpuBuffer<int[]> out = gpu.allocate(int[].class, n);
            drop("dispatch", which);
            // Every other dispatch ends a pass.
            assertFails(
                    () -> {
                        queue(CHURN, gpu, Grid.of(n), 1, out);
                        out.read();
                    },
                    which % 2 == 1 ? "did not run kernel" : "did not finish",
                    "churn");
        });
    }

    @Test
    void theLaunchesOfAGraphAreCounted() {
        onDevice(LONG, gpu -> {
            GpuBuffer<int[]> counts = gpu.allocate(int[].class, 1);
            GpuGraph graph = gpu.capture(() -> {
                queue(COUNT_ROW, gpu, Grid.of(1), counts);
                queue(COUNT_ROW, gpu, Grid.of(1), counts);
            });
            graph.launch();
            assertThat(counts.read()).containsExactly(2);
            drop("dispatch", 2);
            assertFails(
                    () -> {
                        graph.launch();
                        counts.read();
                    },
                    "countRow");
        });
    }

    @Test
    void anIndirectGridMayBeEmptyButNotDropped() {
        onDevice(LONG, gpu -> {
            GpuBuffer<int[]> counts = gpu.allocate(int[].class, 2);
            GpuBuffer<int[]> extents = gpu.upload(new int[] {0, 2});
            queue(COUNT_ROW, gpu, Grid.indirect(extents, 0, 1), counts);
            queue(COUNT_ROW, gpu, Grid.indirect(extents, 1, 1), counts);
            assertThat(counts.read()).containsExactly(1, 1);
            drop("dispatchIndirect", 1);
            assertFails(
                    () -> {
                        queue(COUNT_ROW, gpu, Grid.indirect(extents, 1, 1), counts);
                        counts.read();
                    },
                    "did not run kernel",
                    "countRow");
        });
    }

    @ParameterizedTest
    @ValueSource(strings = {"submit", "writeBuffer", "copy"})
    void aFailedCommandBufferIsNotTakenForTheOneBefore(String lost) {
        onDevice(LONG, gpu -> {
            GpuBuffer<int[]> counts = gpu.allocate(int[].class, 1);
            assertThat(counts.read()).containsExactly(0);
            spy.ignores = lost::equals;
            assertFails(counts::read, "did not finish");
        });
    }

    @Test
    void copiesMayFailBeforeAPassThatRuns() {
        onDevice(LONG, gpu -> {
            GpuBuffer<int[]> from = gpu.upload(new int[] {5});
            GpuBuffer<int[]> counts = gpu.allocate(int[].class, 1);
            GpuGraph graph = gpu.capture(() -> {
                from.copyTo(counts);
                queue(COUNT_ROW, gpu, Grid.of(1), counts);
            });
            graph.launch();
            assertThat(counts.read()).containsExactly(6);
            long before = spy.calls("dispatch");
            spy.ignores = name -> name.equals("copy") && spy.calls("dispatch") == before;
            assertFails(
                    () -> {
                        graph.launch();
                        counts.read();
                    },
                    "did not finish");
        });
    }
}
