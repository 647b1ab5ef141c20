package dev.kernelsmith.runtime;

import static dev.kernelsmith.runtime.Handwritten.AXPY;
import static dev.kernelsmith.runtime.Handwritten.iota;
import static dev.kernelsmith.runtime.Handwritten.queue;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import org.junit.jupiter.api.Test;

/** The conformance suite has the rest. The kernels here are of format 1. */
class SliceTest {
    @OnEachDevice
    void aKernelOfFormat1TakesSlicesInPlaceAndCopied(Gpu gpu) {
        for (int[] offsets : new int[][] {{0, 64}, {64, 131}, {3, 128}, {7, 7}, {64, 64}}) {
            GpuBuffer<int[]> all = gpu.upload(iota(200));
            queue(AXPY, gpu, Grid.of(16), 2, all.slice(offsets[0], 16), all.slice(offsets[1], 16));
            int[] expected = iota(200);
            for (int i = 0; i < 16; i++) {
                expected[offsets[1] + i] += 2 * (offsets[0] + i);
            }
            assertThat(all.read()).isEqualTo(expected);
        }
    }

    @OnEachDevice
    void onlyTheJvmRunsAKernelOfFormat1OnSlicesThatOverlapInPart(Gpu gpu) {
        GpuBuffer<int[]> all = gpu.upload(new int[] {0, 5, 7});
        // The first invocation adds zero to what the second reads, so their order does not matter.
        Runnable launch = () -> queue(AXPY, gpu, Grid.of(2), 2, all.slice(0, 2), all.slice(1, 2));
        if (gpu.info().backend().equals("JVM")) {
            launch.run();
            assertThat(all.read()).containsExactly(0, 5, 17);
        } else {
            assertThatIllegalArgumentException()
                    .isThrownBy(launch::run)
                    .withMessageContainingAll(
                            "x and y of kernel Handwritten.axpy overlap in part",
                            "int[2] (a slice of int[3] at 1)",
                            "Recompile dev.kernelsmith.runtime.Handwritten");
            assertThat(all.read()).containsExactly(0, 5, 7);
        }
    }

    @OnEachDevice
    void aKernelOfFormat1FaultsAtTheEndOfItsSlice(Gpu gpu) {
        GpuBuffer<int[]> all = gpu.upload(iota(100));
        queue(AXPY, gpu, Grid.of(30), 2, gpu.upload(iota(30)), all.slice(64, 16));
        assertThatThrownBy(all::read).isInstanceOf(KernelFaultException.class).hasMessageContaining("y of length 16");
        assertThat(all.slice(80, 20).read()).isEqualTo(Arrays.copyOfRange(iota(100), 80, 100));
    }

    @OnEachDevice
    void aSliceKeepsItsParentFromBeingCollected(Gpu gpu) {
        GpuBuffer<int[]> slice = gpu.upload(iota(9)).slice(1, 7).slice(2, 2);
        for (int n = 0; n < 3; n++) {
            System.gc();
            gpu.allocate(int[].class, 9);
        }
        assertThat(slice.read()).containsExactly(3, 4);
    }

    @Test
    void theNoOpDeviceChecksSlicesAndRecordsThem() {
        try (Gpu gpu = Gpu.open(GpuOptions.defaults().withDevice(GpuOptions.Device.NO_OP))) {
            GpuBuffer<int[]> all = gpu.upload(iota(4));
            GpuBuffer<int[]> right = all.slice(2, 2);
            assertThatIllegalArgumentException().isThrownBy(() -> queue(AXPY, gpu, Grid.of(2), 2f, right, right));
            queue(AXPY, gpu, Grid.of(2), 2, all.slice(0, 2), right);
            assertThat(gpu.takeRecordedLaunches())
                    .singleElement()
                    .satisfies(launch -> assertThat(launch.arguments().get("y")).isSameAs(right));
            assertThat(right.read()).containsExactly(2, 3);
        }
    }
}
