package dev.kernelsmith.conformance.workgroup;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.annotation.LocalId;
import dev.kernelsmith.conformance.harness.Device;
import dev.kernelsmith.conformance.harness.OnEveryDevice;
import dev.kernelsmith.intrinsic.Atomics;
import dev.kernelsmith.intrinsic.Workgroup;
import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.Grid;
import java.time.Duration;
import java.util.stream.IntStream;

/** Workgroups that wait for earlier ones, on the devices that declare it safe. */
class WaitingTest {
    @Kernel(workgroupSize = 2)
    static void chain(@LocalId int lane, int[] ticket, int[] done) {
        int taken = 0;
        if (lane == 0) taken = Atomics.add(ticket, 0, 1);
        int own = Workgroup.broadcast(taken, 0);
        int before = 0;
        while (lane == 1 && own > 0 && before == 0) before = Atomics.get(done, own - 1);
        int sum = Workgroup.sum(before);
        if (lane == 0) Atomics.exchange(done, own, sum + 1);
    }

    /** The launch has more workgroups than a GPU holds at once, and is split into parts where the device does that. */
    @OnEveryDevice
    void eachWorkgroupGetsWhatTheOneBeforeItWrote(Device device) {
        assumeTrue(device.gpu().info().features().contains("forward-progress"), "The device lacks forward-progress");
        int[] done = new int[5000];
        try (Gpu gpu = Gpu.open(device.options().withTimeSlice(Duration.ofMillis(1)))) {
            new WaitingTestGpu(gpu).chain(Grid.workgroups(done.length), new int[1], done);
        }
        assertThat(done).isEqualTo(IntStream.rangeClosed(1, done.length).toArray());
    }
}
