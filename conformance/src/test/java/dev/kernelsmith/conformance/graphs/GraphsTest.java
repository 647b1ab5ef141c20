package dev.kernelsmith.conformance.graphs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kernelsmith.conformance.harness.Device;
import dev.kernelsmith.conformance.harness.OnEveryDevice;
import dev.kernelsmith.conformance.harness.OnTranslatedCode;
import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.GpuBuffer;
import dev.kernelsmith.runtime.GpuGraph;
import dev.kernelsmith.runtime.Grid;
import dev.kernelsmith.runtime.Profiler;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;

/** A launch of a graph does what its calls do. */
class GraphsTest {
    private static final Grid FOUR = Grid.of(4);

    record Pair(int whole, float part) {}

    @OnEveryDevice
    void aCaptureRunsNothingAndEachLaunchSeesThePresentContents(Device device) {
        Gpu gpu = device.gpu();
        StepsGpu steps = new StepsGpu(gpu);
        int[] salt = {7};
        try (GpuBuffer<int[]> x = gpu.upload(new int[] {1, 2, 3, 4});
                GpuBuffer<int[]> y = gpu.allocate(int[].class, 4);
                GpuGraph graph = gpu.capture(() -> {
                    x.copyTo(y);
                    steps.mix(FOUR, salt[0]++, y);
                    steps.add(FOUR, y, y);
                    steps.mix(Grid.of(0), 1, y);
                    y.fill(3, 1, -1);
                })) {
            assertThat(y.read()).containsOnly(0);
            List<CompletableFuture<int[]>> results = new ArrayList<>();
            for (int n = 0; n < Steps.LAUNCHES; n++) {
                x.write(new int[] {n, 0, -n, 9});
                graph.launch();
                results.add(y.readAsync());
            }
            for (int n = 0; n < Steps.LAUNCHES; n++) {
                assertThat(results.get(n).join()).containsExactly(14 + 62 * n, 14, 14 - 62 * n, -1);
            }
            assertThat(salt).containsExactly(8);
        }
    }

    @OnEveryDevice
    void aLongGraphKeepsItsOrderAmongOtherCalls(Device device) {
        Gpu gpu = device.gpu();
        StepsGpu steps = new StepsGpu(gpu);
        int commands = 300;
        int[] expected = new int[1];
        try (GpuBuffer<int[]> x = gpu.allocate(int[].class, 1)) {
            try (GpuGraph graph =
                    gpu.capture(() -> IntStream.range(0, commands).forEach(n -> steps.mix(Grid.of(1), n, x)))) {
                for (int launch = 0; launch < Steps.LAUNCHES; launch++) {
                    graph.launch();
                    steps.mix(Grid.of(1), -launch, x);
                    for (int n = 0; n < commands; n++) Steps.mix(0, n, expected);
                    Steps.mix(0, -launch, expected);
                }
            }
            assertThat(x.read()).isEqualTo(expected);
        }
    }

