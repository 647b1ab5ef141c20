package dev.kernelsmith.standin.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.GpuBuffer;
import dev.kernelsmith.runtime.GpuGraph;
import dev.kernelsmith.runtime.Grid;
import dev.kernelsmith.runtime.KernelFaultException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** Kernels without PTX on a CUDA device. They run on the same card through Vulkan, or else on the JVM. */
@ParameterizedClass(name = "on {0}")
@ValueSource(strings = {"JVM", "Vulkan"})
class OldBesideNewTest extends OnCuda {
    @TempDir
    static Path classes;

    @Parameter
    String guest;

    private Gpu gpu;
    private SamplesGpu fresh;
    private OldKernels old;

    @BeforeAll
    static void compile() {
        OldKernels.compileInto(classes);
    }

    @BeforeEach
    void openDevice() {
        if (!IS_REAL && guest.equals("Vulkan")) {
            // The software adapter passes for the stand-in's card.
            UUID uuid = onVulkan().findFirst().orElseThrow();
            Altered.install(standIn(), (name, arguments) -> name.equals("cuDeviceGetUuid") ? uuid : null);
        }
        gpu = open();
        boolean isOnVulkan = onVulkan().anyMatch(gpu.info().uuid().orElseThrow()::equals);
        assumeTrue(!IS_REAL || isOnVulkan == guest.equals("Vulkan"), "A real card has only one guest");
        fresh = new SamplesGpu(gpu);
        old = OldKernels.on(gpu, classes);
    }

    private static Stream<UUID> onVulkan() {
        return Gpu.adapters().stream()
                .filter(adapter -> adapter.backend().equals("Vulkan"))
                .flatMap(adapter -> adapter.uuid().stream());
    }

    @Test
    void kernelsOfBothKindsShareSlicesOfOneBuffer() {
        Grid grid = Grid.of(2);
        GpuBuffer<int[]> all = gpu.upload(new int[] {1, 2, 7, 7, 0, 0, 7, 0, 0, 7});
        GpuBuffer<int[]> first = all.slice(0, 2);
        GpuBuffer<int[]> aligned = all.slice(4, 2);
        GpuBuffer<int[]> odd = all.slice(7, 2);
        Runnable calls = () -> {
            old.queueAdd(grid, first, aligned);
            fresh.axpy(grid, 1, aligned, odd);
            old.queueAdd(grid, odd, first);
            fresh.axpy(grid, 1, first, aligned);
            fresh.axpy(grid, -1, odd, aligned);
        };
        calls.run();
        assertThat(all.read()).containsExactly(2, 4, 7, 7, 2, 4, 7, 1, 2, 7);
        GpuGraph graph = gpu.capture(calls);
        graph.launch();
        graph.launch();
        assertThat(all.read()).containsExactly(25, 50, 7, 7, 20, 40, 7, 18, 36, 7);
    }

    @Test
    void theGuestTakesSlicesThatOverlapInPart() {
        GpuBuffer<int[]> all = gpu.upload(new int[] {9, 0, 5, 7, 9});
        // The first invocation adds zero to what the second reads, so their order does not matter.
        old.queueAdd(Grid.of(2), all.slice(1, 2), all.slice(2, 2));
        fresh.axpy(Grid.of(2), 1, all.slice(1, 2), all.slice(2, 2));
        assertThat(all.read()).containsExactly(9, 0, 5, 17, 9);
    }

    @Test
    void aGraphHoldsKernelsOfBothKinds() {
        Grid grid = Grid.of(2);
        GpuBuffer<int[]> x = gpu.upload(new int[] {1, 2});
        GpuBuffer<int[]> y = gpu.allocate(int[].class, 2);
        GpuBuffer<int[]> z = gpu.allocate(int[].class, 2);
        GpuGraph onlyFresh = gpu.capture(() -> {
            y.copyTo(z);
            fresh.axpy(grid, 1, z, x);
            fresh.axpy(grid, 1, z, x);
        });
        // It is joined before the guest has any of its buffers.
        onlyFresh.launch();
        onlyFresh.launch();
        GpuGraph both = gpu.capture(() -> {
            old.queueAdd(grid, x, y);
            onlyFresh.launch();
        });
        for (int n = 0; n < 3; n++) both.launch();
        assertThat(x.read()).containsExactly(41, 82);

        old.queueAdd(grid, x, y);
        onlyFresh.launch();
        old.queueAdd(grid, x, y);
        assertThat(y.read()).containsExactly(209, 418);
        assertThat(warnings).singleElement().asString().contains("WithoutPtx");
    }

