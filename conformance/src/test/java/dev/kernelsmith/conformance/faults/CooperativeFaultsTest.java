package dev.kernelsmith.conformance.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.annotation.LocalId;
import dev.kernelsmith.annotation.Pad;
import dev.kernelsmith.annotation.Shared;
import dev.kernelsmith.conformance.harness.Device;
import dev.kernelsmith.conformance.harness.Inputs;
import dev.kernelsmith.conformance.harness.OnEveryDevice;
import dev.kernelsmith.conformance.harness.WithAndWithoutSubgroups;
import dev.kernelsmith.intrinsic.Atomics;
import dev.kernelsmith.intrinsic.Workgroup;
import dev.kernelsmith.runtime.Grid;
import dev.kernelsmith.runtime.KernelFaultException;
import java.util.function.BiConsumer;

/** An invocation that faults does not leave the rest of its workgroup waiting, and its own fault is the one reported. */
class CooperativeFaultsTest {
    private static final int GROUP = 32;

    @Kernel(workgroupSize = GROUP)
    static void beforeBarriers(@GlobalId int i, @LocalId int lane, @Shared(GROUP) int[] tile, int rounds, int[] x) {
        tile[lane] = x[i == 40 ? -3 : i];
        for (int round = 0; round < rounds; round++) {
            Workgroup.barrier();
            int next = tile[(lane + 1) % GROUP];
            Workgroup.barrier();
            tile[lane] = next;
        }
        x[i] = tile[lane];
    }

    @Kernel(workgroupSize = GROUP)
    static void searchTogether(@LocalId int lane, int[] x) {
        int at = lane;
        while (!Workgroup.any(x[at] == 12345)) at += GROUP;
    }

    @Kernel(workgroupSize = GROUP)
    static void outsideShared(@GlobalId int i, @LocalId int lane, @Shared(GROUP) int[] tile, int[] x) {
        tile[lane] = i;
        Workgroup.barrier();
        x[i] = tile[lane + 1];
    }

    @Kernel(workgroupSize = GROUP)
    static void outsideASharedRow(@GlobalId int i, @LocalId int lane, @Shared({2, GROUP}) int[][] tile, int[] x) {
        x[i] = tile[0][lane + 1];
    }

    @Kernel(workgroupSize = GROUP)
    static void divisionInACollective(@GlobalId int i, int[] x) {
        x[i] = Workgroup.sum(100 / (i - 40));
    }

    @Kernel(workgroupSize = GROUP)
    static void broadcast(@GlobalId int i, int from, int[] x) {
        x[i] = Workgroup.broadcast(i, from);
    }

    @Kernel
    static void atomicOutside(@GlobalId int i, @Pad(0) int[] x) {
        Atomics.add(x, i + 1, 1);
    }

    @WithAndWithoutSubgroups
    void barriersAndCollectivesAreStillPassed(Device device) {
        assertFaults(device, "index -3 .* x of length 64", (kernels, x) -> kernels.beforeBarriers(Grid.of(64), 5, x));
        assertFaults(
                device, "index [6-9]\\d .* x of length 64", (kernels, x) -> kernels.searchTogether(Grid.of(GROUP), x));
        assertFaults(device, "division by zero", (kernels, x) -> kernels.divisionInACollective(Grid.of(64), x));
    }

    @OnEveryDevice
    void sharedArraysAreChecked(Device device) {
        assertFaults(device, "index 32 .* tile of length 32", (kernels, x) -> kernels.outsideShared(Grid.of(64), x));
        assertFaults(
                device, "index 32 .* tile\\S* of length 32", (kernels, x) -> kernels.outsideASharedRow(Grid.of(64), x));
    }

    @WithAndWithoutSubgroups
    void aBroadcastFromOutsideTheWorkgroupFaults(Device device) {
        assertFaults(device, "broadcast", (kernels, x) -> kernels.broadcast(Grid.of(64), GROUP, x));
        assertFaults(device, "broadcast", (kernels, x) -> kernels.broadcast(Grid.of(64), -1, x));
    }

    @OnEveryDevice
    void atomicsAreCheckedEvenWithPadding(Device device) {
        assertFaults(device, "index 64 .* x of length 64", (kernels, x) -> kernels.atomicOutside(Grid.of(64), x));
    }

    private static void assertFaults(
            Device device, String pattern, BiConsumer<CooperativeFaultsTestGpu, int[]> launch) {
        int[] x = Inputs.ints("x", 64);
        assertThatExceptionOfType(KernelFaultException.class)
                .isThrownBy(() -> launch.accept(new CooperativeFaultsTestGpu(device.gpu()), x))
                .withMessageMatching("(?s).*CooperativeFaultsTest.java:\\d+.*" + pattern + ".*");
        assertThat(x).isEqualTo(Inputs.ints("x", 64));
    }
}
