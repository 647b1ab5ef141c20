package dev.kernelsmith.conformance.slices;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatIndexOutOfBoundsException;

import dev.kernelsmith.conformance.harness.Device;
import dev.kernelsmith.conformance.harness.OnEveryDevice;
import dev.kernelsmith.conformance.harness.OnTranslatedCode;
import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.GpuBuffer;
import dev.kernelsmith.runtime.GpuGraph;
import dev.kernelsmith.runtime.Grid;
import dev.kernelsmith.runtime.Profiler;
import java.nio.IntBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;

/** What slices mean together in a launch, in a graph, and when they are closed. */
class SlicesTest {
    private static int[] iota(int length) {
        return IntStream.range(0, length).toArray();
    }

    @OnEveryDevice
    void equalRangesAreOneArray(Device device) {
        PartsGpu parts = new PartsGpu(device.gpu());
        for (int offset : new int[] {0, 1, 64}) {
            try (GpuBuffer<int[]> all = device.gpu().upload(iota(80))) {
                parts.storeThenLoad(
                        Grid.of(4), all.slice(offset, 4), all.slice(0, 70).slice(offset, 4));
                int[] expected = iota(80);
                Arrays.fill(expected, offset, offset + 4, 10);
                assertThat(all.read()).isEqualTo(expected);
            }
        }
    }

    @OnEveryDevice
    void slicesThatAreOnlyReadOrMeasuredMayOverlapAndShowNoNeighbour(Device device) {
        for (int offset : new int[] {3, 64}) {
            try (GpuBuffer<int[]> all = device.gpu().upload(iota(140))) {
                GpuBuffer<int[]> x = all.slice(offset, 5);
                new PartsGpu(device.gpu())
                        .window(Grid.of(8), x, all.slice(offset + 1, 2), all.slice(127, 7), all.slice(128, 8));
                int[] expected = iota(140);
                for (int i = 0; i < 8; i++) {
                    expected[128 + i] = 7000 + (i < 2 ? offset + 1 + i : 0);
                    for (int k = Math.max(0, i - 1); k <= Math.min(4, i + 1); k++) expected[128 + i] += offset + k;
                }
                assertThat(all.read()).isEqualTo(expected);
            }
        }
    }

    @OnEveryDevice
    void rangesMayOverlapBeyondWhatTheGridReaches(Device device) {
        PartsGpu parts = new PartsGpu(device.gpu());
        try (GpuBuffer<int[]> all = device.gpu().upload(iota(6))) {
            parts.ints(Grid.of(2), all, all.slice(2, 3));
            assertThat(all.read()).containsExactly(0, 1, 8, 12, 4, 5);
            parts.ints(Grid.of(2), all.slice(4, 2), all);
            assertThat(all.read()).containsExactly(14, 18, 8, 12, 4, 5);
            parts.ints(Grid.of(1), all.slice(0, 5), all.slice(1, 5));
            assertThat(all.read()).containsExactly(14, 65, 8, 12, 4, 5);
        }
    }

    @OnEveryDevice
    void anIndirectGridMayLieInASlice(Device device) {
        try (GpuBuffer<int[]> all = device.gpu().upload(iota(10))) {
            PartsGpu parts = new PartsGpu(device.gpu());
            Grid two = Grid.indirect(all.slice(1, 3), 1, 1);
            parts.ints(two, all.slice(0, 3), all.slice(5, 4));
            assertThat(all.read()).containsExactly(0, 1, 2, 3, 4, 8, 12, 7, 8, 9);
            int[] y = new int[3];
            parts.ints(two, new int[3], y);
            assertThat(y).containsExactly(3, 3, 0);
        }
    }

    @OnEveryDevice
    void rangesCountFromTheSliceAndEndWithIt(Device device) {
        try (GpuBuffer<int[]> all = device.gpu().upload(iota(8))) {
            GpuBuffer<int[]> middle = all.slice(2, 5);
            middle.write(1, IntBuffer.wrap(new int[] {30}));
            middle.fill(2, 1, 40);
            middle.copyTo(1, all.slice(5, 3), 1, 2);
            assertThat(middle.read(1, 4)).containsExactly(30, 40, 5, 30);
            assertThat(all.read()).containsExactly(0, 1, 2, 30, 40, 5, 30, 40);
            assertThat(middle.overlaps(all.slice(6, 2))).isTrue();
            assertThat(middle.overlaps(all.slice(7, 1))).isFalse();
            assertThat(middle.overlaps(all.slice(3, 0))).isFalse();
            assertThatIndexOutOfBoundsException().isThrownBy(() -> middle.slice(3, 3));
            assertThatIndexOutOfBoundsException().isThrownBy(() -> middle.slice(-1, 1));
            assertThatIndexOutOfBoundsException().isThrownBy(() -> middle.read(5, 1));
        }
    }

