package dev.kernelsmith.runtime.webgpu;

import static dev.kernelsmith.runtime.Handwritten.CHURN;
import static dev.kernelsmith.runtime.Handwritten.COUNT_ROW;
import static dev.kernelsmith.runtime.Handwritten.queue;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.GpuBuffer;
import dev.kernelsmith.runtime.Grid;
import dev.kernelsmith.runtime.Handwritten;
import dev.kernelsmith.runtime.TestDevices;
import dev.kernelsmith.runtime.driver.Backend;
import dev.kernelsmith.runtime.launch.CostTable;
import dev.kernelsmith.runtime.launch.SliceCost;
import dev.kernelsmith.runtime.webgpu.api.Adapter;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** How work is divided among submits. */
class SubmitTest {

    private final Spy spy = new Spy();

    @Test
    void shortLaunchesShareSubmits() {
        try (Gpu gpu = spy.open(TestDevices.webGpu().withTimeSlice(Duration.ofDays(1)))) {
            GpuBuffer<int[]> counts = gpu.allocate(int[].class, 1);
            for (int i = 0; i < 4000; i++) {
                queue(COUNT_ROW, gpu, Grid.of(1), counts);
            }
            assertThat(counts.read()).containsExactly(4000);
            assertThat(spy.takeSubmits()).contains((long) Batch.MAX_LAUNCHES);
        }
    }

    @Test
    void aSmallReadOnVulkanMapsNothing() {
        assumeTrue(TestDevices.adapter().capabilities().backend() == Backend.VULKAN
                && TestDevices.adapter().binding().name().equals("wgpu-native"));
        try (Gpu gpu = spy.open()) {
            GpuBuffer<int[]> counts = gpu.allocate(int[].class, 3);
            for (int i = 1; i <= 3 * CommandQueue.MAX_BATCHES_IN_FLIGHT; i++) {
                queue(COUNT_ROW, gpu, Grid.of(2), counts);
                assertThat(counts.read()).containsExactly(i, i, 0);
            }
            assertThat(spy.calls("map")).isZero();
            gpu.allocate(int[].class, 1 << 16).read();
            assertThat(spy.calls("map")).isPositive();
        }
    }

    @Test
    void aBatchTakesLaunchesUntilItHasEnoughToRun() {
        Adapter adapter = TestDevices.adapter();
        Policy policy = Policy.of(adapter.capabilities(), 1_000_000);
        Resources resources = new Resources(adapter.open(), adapter.capabilities(), policy, Set.of());
        try {
            SliceCost.Share launch = new SliceCost.Share(new CostTable(1_000_000, 1).at(0), 4, 10, 4);
            Batch batch = new Batch(resources, 0, 100);
            while (batch.hasTimeFor(launch)) {
                batch.addLaunch(launch);
            }
            assertThat(batch.shares()).hasSize(3);
            assertThat(batch.isFull())
                    .as("a read of the results may still join it")
                    .isFalse();
        } finally {
            resources.close();
        }
    }

    @Test
    void aLaunchBeyondTheTimeSliceGoesInTheSmallestSlices() {
        int slice = Policy.of(TestDevices.adapter().capabilities(), 1).minSliceWorkgroups();
        int n = 10 * slice * 64;
        try (Gpu gpu = spy.open(TestDevices.webGpu().withTimeSlice(Duration.ofNanos(1)))) {
            GpuBuffer<int[]> out = gpu.allocate(int[].class, n);
            queue(CHURN, gpu, Grid.of(n), 3, out);
            queue(CHURN, gpu, Grid.of(n), 2, out);
            assertThat(out.read())
                    .isEqualTo(IntStream.range(0, n)
                            .map(i -> Handwritten.churned(i, 2))
                            .toArray());
            assertThat(spy.takeSubmits()).hasSize(20).containsOnly((long) slice);
        }
    }

    @Test
    void aLaunchIsTriedInGrowingSlicesUntilItsSizeIsKnownToBeShort() {
        long slice = Policy.of(TestDevices.adapter().capabilities(), 1).minSliceWorkgroups();
        Grid grid = Grid.of((int) (16 * slice * 64));
        try (Gpu gpu = spy.open(TestDevices.webGpu().withTimeSlice(Duration.ofDays(1)))) {
            GpuBuffer<int[]> out = gpu.allocate(int[].class, (int) (16 * slice * 64));
            IntFunction<List<Long>> submits = rounds -> {
                queue(CHURN, gpu, grid, rounds, out);
                gpu.finish();
                return spy.takeSubmits();
            };
            assertThat(submits.apply(2)).startsWith(slice, 4 * slice);
            assertThat(submits.apply(3)).containsExactly(16 * slice);
            assertThat(submits.apply(100))
                    .as("a larger argument may mean a longer loop")
                    .startsWith(slice, 4 * slice);
        }
    }
}
