package dev.kernelsmith.runtime;

import static dev.kernelsmith.runtime.Handwritten.AXPY;
import static dev.kernelsmith.runtime.Handwritten.iota;
import static dev.kernelsmith.runtime.Handwritten.queue;
import static dev.kernelsmith.runtime.Handwritten.withArrays;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Whom a fault reaches, and what it spoils. */
class FaultDeliveryTest {
    @OnEachDevice
    void aFaultSpoilsWhatIsMadeFromItsOutputsUntilTheyAreWhollyRewritten(Gpu gpu) {
        GpuBuffer<int[]> input = gpu.upload(iota(4));
        GpuBuffer<int[]> spoiled = gpu.allocate(int[].class, 4);
        GpuBuffer<int[]> computed = gpu.allocate(int[].class, 4);
        GpuBuffer<int[]> copied = gpu.allocate(int[].class, 4);
        queue(AXPY, gpu, Grid.of(5), 1, input, spoiled);
        queue(AXPY, gpu, Grid.of(4), 1, spoiled, computed);
        computed.copyTo(0, copied, 0, 1);

        assertThat(input.read()).isEqualTo(iota(4));
        for (GpuBuffer<int[]> buffer : List.of(spoiled, computed, copied)) {
            assertThatThrownBy(buffer::read)
                    .isInstanceOf(KernelFaultException.class)
                    .hasMessageContainingAll("index 4", "spoiled");
        }
        spoiled.write(0, iota(3), 0, 3);
        queue(Handwritten.CHURN, gpu, Grid.of(3), 0, computed);
        assertThatThrownBy(spoiled::read).isInstanceOf(KernelFaultException.class);
        assertThatThrownBy(computed::read).isInstanceOf(KernelFaultException.class);

        spoiled.write(iota(4));
        queue(Handwritten.CHURN, gpu, Grid.of(4), 0, computed);
        input.copyTo(copied);
        assertThat(List.of(spoiled.read(), computed.read(), copied.read())).containsOnly(iota(4));
    }

    @OnEachDevice
    void finishThrowsTheCallersUnreportedFaultsOnce(Gpu gpu) {
        for (int length = 1; length <= 3; length++) {
            fault(gpu, length);
        }
        assertThatThrownBy(gpu::finish)
                .hasMessageContaining("index 1 ")
                .satisfies(e -> assertThat(e.getSuppressed()).hasSize(2));
        assertThat(gpu.poll()).isTrue();
    }

    @OnEachDevice
    void aCallWithArraysThrowsItsOwnFaultAndNoOther(Gpu gpu) {
        fault(gpu, 7);
        int[] y = {1};
        withArrays(AXPY, gpu, Grid.of(1), 1, y, y);
        assertThat(y).containsExactly(2);
        assertThatThrownBy(() -> withArrays(AXPY, gpu, Grid.of(2), 1, y, y)).hasMessageContaining("index 1 ");
        assertThatThrownBy(gpu::finish).hasMessageContaining("index 7 ").hasNoSuppressedExceptions();
    }

    @OnEachDevice
    void anotherThreadsFaultIsLeftForClose(Gpu gpu) {
        CompletableFuture.runAsync(() -> fault(gpu, 3), task -> new Thread(task).start())
                .join();
        gpu.finish();
        assertThatThrownBy(gpu::close).isInstanceOf(KernelFaultException.class).hasMessageContaining("index 3 ");
    }

    @OnEachDevice
    void aFutureCoversWhatWasAskedBeforeIt(Gpu gpu) {
        GpuBuffer<int[]> buffer = gpu.upload(iota(2));
        CompletableFuture<int[]> before = buffer.readAsync();
        CompletableFuture<Void> clean = gpu.finishAsync();
        queue(AXPY, gpu, Grid.of(3), 1, buffer, buffer);
        CompletableFuture<int[]> spoiled = buffer.readAsync();
        buffer.write(new int[] {8, 9});
        CompletableFuture<int[]> after = buffer.readAsync();

        assertThat(after.join()).containsExactly(8, 9);
        assertThat(before.join()).containsExactly(0, 1);
        assertThat(clean).succeedsWithin(Duration.ofMinutes(1));
        assertThatThrownBy(spoiled::join).hasCauseInstanceOf(KernelFaultException.class);
        fault(gpu, 5);
        assertThatThrownBy(gpu.finishAsync()::join).hasMessageContaining("index 5 ");
    }

    @OnEachDevice
    void anEndlessRunOfFaultsIsCountedRatherThanKept(Gpu gpu) {
        GpuBuffer<int[]> buffer = gpu.allocate(int[].class, 1);
        for (int i = 0; i < 5000; i++) {
            queue(AXPY, gpu, Grid.of(2), 1, buffer, buffer);
        }
        assertThatThrownBy(gpu::finish)
                .satisfies(e -> assertThat(e.getSuppressed())
                        .hasSize(32)
                        .anyMatch(more -> more.getMessage().startsWith("4968 more")));
    }

    @OnEachDevice
    void sixteenThreadsGetTheirOwnAnswersAndTheirOwnFaults(Gpu gpu) throws Exception {
        GpuBuffer<int[]> shared = gpu.allocate(int[].class, 100);
        List<Callable<Void>> tasks = new ArrayList<>();
        for (int thread = 1; thread <= 16; thread++) {
            int n = 50 + thread;
            tasks.add(() -> {
                for (int round = 0; round < 20; round++) {
                    int[] y = new int[n];
                    withArrays(AXPY, gpu, Grid.of(n), round, iota(n), y);
                    try (GpuBuffer<int[]> own = gpu.upload(y)) {
                        queue(AXPY, gpu, Grid.of(n), 1, own, own);
                        queue(Handwritten.COUNT_ROW, gpu, Grid.of(100), shared);
                        assertThat((round % 2 == 0
                                                ? own.read()
                                                : own.readAsync().get())
                                        [n - 1])
                                .isEqualTo(2 * round * (n - 1));
                    }
                    if (n % 2 == 0) {
                        fault(gpu, n);
                        assertThatThrownBy(gpu::finish)
                                .hasMessageEndingWith("of length " + n)
                                .hasNoSuppressedExceptions();
                    }
                    gpu.finish();
                }
                return null;
            });
        }
        ExecutorService threads = Executors.newFixedThreadPool(16);
        for (Future<Void> result : threads.invokeAll(tasks)) {
            result.get();
        }
        threads.shutdown();
        assertThat(shared.read()).containsOnly(16 * 20);
    }

    /** Queues a launch that faults at this index. */
    private static void fault(Gpu gpu, int index) {
        try (GpuBuffer<int[]> buffer = gpu.allocate(int[].class, index)) {
            queue(AXPY, gpu, Grid.of(index + 1), 1, buffer, buffer);
        }
    }
}