    @Test
    void theyShareBuffersAndOneWarningNamesTheClass() {
        GpuBuffer<int[]> x = gpu.allocate(int[].class, 3);
        GpuBuffer<int[]> y = gpu.upload(new int[] {100, 100, 100});
        fresh.mark(Grid.of(3), 1, x);
        old.queueAdd(Grid.of(3), x, y);
        CompletableFuture<int[]> between = y.readAsync();
        fresh.axpy(Grid.of(3), 1, y, x);
        y.write(1, new int[] {0}, 0, 1);
        old.queueAdd(Grid.indirect(gpu.upload(new int[] {2}), 0, 1), x, y);
        y.copyTo(0, x, 2, 1);
        int[] out = new int[1];
        old.runMeasure(new long[4][5], out);

        assertThat(between.join()).containsExactly(101, 102, 103);
        assertThat(y.read()).containsExactly(203, 104, 103);
        assertThat(x.read()).containsExactly(102, 104, 203);
        assertThat(out).containsExactly(45);
        assertThat(warnings).singleElement().asString().contains("Recompile WithoutPtx", "(" + guest + ")");
    }

    @Test
    void anyMixOfCommandsGivesJavasAnswer() {
        Random random = new Random(5);
        int[][] model = {iota(0, 6), iota(10, 6), iota(20, 6)};
        List<GpuBuffer<int[]>> buffers = Stream.of(model).map(gpu::upload).toList();
        for (int step = 0; step < 600; step++) {
            int from = random.nextInt(3);
            int to = random.nextInt(3);
            int count = 1 + random.nextInt(6);
            int kind = random.nextInt(6);
            if (kind == 0) old.queueAdd(Grid.of(count), buffers.get(from), buffers.get(to));
            if (kind == 1) fresh.axpy(Grid.of(count), 1, buffers.get(from), buffers.get(to));
            for (int i = 0; kind <= 1 && i < count; i++) model[to][i] += model[from][i];
            if (kind == 2) {
                buffers.get(from).copyTo(0, buffers.get(to), 6 - count, count);
                System.arraycopy(model[from], 0, model[to], 6 - count, count);
            } else if (kind == 3) {
                buffers.get(to).fill(0, count, step);
                Arrays.fill(model[to], 0, count, step);
            } else if (kind == 4) {
                buffers.get(to).write(0, iota(step, count), 0, count);
                System.arraycopy(iota(step, count), 0, model[to], 0, count);
            } else if (kind == 5) {
                assertThat(buffers.get(to).read()).as("step %d", step).isEqualTo(model[to]);
            }
        }
    }

    @Test
    void aLoopOfOldKernelsCopiesOnlyAtFirst() {
        GpuBuffer<int[]> x = gpu.allocate(int[].class, 1);
        GpuBuffer<int[]> y = gpu.allocate(int[].class, 1);
        for (int i = 1; i <= 10; i++) {
            x.write(new int[] {i});
            old.queueAdd(Grid.of(1), x, y);
            assertThat(y.read()).containsExactly(i * (i + 1) / 2);
        }
        assertThat(controls().calls("cuMemcpyDtoHAsync")).isEqualTo(2);
    }

    @Test
    void aLaunchWithArraysNeverTouchesCuda() {
        int[] y = {1, 2};
        old.runAdd(Grid.of(2), new int[] {10, 20}, y);
        old.runAdd(Grid.of(2), y, y);
        assertThatThrownBy(() -> old.runAdd(Grid.of(2), new int[1], y)).isInstanceOf(KernelFaultException.class);
        assertThat(y).containsExactly(22, 44);
        assertThat(controls().calls("cuMemAlloc")).isZero();
    }

    @Test
    void aFaultOnEitherSideSpoilsWhatTheOtherMakesOfIt() {
        for (boolean oldFaults : List.of(true, false)) {
            GpuBuffer<int[]> x = gpu.allocate(int[].class, 1);
            GpuBuffer<int[]> y = gpu.allocate(int[].class, 2);
            GpuBuffer<int[]> z = gpu.allocate(int[].class, 2);
            if (oldFaults) {
                old.queueAdd(Grid.of(2), x, y);
                fresh.axpy(Grid.of(2), 1, y, z);
            } else {
                fresh.axpy(Grid.of(2), 1, x, y);
                old.queueAdd(Grid.of(2), y, z);
            }
            assertThatThrownBy(z::read)
                    .isInstanceOf(KernelFaultException.class)
                    .hasMessageContaining(oldFaults ? "WithoutPtx.add" : "Samples.axpy");
        }
    }

    @Test
    void printsKeepTheirOrder() {
        assertThat(printedBy(() -> {
                    for (int i = 0; i < 2; i++) {
                        fresh.say(Grid.of(1), i);
                        old.queueSay(i);
                    }
                    gpu.finish();
                }))
                .containsExactly("new 0", "old 0", "new 1", "old 1");
    }

    @Test
    void arraysBeyondABufferAreTaken() {
        int[] y = iota(0, 10_000);
        OldKernels.on(open(CUDA.withMaxBufferBytes(16 << 10)), classes).runAdd(Grid.of(y.length), iota(0, y.length), y);
        assertThat(y).isEqualTo(IntStream.range(0, y.length).map(i -> 2 * i).toArray());
    }
}
