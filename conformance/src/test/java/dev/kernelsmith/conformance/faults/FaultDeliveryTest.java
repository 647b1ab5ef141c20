package dev.kernelsmith.conformance.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.conformance.harness.Device;
import dev.kernelsmith.conformance.harness.Extent;
import dev.kernelsmith.conformance.harness.KernelMethod;
import dev.kernelsmith.conformance.harness.OnEveryDevice;
import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.GpuBuffer;
import dev.kernelsmith.runtime.Grid;
import dev.kernelsmith.runtime.KernelFaultException;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** Who is told of a fault, and what it spoils. */
class FaultDeliveryTest {
    private static final Grid GRID = Grid.of(4);

    @Kernel
    static void shifted(@GlobalId int i, int shift, int[] source, int[] target) {
        target[i] = source[i + shift] + 1;
    }

    @Kernel
    static void fill(@GlobalId int i, int[] target) {
        target[i] = i;
    }

    @Kernel(boundsChecks = false)
    static void unchecked(@GlobalId int i, int[] source, int[] target) {
        target[i] = source[i] + 1;
    }

    /** A device of its own, with three buffers of four elements. */
    private record Bench(
            Gpu gpu,
            FaultDeliveryTestGpu kernels,
            GpuBuffer<int[]> source,
            GpuBuffer<int[]> target,
            GpuBuffer<int[]> other)
            implements AutoCloseable {
        static Bench on(Device device) {
            Gpu gpu = device.open();
            return new Bench(
                    gpu,
                    new FaultDeliveryTestGpu(gpu),
                    gpu.upload(new int[] {1, 2, 3, 4}),
                    gpu.allocate(int[].class, 4),
                    gpu.allocate(int[].class, 4));
        }

        void spoilTarget() {
            kernels.shifted(GRID, 1, source, target);
        }

        @Override
        public void close() {
            gpu.close();
        }
    }

    private static void assertFaults(ThrowingCallable call) {
        assertThatExceptionOfType(KernelFaultException.class)
                .isThrownBy(call)
                .withMessageContainingAll("shifted", "index 4", "source", "length 4");
    }

    @OnEveryDevice
    void aCallWithArraysThrowsItsOwnFaultAndNoOther(Device device) {
        try (Bench bench = Bench.on(device)) {
            bench.spoilTarget();
            int[] target = {9, 9, 9, 9};
            assertThatExceptionOfType(KernelFaultException.class)
                    .isThrownBy(() -> bench.kernels.shifted(GRID, -1, new int[4], target))
                    .withMessageContaining("index -1");
            assertThat(target).containsOnly(9);
            bench.kernels.shifted(GRID, 0, new int[4], target);
            assertThat(target).containsOnly(1);
            assertFaults(bench.gpu::finish);
            bench.gpu.finish();
        }
    }

    @OnEveryDevice
    void anEmptyArrayHasNoElement(Device device) {
        KernelMethod.of(FaultDeliveryTest.class, "shifted")
                .assertFaultsLikeJava(device, "index 0 .* source of length 0", Extent.of(1), 0, new int[0], new int[1]);
        KernelMethod.of(FaultDeliveryTest.class, "fill")
                .assertFaultsLikeJava(device, "index 0 .* target of length 0", Extent.of(1), new int[0]);
    }

    @OnEveryDevice
    void aGridLongerThanItsArrayFaults(Device device) {
        for (int length : new int[] {1, 255, 256, 1023, 1024}) {
            KernelMethod.of(FaultDeliveryTest.class, "fill")
                    .assertFaultsLikeJava(device, "index " + length + " ", Extent.of(length + 1), new int[length]);
        }
    }

    @OnEveryDevice
    void onlyWhatTheLaunchMayWriteIsSpoiled(Device device) {
        try (Bench bench = Bench.on(device)) {
            bench.spoilTarget();
            bench.kernels.shifted(GRID, 0, bench.source, bench.other);
            assertThat(bench.source.read()).containsExactly(1, 2, 3, 4);
            assertThat(bench.other.read()).containsExactly(2, 3, 4, 5);
            assertFaults(bench.target::read);
            assertFaults(bench.target::read);
            assertThatThrownBy(bench.target.readAsync()::join).hasCauseInstanceOf(KernelFaultException.class);
        }
    }

    @OnEveryDevice
    void launchesAndCopiesPassTheDamageOn(Device device) {
        try (Bench bench = Bench.on(device)) {
            bench.spoilTarget();
            bench.kernels.unchecked(GRID, bench.target, bench.other);
            bench.other.copyTo(bench.source);
            assertFaults(bench.other::read);
            assertFaults(bench.source::read);
        }
    }

    @OnEveryDevice
    void onlyAWholeRewriteRepairs(Device device) {
        try (Bench bench = Bench.on(device)) {
            bench.spoilTarget();
            bench.target.write(0, new int[3], 0, 3);
            bench.kernels.fill(Grid.of(3), bench.target);
            assertFaults(bench.target::read);
            bench.target.write(new int[] {5, 6, 7, 8});
            assertThat(bench.target.read()).containsExactly(5, 6, 7, 8);

            bench.spoilTarget();
            bench.kernels.fill(GRID, bench.target);
            assertThat(bench.target.read()).containsExactly(0, 1, 2, 3);
            assertFaults(bench.gpu::finish);
        }
    }

    @OnEveryDevice
    void oneFaultAmongManyQueuedLaunchesIsFound(Device device) {
        try (Bench bench = Bench.on(device)) {
            for (int n = 0; n < 3000; n++) {
                bench.kernels.shifted(GRID, 0, bench.source, bench.other);
                if (n == 1234) bench.spoilTarget();
            }
            assertFaults(bench.gpu::finish);
            bench.gpu.finish();
            assertThat(bench.other.read()).containsExactly(2, 3, 4, 5);
        }
    }

    @OnEveryDevice
    void anotherThreadsFaultIsLeftForClose(Device device) throws InterruptedException {
        Bench bench = Bench.on(device);
        Thread thread = new Thread(bench::spoilTarget);
        thread.start();
        thread.join();
        bench.gpu.finish();
        assertFaults(bench::close);
    }
}