    @OnEveryDevice
    void copiesAndFillsOfEveryWidth(Device device) {
        Gpu gpu = device.gpu();
        try (GpuBuffer<byte[]> bytes = gpu.allocate(byte[].class, 7);
                GpuBuffer<byte[]> moved = gpu.allocate(byte[].class, 7);
                GpuBuffer<short[]> shorts = gpu.allocate(short[].class, 5);
                GpuBuffer<long[]> longs = gpu.allocate(long[].class, 7);
                GpuBuffer<Pair[]> pairs = gpu.allocate(Pair[].class, 2);
                GpuBuffer<int[]> ints = gpu.allocate(int[].class, 5);
                GpuGraph graph = gpu.capture(() -> {
                    bytes.fill(1, 5, (byte) -3);
                    bytes.copyTo(0, moved, 3, 3);
                    shorts.fill(1, 3, (short) -2);
                    shorts.fill(0, 0, (short) 1);
                    longs.fill(1, 5, 0x1234_5678_9ABCL);
                    longs.fill(6, 1, -1L);
                    ints.copyTo(0, ints, 4, 1);
                    ints.copyTo(0, ints, 1, 3);
                    pairs.fill(1, 1, new Pair(4, 0.5f));
                })) {
            for (int n = 0; n < Steps.LAUNCHES; n++) {
                bytes.fill((byte) n);
                moved.fill((byte) 9);
                shorts.fill((short) n);
                longs.fill(n);
                pairs.fill(new Pair(n, n));
                ints.write(new int[] {n, 11, 12, 13, 14});
                graph.launch();
                long wide = 0x1234_5678_9ABCL;
                assertThat(bytes.read()).containsExactly(n, -3, -3, -3, -3, -3, n);
                assertThat(moved.read()).containsExactly(9, 9, 9, n, -3, -3, 9);
                assertThat(shorts.read()).containsExactly(n, -2, -2, -2, n);
                assertThat(longs.read()).containsExactly(n, wide, wide, wide, wide, wide, -1);
                assertThat(pairs.read()).containsExactly(new Pair(n, n), new Pair(4, 0.5f));
                assertThat(ints.read()).containsExactly(n, n, 11, 12, n);
            }
        }
    }

    @OnEveryDevice
    void anIndirectGridIsReadAtEachLaunch(Device device) {
        Gpu gpu = device.gpu();
        StepsGpu steps = new StepsGpu(gpu);
        try (GpuBuffer<int[]> one = gpu.upload(new int[] {1, 1, 1, 1});
                GpuBuffer<int[]> count = gpu.upload(new int[] {-1});
                GpuBuffer<int[]> visits = gpu.allocate(int[].class, 4);
                GpuGraph graph = gpu.capture(() -> {
                    steps.add(Grid.of(1), one, count);
                    steps.add(FOUR, one, visits);
                    steps.add(Grid.indirect(count, 0, 1), one, visits);
                })) {
            for (int n = 0; n < 4; n++) graph.launch();
            assertThat(visits.read()).containsExactly(7, 6, 5, 4);
        }
    }

    @OnEveryDevice
    void scratchStartsAsZerosAndOutlivesTheGraphThatMadeIt(Device device) {
        Gpu gpu = device.gpu();
        StepsGpu steps = new StepsGpu(gpu);
        try (GpuBuffer<int[]> total = gpu.allocate(int[].class, 4)) {
            GpuGraph inner = gpu.capture(() -> {
                for (int salt = 1; salt <= 2; salt++) {
                    try (GpuBuffer<int[]> scratch = gpu.allocate(int[].class, 4)) {
                        steps.mix(FOUR, salt, scratch);
                        steps.add(FOUR, scratch, total);
                    }
                }
            });
            try (GpuGraph outer = gpu.capture(() -> {
                inner.launch();
                inner.launch();
            })) {
                inner.launch();
                inner.close();
                try (GpuBuffer<int[]> bystander = gpu.upload(new int[] {5, 5, 5, 5})) {
                    for (int n = 0; n < Steps.LAUNCHES; n++) outer.launch();
                    assertThat(bystander.read()).containsOnly(5);
                }
            }
            assertThat(total.read()).containsOnly(3 + 6 * Steps.LAUNCHES);
        }
    }

    @OnEveryDevice
    void otherThreadsGoOnDuringACaptureAndMayShareTheGraph(Device device) {
        Gpu gpu = device.gpu();
        StepsGpu steps = new StepsGpu(gpu);
        try (GpuBuffer<int[]> theirs = gpu.allocate(int[].class, 4);
                GpuBuffer<int[]> total = gpu.allocate(int[].class, 4);
                GpuGraph graph = gpu.capture(() -> {
                    try (GpuBuffer<int[]> scratch = gpu.allocate(int[].class, 4)) {
                        steps.mix(FOUR, 1, scratch);
                        onNewThread(() -> {
                                    steps.mix(FOUR, 5, theirs);
                                    assertThat(theirs.read()).containsOnly(5);
                                })
                                .join();
                        steps.add(FOUR, scratch, total);
                    }
                })) {
            Runnable launches = () -> IntStream.range(0, 10).forEach(n -> graph.launch());
            CompletableFuture.allOf(onNewThread(launches), onNewThread(launches))
                    .join();
            assertThat(total.read()).containsOnly(20);
            assertThat(theirs.read()).containsOnly(5);
        }
    }

