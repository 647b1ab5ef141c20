package dev.kernelsmith.runtime;

import static dev.kernelsmith.runtime.Handwritten.AXPY;
import static dev.kernelsmith.runtime.Handwritten.iota;
import static dev.kernelsmith.runtime.Handwritten.queue;
import static dev.kernelsmith.runtime.Handwritten.withArrays;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class IndirectGridTest {
    @OnEachDevice
    void anEarlierKernelSizesALaterOneWhichIsStillGuarded(Gpu gpu) {
        GpuBuffer<int[]> count = gpu.upload(new int[] {9, 0});
        GpuBuffer<int[]> step = gpu.upload(new int[] {0, 1});
        GpuBuffer<int[]> ones = gpu.allocate(int[].class, 300);
        GpuBuffer<int[]> sums = gpu.allocate(int[].class, 300);
        ones.fill(1);
        for (int n = 0; n < 300; n++) {
            queue(AXPY, gpu, Grid.indirect(count, 1, 1), 1, ones, sums);
            queue(AXPY, gpu, Grid.of(2), 1, step, count);
        }
        assertThat(sums.read())
                .isEqualTo(IntStream.range(0, 300).map(i -> 299 - i).toArray());
    }

    @OnEachDevice
    void coversLongRowsAndBoxes(Gpu gpu) {
        GpuBuffer<int[]> extents = gpu.upload(new int[] {200_003, 5, 3, 7});
        GpuBuffer<int[]> row = gpu.allocate(int[].class, 200_010);
        GpuBuffer<int[]> box = gpu.allocate(int[].class, 110);
        queue(Handwritten.COUNT_ROW, gpu, Grid.indirect(extents, 0, 1), row);
        queue(Handwritten.COUNT_BOX, gpu, Grid.indirect(extents, 1, 3), box);
        queue(Handwritten.COUNT_BOX, gpu, Grid.indirect(extents, 1, 2), box);
        assertThat(row.read())
                .isEqualTo(IntStream.range(0, 200_010)
                        .map(i -> i < 200_003 ? 1 : 0)
                        .toArray());
        assertThat(box.read())
                .isEqualTo(IntStream.range(0, 110)
                        .map(i -> i < 15 ? 2 : i < 105 ? 1 : 0)
                        .toArray());
    }

    @OnEachDevice
    void theKernelMayWriteTheBufferWithItsOwnGrid(Gpu gpu) {
        GpuBuffer<int[]> counts = gpu.upload(new int[] {2, 0, 0});
        queue(Handwritten.COUNT_ROW, gpu, Grid.indirect(counts, 0, 1), counts);
        assertThat(counts.read()).containsExactly(3, 1, 0);
    }

    @OnEachDevice
    void worksWithArrays(Gpu gpu) {
        int[] y = new int[4];
        withArrays(AXPY, gpu, Grid.indirect(gpu.upload(new int[] {3}), 0, 1), 2, iota(4), y);
        assertThat(y).containsExactly(0, 2, 4, 0);
        assertThatThrownBy(() -> withArrays(AXPY, gpu, Grid.indirect(gpu.upload(new int[] {-3}), 0, 1), 2, y, y))
                .isInstanceOf(KernelFaultException.class);
    }

    @OnEachDevice
    void aBadExtentIsTheLaunchsFault(Gpu gpu) {
        GpuBuffer<int[]> extents = gpu.upload(new int[] {-1, 2, 2});
        GpuBuffer<int[]> counts = gpu.allocate(int[].class, 4);
        queue(Handwritten.COUNT_ROW, gpu, Grid.indirect(extents, 0, 1), counts);
        assertThatThrownBy(counts::read).hasMessageContainingAll("Handwritten.countRow", "extent of -1 along X");
        queue(Handwritten.COUNT_ROW, gpu, Grid.indirect(extents, 1, 2), counts);
        assertThatThrownBy(gpu::finish).hasMessageEndingWith("extent of 2 along Y, but it has no id on that axis");
    }

    @OnEachDevice
    void spoiledExtentsSpoilTheOutputs(Gpu gpu) {
        GpuBuffer<int[]> extents = gpu.allocate(int[].class, 1);
        GpuBuffer<int[]> counts = gpu.allocate(int[].class, 4);
        queue(AXPY, gpu, Grid.of(2), 0, counts, extents);
        queue(Handwritten.COUNT_ROW, gpu, Grid.indirect(extents, 0, 1), counts);
        assertThatThrownBy(counts::read).hasMessageContaining("Handwritten.axpy");
    }

    @OnEachDevice
    void checksItsBuffer(Gpu gpu) {
        GpuBuffer<int[]> extents = gpu.allocate(int[].class, 2);
        assertThatThrownBy(() -> Grid.indirect(extents, 1, 2)).isInstanceOf(IndexOutOfBoundsException.class);
        assertThatThrownBy(() -> Grid.indirect(extents, 0, 0)).hasMessageContaining("1, 2 or 3");
        Grid grid = Grid.indirect(extents, 0, 1);
        extents.close();
        assertThatThrownBy(() -> queue(Handwritten.COUNT_ROW, gpu, grid, gpu.allocate(int[].class, 1)))
                .hasMessageContainingAll("grid of kernel Handwritten.countRow", "closed");
    }

    @Test
    void aBoxBeyondOneDispatchIsAFault() {
        try (Gpu gpu = TestDevices.open()) {
            GpuBuffer<int[]> extents = gpu.upload(new int[] {1, 70_000});
            queue(Handwritten.COUNT_BOX, gpu, Grid.indirect(extents, 0, 2), gpu.allocate(int[].class, 70_000));
            assertThatThrownBy(gpu::finish).hasMessageContainingAll("70000", "65535");
        }
    }
}