    @OnEveryDevice
    void closingReachesSlicesButNoParent(Device device) {
        GpuBuffer<int[]> all = device.gpu().upload(iota(8));
        GpuBuffer<int[]> left = all.slice(0, 4);
        GpuBuffer<int[]> inLeft = left.slice(1, 2);
        GpuBuffer<int[]> right = all.slice(4, 4);
        left.close();
        assertThatIllegalStateException().isThrownBy(inLeft::read).withMessageContaining("is closed");
        assertThatIllegalStateException().isThrownBy(() -> left.slice(0, 1));
        assertThatIllegalStateException().isThrownBy(() -> new PartsGpu(device.gpu()).ints(Grid.of(1), left, right));
        assertThat(all.read()).isEqualTo(iota(8));
        assertThat(right.read()).containsExactly(4, 5, 6, 7);
        all.close();
        assertThatIllegalStateException().isThrownBy(right::read);
    }

    @OnEveryDevice
    void aGraphNeedsOnlyTheSlicesThatAreOlderThanIt(Device device) {
        Gpu gpu = device.gpu();
        PartsGpu parts = new PartsGpu(gpu);
        try (GpuBuffer<int[]> all = gpu.upload(iota(5))) {
            GpuBuffer<int[]> older = all.slice(1, 1);
            try (GpuGraph graph = gpu.capture(() -> {
                try (GpuBuffer<int[]> scratch = gpu.allocate(int[].class, 3);
                        GpuBuffer<int[]> newer = all.slice(3, 1)) {
                    parts.ints(Grid.of(1), older, scratch.slice(1, 1));
                    parts.ints(Grid.of(1), scratch.slice(1, 1), newer);
                }
            })) {
                for (int n = 0; n < 3; n++) graph.launch();
                assertThat(all.read()).containsExactly(0, 1, 2, 3 + 3 * 13, 4);
                older.close();
                assertThatIllegalStateException().isThrownBy(graph::launch);
            }
        }
    }

    @OnEveryDevice
    void theProfilerShowsWhatIsCopied(Device device) {
        Gpu gpu = device.gpu();
        PartsGpu parts = new PartsGpu(gpu);
        try (GpuBuffer<short[]> x = gpu.allocate(short[].class, 512);
                GpuBuffer<short[]> y = gpu.allocate(short[].class, 512)) {
            try (Profiler profiler = gpu.profile()) {
                parts.reversed(Grid.of(10), x.slice(1, 10), y.slice(3, 10));
                // One is only copied in, and the other, which the kernel fills, only back.
                assertThat(profiler.bytesCopiedForSlices()).isEqualTo(40);
                assertThat(profiler.toString()).containsPattern("slice_copy +2 +40");
            }
            try (Profiler profiler = gpu.profile()) {
                // An elementwise kernel is shifted instead.
                parts.shorts(Grid.of(10), x.slice(1, 10), y.slice(3, 10));
                assertThat(profiler.bytesCopiedForSlices()).isEqualTo(device.runsTranslatedCode() ? 0 : 40);
            }
            try (Profiler profiler = gpu.profile()) {
                parts.shorts(Grid.of(128), x.slice(128, 128), y.slice(256, 128));
                parts.shorts(Grid.of(512), x.slice(0, 512), y.slice(0, 512));
                assertThat(profiler.bytesCopiedForSlices()).isEqualTo(device.runsTranslatedCode() ? 0 : 512);
            }
        }
    }

    @OnTranslatedCode
    void autotuningRehearsesOnCopiesOfSlices(Device device, @TempDir Path cache) {
        try (Gpu gpu = Gpu.open(device.options().withAutotuning(cache))) {
            GpuBuffer<int[]> all = gpu.upload(iota(70));
            new PartsGpu(gpu).ints(Grid.of(4), gpu.upload(iota(4)), all.slice(64, 4));
            assertThat(all.read(63, 6)).containsExactly(63, 68, 72, 76, 80, 68);
            assertThat(cache).isNotEmptyDirectory();
        }
    }

    @OnTranslatedCode
    void onlyWebGpuCopiesAnAlignedSliceThatIsReadBesideAWrittenOne(Device device) {
        Gpu gpu = device.gpu();
        try (GpuBuffer<short[]> all = gpu.allocate(short[].class, 384);
                Profiler profiler = gpu.profile()) {
            all.slice(255, 1).fill((short) 7);
            new PartsGpu(gpu).reversed(Grid.of(128), all.slice(128, 128), all.slice(256, 128));
            assertThat(profiler.bytesCopiedForSlices())
                    .isEqualTo(device.extension().equals(".ptx") ? 0 : 256);
            assertThat(all.read(254, 4)).containsExactly(0, 7, 7, 0);
        }
    }
}
