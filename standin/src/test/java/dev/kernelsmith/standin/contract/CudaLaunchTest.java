package dev.kernelsmith.standin.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.GpuBuffer;
import dev.kernelsmith.runtime.Grid;
import dev.kernelsmith.runtime.KernelFaultException;
import dev.kernelsmith.runtime.Profiler;
import dev.kernelsmith.runtime.cuda.api.Cuda;
import dev.kernelsmith.standin.Machine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CudaLaunchTest extends OnCuda {
    @Test
    void commandsTakeEffectInTheirOrder() {
        Gpu gpu = open();
        SamplesGpu samples = new SamplesGpu(gpu);
        GpuBuffer<int[]> x = gpu.upload(new int[] {1, 2});
        GpuBuffer<int[]> y = gpu.allocate(int[].class, 2);
        samples.axpy(Grid.of(2), 10, x, y);
        CompletableFuture<int[]> between = y.readAsync();
        x.write(new int[] {3, 4});
        samples.axpy(Grid.of(2), 100, x, y);
        samples.axpy(Grid.of(2), 1, y, y);
        assertThat(y.read()).containsExactly(620, 840);
        assertThat(between.join()).containsExactly(10, 20);
    }

    @Test
    void aLaunchHasItsTablesAndTheLengthsOfUnusedArrays() {
        int[] out = new int[4];
        new SamplesGpu(open()).lookUp(Grid.of(4), new float[100], out);
        assertThat(out).containsExactly(102, 103, 105, 107);
    }

    @Test
    void aQueuedLaunchIsOneCallOnTheCallersThread() {
        List<String> calls = new CopyOnWriteArrayList<>();
        Thread caller = Thread.currentThread();
        Altered.install(standIn(), (name, arguments) -> {
            if (Thread.currentThread() == caller) calls.add(name);
            return null;
        });
        Gpu gpu = open();
        GpuBuffer<int[]> out = gpu.allocate(int[].class, 2);
        new SamplesGpu(gpu).mark(Grid.of(2), 0, out);
        gpu.finish();
        calls.clear();
        new SamplesGpu(gpu).mark(Grid.of(2), 5, out);
        assertThat(calls).containsExactly("cuLaunchKernel");
        assertThat(out.read()).containsExactly(5, 6);
    }

    @Test
    void anotherLibraryKeepsItsContext() {
        Cuda other = install(Machine.DEFAULT.withDevices(2));
        other.cuInit();
        other.cuCtxPushCurrent(other.cuDevicePrimaryCtxRetain(1));
        long stream = other.cuStreamCreate(0);
        try (Gpu gpu = Gpu.open(CUDA)) {
            int[] out = new int[2];
            new SamplesGpu(gpu).mark(Grid.of(2), 1, out);
            assertThat(out).containsExactly(1, 2);
        }
        other.cuStreamDestroy(stream);
        other.cuCtxPopCurrent();
        other.cuDevicePrimaryCtxRelease(1);
    }

    @Test
    void threadsShareOneDeviceAndDevicesRunSideBySide() {
        List<Gpu> gpus = List.of(open(), open());
        List<GpuBuffer<int[]>> counts =
                gpus.stream().map(gpu -> gpu.allocate(int[].class, 1)).toList();
        CompletableFuture.allOf(IntStream.range(0, 6)
                        .mapToObj(thread -> CompletableFuture.runAsync(
                                () -> {
                                    for (int i = 1; i <= 300; i++) {
                                        new SamplesGpu(gpus.get(thread % 2)).count(Grid.of(1), counts.get(thread % 2));
                                        if (i % 20 == 0) {
                                            assertThat(counts.get(thread % 2).read()[0])
                                                    .isBetween(i, 600 + i);
                                        }
                                    }
                                },
                                task -> new Thread(task).start()))
                        .toArray(CompletableFuture<?>[]::new))
                .join();
        assertThat(counts).allSatisfy(count -> assertThat(count.read()).containsExactly(900));
    }

    @Test
    void aFaultSpoilsWhatItsLaunchWritesAndLeavesTheDeviceUsable() {
        Gpu gpu = open();
        SamplesGpu samples = new SamplesGpu(gpu);
        GpuBuffer<int[]> y = gpu.allocate(int[].class, 3);
        GpuBuffer<int[]> other = gpu.allocate(int[].class, 3);
        samples.axpy(Grid.of(3), 1, gpu.allocate(int[].class, 2), y);
        samples.mark(Grid.of(3), 0, other);
        assertThatThrownBy(y::read)
                .isInstanceOf(KernelFaultException.class)
                .hasMessageContainingAll("Samples.axpy", "index 2 is out of bounds for x of length 2");
        assertThat(other.read()).containsExactly(0, 1, 2);
        samples.mark(Grid.of(3), 4, y);
        assertThat(y.read()).containsExactly(4, 5, 6);
    }

    @Test
    void eachOfManyLaunchesHasItsOwnFault() {
        Gpu gpu = open();
        SamplesGpu samples = new SamplesGpu(gpu);
        GpuBuffer<int[]> out = gpu.allocate(int[].class, 1);
        for (int i = 0; i < 5000; i++) samples.count(Grid.of(i % 250 == 7 ? 2 : 1), out);
        assertThat(catchThrowable(gpu::finish).getSuppressed()).hasSize(19);
    }

    @Test
    void anIndirectGridIsReadInItsTurn() {
        Gpu gpu = open();
        SamplesGpu samples = new SamplesGpu(gpu);
        GpuBuffer<int[]> extents = gpu.allocate(int[].class, 4);
        GpuBuffer<int[]> counts = gpu.allocate(int[].class, 5);
        samples.mark(Grid.of(4), 0, extents);
        samples.count(Grid.indirect(extents, 0, 1), counts);
        samples.count(Grid.indirect(extents, 1, 1), counts);
        samples.countRows(Grid.indirect(extents, 2, 2), counts);
        extents.fill(-1);
        assertThat(counts.read()).containsExactly(4, 3, 3, 0, 0);
        samples.count(Grid.indirect(extents, 0, 1), counts);
        assertThatThrownBy(counts::read).hasMessageContaining("its indirect grid has an extent of -1");
    }

    @Test
    void aGridTallerThanCudaAllowsIsSplit() {
        int[] counts = new int[66_000];
        new SamplesGpu(open()).countRows(Grid.of(1, counts.length), counts);
        assertThat(counts).containsOnly(1);
    }

    @ParameterizedTest
    @CsvSource({
        "false, , 5000",
        "false, 1, 1024 1024 1024 1024 904",
        "true, 9000000000000000, 1024 3976",
        "true, , 1024 .*"
    })
    void longWorkIsSlicedUnderAWatchdogOrOnRequest(boolean watchdog, Long sliceNanos, String expected) {
        List<String> slices = new CopyOnWriteArrayList<>();
        Altered.install(standIn(), (name, arguments) -> {
            if (name.equals("cuLaunchKernel")) slices.add(String.valueOf(arguments[1]));
            boolean asks = name.equals("cuDeviceGetAttribute") && arguments[0] == Cuda.Attribute.KERNEL_EXEC_TIMEOUT;
            return asks && watchdog ? 1 : null;
        });
        Gpu gpu = open(sliceNanos == null ? CUDA : CUDA.withTimeSlice(Duration.ofNanos(sliceNanos)));
        int[] counts = new int[5000];
        try (Profiler profiler = gpu.profile()) {
            new SamplesGpu(gpu).count(Grid.of(5000), counts);
            assertThat(profiler.kernels().get(0).time()).isPositive();
        }
        assertThat(counts).containsOnly(1);
        assertThat(String.join(" ", slices)).matches(expected);
    }

    @Test
    void theSlicesOfALaunchShareOneFault() {
        Gpu gpu = open(CUDA.withTimeSlice(Duration.ofNanos(1)));
        GpuBuffer<int[]> counts = gpu.allocate(int[].class, 5000);
        new SamplesGpu(gpu).count(Grid.indirect(gpu.upload(new int[] {5000}), 0, 1), counts);
        assertThat(counts.read()).containsOnly(1);
        new SamplesGpu(gpu).count(Grid.of(9000), counts);
        assertThatThrownBy(gpu::finish).isInstanceOf(KernelFaultException.class).hasNoSuppressedExceptions();
    }

    @Test
    void aCallbackMayLaunchWaitAndClose() {
        Gpu gpu = open();
        GpuBuffer<int[]> counts = gpu.upload(new int[] {4});
        CompletableFuture<int[]> chained = counts.readAsync().thenApplyAsync(first -> {
            new SamplesGpu(gpu).axpy(Grid.of(1), first[0], counts, counts);
            try (gpu) {
                return counts.read();
            }
        });
        assertThat(chained.join()).containsExactly(20);
    }

    @Test
    void aFaultFailsItsFuturesAndLeavesArraysUnchanged() {
        Gpu gpu = open();
        int[] out = {8, 9};
        assertThatThrownBy(() -> new SamplesGpu(gpu).mark(Grid.of(3), 0, out)).isInstanceOf(KernelFaultException.class);
        assertThat(out).containsExactly(8, 9);
        GpuBuffer<int[]> counts = gpu.upload(out);
        CompletableFuture<int[]> before = counts.readAsync();
        new SamplesGpu(gpu).count(Grid.of(3), counts);
        assertThatThrownBy(counts.readAsync()::join).hasCauseInstanceOf(KernelFaultException.class);
        assertThat(before.join()).containsExactly(8, 9);
    }

    @Test
    void closingThrowsTheFaultThatNobodyRead() {
        Gpu gpu = open();
        new SamplesGpu(gpu).count(Grid.of(2), gpu.allocate(int[].class, 1));
        assertThatThrownBy(gpu::close).isInstanceOf(KernelFaultException.class);
        assertThatThrownBy(gpu::finish).isInstanceOf(IllegalStateException.class);
    }

    @Test
    void theProfilerCountsLaunchesThatWaitForTheHost() {
        Gpu gpu = open();
        SamplesGpu samples = new SamplesGpu(gpu);
        GpuBuffer<int[]> extents = gpu.upload(new int[] {0, 2});
        GpuBuffer<int[]> counts = gpu.allocate(int[].class, 2);
        try (Profiler profiler = gpu.profile()) {
            samples.count(Grid.indirect(extents, 0, 1), counts);
            samples.count(Grid.indirect(extents, 1, 1), counts);
            printedBy(() -> {
                samples.say(Grid.of(1), 0);
                gpu.finish();
            });
            assertThat(profiler.kernels())
                    .extracting(kernel -> kernel.launches() + " " + kernel.timedByDevice())
                    .containsExactlyInAnyOrder("2 true", "1 true");
        }
    }

    @Test
    void printsComeInTheOrderOfTheLaunchesAndOnlyOnce() {
        Gpu gpu = open();
        SamplesGpu samples = new SamplesGpu(gpu);
        List<String> lines = printedBy(() -> {
            samples.say(Grid.of(10_000), 2);
            samples.say(Grid.of(1), -1);
            gpu.finish();
        });
        assertThat(lines).hasSize(10_001).doesNotHaveDuplicates().endsWith("new -1");
    }

    @Test
    void printsBeyondTheBufferAreCounted() {
        Gpu gpu = open(CUDA.withPrintBufferBytes(26));
        assertThat(printedBy(() -> {
                    new SamplesGpu(gpu).say(Grid.of(5), 0);
                    gpu.finish();
                }))
                .hasSize(3)
                .last()
                .asString()
                .contains("3 more prints were dropped");
    }

    @Test
    void theProfilerHasTheDevicesTimes() {
        Gpu gpu = open();
        SamplesGpu samples = new SamplesGpu(gpu);
        try (Profiler profiler = gpu.profile()) {
            GpuBuffer<int[]> out = gpu.upload(new int[500]);
            for (int i = 0; i < 300; i++) samples.mark(Grid.of(500), i, out);
            out.read(0, 10);
            assertThat(profiler.kernels()).singleElement().satisfies(kernel -> {
                assertThat(kernel.launches()).isEqualTo(300);
                assertThat(kernel.timedByDevice()).isTrue();
                assertThat(kernel.time()).isPositive();
            });
            assertThat(List.of(profiler.bytesUploaded(), profiler.bytesDownloaded()))
                    .containsExactly(2000L, 40L);
        }
    }

    @Test
    void autotuningChangesNoDataAndIsRemembered(@TempDir Path cache) throws IOException {
        List<Long> launches = new ArrayList<>();
        for (int run = 0; run < 2; run++) {
            long before = IS_REAL ? 0 : controls().calls("cuLaunchKernel");
            int[] y = iota(0, 100);
            new SamplesGpu(open(CUDA.withAutotuning(cache))).axpy(Grid.of(100), 0, new int[100], y);
            new SamplesGpu(open(CUDA.withAutotuning(cache))).axpy(Grid.of(100), 1, iota(0, 100), y);
            assertThat(y).isEqualTo(IntStream.range(0, 100).map(i -> 2 * i).toArray());
            launches.add(IS_REAL ? 0 : controls().calls("cuLaunchKernel") - before);
        }
        try (Stream<Path> files = Files.list(cache)) {
            assertThat(Files.readString(files.findFirst().orElseThrow())).endsWith(".ptx\n");
        }
        standIn();
        assertThat(launches.get(0)).isGreaterThan(2);
        assertThat(launches.get(1)).isEqualTo(2);
    }
}