    @OnEveryDevice
    void eachLaunchPrints(Device device) {
        Gpu gpu = device.gpu();
        StepsGpu steps = new StepsGpu(gpu);
        PrintStream usual = System.out;
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        System.setOut(new PrintStream(printed, true, StandardCharsets.UTF_8));
        try (GpuBuffer<int[]> x = gpu.allocate(int[].class, 1);
                GpuGraph graph = gpu.capture(() -> {
                    steps.say(Grid.of(1), x);
                    steps.mix(Grid.of(1), 1, x);
                    steps.say(Grid.of(1), x);
                })) {
            for (int n = 0; n < Steps.LAUNCHES; n++) graph.launch();
            gpu.finish();
        } finally {
            System.setOut(usual);
        }
        assertThat(printed.toString(StandardCharsets.UTF_8).lines())
                .containsExactly("value 0", "value 1", "value 1", "value 32", "value 32", "value 993");
    }

    @OnEveryDevice
    void aProfilerSeesTheLaunchesAndNotTheCapture(Device device) {
        Gpu gpu = device.gpu();
        StepsGpu steps = new StepsGpu(gpu);
        try (GpuBuffer<int[]> x = gpu.upload(new int[] {1, 1, 1, 1})) {
            Profiler ofCapture = gpu.profile();
            try (GpuGraph graph = gpu.capture(() -> {
                steps.add(FOUR, x, x);
                steps.add(FOUR, x, x);
            })) {
                ofCapture.close();
                assertThat(ofCapture.kernels()).isEmpty();
                graph.launch();
                graph.launch();
                try (Profiler profiler = gpu.profile()) {
                    graph.launch();
                    assertThat(profiler.kernels()).singleElement().satisfies(kernel -> {
                        assertThat(kernel.kernel()).isEqualTo("Steps.add");
                        assertThat(kernel.launches()).isEqualTo(2);
                    });
                }
                graph.launch();
            }
            assertThat(x.read()).containsOnly(256);
        }
    }

    @OnTranslatedCode
    void tuningWaitsForTheFirstLaunchAndLongWorkIsStillSliced(Device device, @TempDir Path cache) {
        int length = 270_000;
        try (Gpu gpu = Gpu.open(device.options().withTimeSlice(Duration.ofNanos(1)));
                GpuBuffer<int[]> x = gpu.allocate(int[].class, length);
                GpuGraph graph = gpu.capture(() -> {
                    new StepsGpu(gpu).mix(Grid.of(length), 1, x);
                    x.fill(0, 1, 0);
                })) {
            graph.launch();
            graph.launch();
            assertThat(IntStream.of(x.read()).filter(value -> value == 32).count())
                    .isEqualTo(length - 1);
        }
        try (Gpu gpu = Gpu.open(device.options().withAutotuning(cache));
                GpuBuffer<int[]> x = gpu.allocate(int[].class, 4);
                GpuGraph graph = gpu.capture(() -> {
                    new StepsGpu(gpu).mix(FOUR, 1, x);
                    x.fill(0, 1, 0);
                })) {
            assertThat(cache).isEmptyDirectory();
            graph.launch();
            assertThat(cache).isNotEmptyDirectory();
            graph.launch();
            assertThat(x.read()).containsExactly(0, 32, 32, 32);
        }
    }

    static CompletableFuture<Void> onNewThread(Runnable action) {
        return CompletableFuture.runAsync(action, task -> new Thread(task).start());
    }
}
