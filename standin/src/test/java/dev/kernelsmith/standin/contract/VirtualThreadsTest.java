package dev.kernelsmith.standin.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.GpuBuffer;
import dev.kernelsmith.runtime.GpuGraph;
import dev.kernelsmith.runtime.Grid;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.condition.JRE;

@EnabledForJreRange(min = JRE.JAVA_21)
class VirtualThreadsTest extends OnCuda {
    /** More than the JVM will make carriers for. */
    private static final int THREADS = 300;

    @Test
    void theyWaitWithoutKeepingTheirCarriers() throws Exception {
        Gpu gpu = open();
        ExecutorService threads = (ExecutorService)
                Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null);
        CountDownLatch launched = new CountDownLatch(THREADS);
        if (!IS_REAL) controls().hold();
        List<Future<int[]>> results = IntStream.range(0, THREADS)
                .mapToObj(base -> threads.submit(() -> {
                    try (GpuBuffer<int[]> out = gpu.allocate(int[].class, 2)) {
                        new SamplesGpu(gpu).mark(Grid.of(2), base, out);
                        launched.countDown();
                        gpu.finish();
                        // After the wait it may be on another carrier, which has never had the context.
                        new SamplesGpu(gpu).axpy(Grid.of(2), 1, out, out);
                        return out.read();
                    }
                }))
                .toList();
        assertThat(launched.await(1, TimeUnit.MINUTES)).isTrue();
        if (!IS_REAL) controls().release();
        for (int base = 0; base < THREADS; base++) {
            assertThat(results.get(base).get()).containsExactly(2 * base, 2 * base + 2);
        }
        threads.shutdown();
    }

    @Test
    void eachHasItsOwnCaptureOnWhicheverCarrier() throws Exception {
        Gpu gpu = open();
        ExecutorService threads = (ExecutorService)
                Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null);
        List<Future<int[]>> results = IntStream.range(0, 20)
                .mapToObj(base -> threads.submit(() -> {
                    try (GpuBuffer<int[]> out = gpu.upload(new int[] {base});
                            GpuGraph graph = gpu.capture(() -> {
                                new SamplesGpu(gpu).count(Grid.of(1), out);
                                Thread.yield();
                                new SamplesGpu(gpu).count(Grid.of(1), out);
                            })) {
                        graph.launch();
                        graph.launch();
                        return out.read();
                    }
                }))
                .toList();
        for (int base = 0; base < results.size(); base++) {
            assertThat(results.get(base).get()).containsExactly(base + 4);
        }
        threads.shutdown();
    }
}
