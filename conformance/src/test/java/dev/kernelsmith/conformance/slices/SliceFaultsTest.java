package dev.kernelsmith.conformance.slices;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.kernelsmith.conformance.harness.Device;
import dev.kernelsmith.conformance.harness.OnEveryDevice;
import dev.kernelsmith.conformance.harness.OnTranslatedCode;
import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.GpuBuffer;
import dev.kernelsmith.runtime.GpuGraph;
import dev.kernelsmith.runtime.Grid;
import dev.kernelsmith.runtime.KernelFaultException;
import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.List;

/** A bad index changes nothing outside its slice, and a fault spoils only that range. */
class SliceFaultsTest {
    private static final int LENGTH = 600;

    /** Offsets and lengths: aligned at both ends, at one, at neither, and empty. */
    private static final int[][] RANGES = {{256, 32}, {256, 5}, {256, 18}, {251, 5}, {257, 2}, {256, 0}, {LENGTH, 0}};

    private static byte[] ones(int length) {
        byte[] ones = new byte[length];
        Arrays.fill(ones, (byte) 1);
        return ones;
    }

    private static void assertSpoiled(GpuBuffer<?> buffer, String cause) {
        assertThatExceptionOfType(KernelFaultException.class)
                .isThrownBy(buffer::read)
                .withMessageContaining(cause);
    }

    private static <A> void assertOutsideIsZero(GpuBuffer<A> all, int offset, int length) {
        for (A side : List.of(
                all.slice(0, offset).read(),
                all.slice(offset + length, LENGTH - offset - length).read())) {
            assertThat(side)
                    .as("beside %d elements at %d", length, offset)
                    .isEqualTo(Array.newInstance(side.getClass().getComponentType(), Array.getLength(side)));
        }
    }

    @OnEveryDevice
    void aKernelFaultsOutsideItsSlice(Device device) {
        for (int[] range : RANGES) {
            for (int first : new int[] {-1, range[1]}) {
                try (GpuBuffer<byte[]> all = device.gpu().allocate(byte[].class, LENGTH)) {
                    GpuBuffer<byte[]> slice = all.slice(range[0], range[1]);
                    new PartsGpu(device.gpu()).scatter(Grid.of(1), first, slice);
                    assertSpoiled(slice, "index " + first + " is out of bounds for y of length " + range[1]);
                    assertOutsideIsZero(all, range[0], range[1]);
                }
            }
        }
    }

    @OnTranslatedCode
    void aKernelWithoutChecksStaysInsideItsSlices(Device device) {
        Gpu gpu = device.gpu();
        for (int[] range : RANGES) {
            try (GpuBuffer<byte[]> y = gpu.allocate(byte[].class, LENGTH);
                    GpuBuffer<int[]> z = gpu.allocate(int[].class, LENGTH)) {
                new PartsGpu(gpu)
                        .scatterUnchecked(Grid.of(200), -70, y.slice(range[0], range[1]), z.slice(range[0], range[1]));
                assertOutsideIsZero(y, range[0], range[1]);
                assertOutsideIsZero(z, range[0], range[1]);
            }
        }
    }

    @OnEveryDevice
    void aFaultSpoilsWhatOverlapsUntilThatRangeIsRewritten(Device device) {
        PartsGpu parts = new PartsGpu(device.gpu());
        try (GpuBuffer<byte[]> all = device.gpu().upload(ones(20))) {
            parts.scatter(Grid.of(1), 6, all.slice(2, 6));
            parts.scatter(Grid.of(1), 44, all.slice(6, 4));
            assertSpoiled(all, "index 6 ");
            assertSpoiled(all.slice(7, 5), "index 6 ");
            assertSpoiled(all.slice(8, 5), "index 44 ");
            assertThat(all.slice(0, 2).read()).isEqualTo(ones(2));
            assertThat(all.slice(10, 10).read()).isEqualTo(ones(10));

            parts.bytes(Grid.of(1), all.slice(9, 1), all.slice(12, 1));
            all.slice(2, 1).copyTo(all.slice(14, 1));
            parts.bytes(Grid.of(1), all.slice(0, 1), all.slice(13, 1));
            assertSpoiled(all.slice(12, 1), "index 44 ");
            assertSpoiled(all.slice(14, 1), "index 6 ");
            assertThat(all.slice(13, 1).read()).containsExactly(3);

            all.slice(4, 2).fill((byte) 7);
            assertThat(all.slice(4, 2).read()).containsExactly(7, 7);
            assertSpoiled(all.slice(3, 2), "index 6 ");
            assertSpoiled(all.slice(5, 2), "index 6 ");
            all.slice(2, 13).write(ones(13));
            assertThat(all.read()).isEqualTo(ones(20));
        }
    }

    @OnEveryDevice
    void eachLaunchOfAGraphSpoilsOnlyItsSlice(Device device) {
        Gpu gpu = device.gpu();
        try (GpuBuffer<byte[]> all = gpu.allocate(byte[].class, LENGTH);
                GpuGraph graph = gpu.capture(() -> new PartsGpu(gpu).scatter(Grid.of(4), 0, all.slice(5, 3)))) {
            for (int n = 0; n < 3; n++) {
                graph.launch();
                assertSpoiled(all, "index 3 ");
                assertOutsideIsZero(all, 5, 3);
                all.slice(5, 3).fill((byte) 0);
                assertThat(all.read()).isEqualTo(new byte[LENGTH]);
            }
        }
    }
}
