package dev.kernelsmith.conformance.plain;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.annotation.LocalId;
import dev.kernelsmith.annotation.Pad;
import dev.kernelsmith.annotation.Shared;
import dev.kernelsmith.conformance.harness.Device;
import dev.kernelsmith.conformance.harness.Extent;
import dev.kernelsmith.conformance.harness.Forwarders;
import dev.kernelsmith.conformance.harness.Inputs;
import dev.kernelsmith.conformance.harness.KernelMethod;
import dev.kernelsmith.conformance.harness.OnEveryDevice;
import dev.kernelsmith.intrinsic.Atomics;
import dev.kernelsmith.intrinsic.Workgroup;
import dev.kernelsmith.runtime.KernelFaultException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;

/** The constructs of this package beside barriers and the overshoot guard, from source and from the class file. */
public class CooperationTest {
    private static final int ITEMS = 100;
    private static Forwarders forwarders;

    @BeforeAll
    static void compile() {
        forwarders = new Forwarders(CooperationTest.class);
    }

    @AfterAll
    static void delete() {
        forwarders.close();
    }

    static int checked(int index, int limit) {
        if (index < limit) return index;
        throw new IllegalArgumentException("over " + limit);
    }

    @Kernel(workgroupSize = 64)
    public static void checkedIndex(@GlobalId int i, int limit, int[] out) {
        int index = checked(i, limit);
        int size = Workgroup.sum(1);
        out[index] = size + i;
    }

    @OnEveryDevice
    void anIndexThatHasPassedACheckIsStillGuarded(Device device) {
        for (KernelMethod kernel : bothWays("checkedIndex")) {
            int[] out = new int[ITEMS];
            kernel.launchWithArrays(device.gpu(), Extent.of(ITEMS), new Object[] {1000, out});
            assertThat(out).isEqualTo(IntStream.range(64, 64 + ITEMS).toArray());

            assertThatExceptionOfType(KernelFaultException.class)
                    .isThrownBy(() -> kernel.launchWithArrays(device.gpu(), Extent.of(ITEMS), new Object[] {70, out}))
                    .withMessageContaining("java.lang.IllegalArgumentException: over 70");
        }
    }

    @Kernel(workgroupSize = 64)
    public static void scan(
            @GlobalId int i,
            @LocalId int lane,
            boolean second,
            @Pad(0) int[] x,
            @Shared(64) int[] ping,
            @Shared(64) int[] pong,
            int[] left,
            int[] right) {
        int[] from = ping;
        int[] to = pong;
        from[lane] = x[i];
        for (int step = 1; step < 64; step *= 2) {
            Workgroup.barrier();
            to[lane] = from[lane] + (lane >= step ? from[lane - step] : 0);
            int[] spare = from;
            from = to;
            to = spare;
        }
        int[] out = second ? right : left;
        out[i] = from[lane];
        Atomics.add(out, i, Workgroup.sum(1));
    }

    @OnEveryDevice
    void sharedArraysAreSwappedAndAChosenBufferIsGuarded(Device device) {
        int[] x = Inputs.ints("x", ITEMS);
        int[] sums = IntStream.range(0, ITEMS)
                .map(i -> 64 + Arrays.stream(x, i / 64 * 64, i + 1).sum())
                .toArray();
        for (KernelMethod kernel : bothWays("scan")) {
            for (boolean second : List.of(false, true)) {
                int[] left = new int[ITEMS];
                int[] right = new int[ITEMS];
                kernel.launchWithArrays(device.gpu(), Extent.of(ITEMS), new Object[] {second, x, left, right});
                assertThat(second ? right : left).isEqualTo(sums);
                assertThat(second ? left : right).containsOnly(0);
            }
        }
    }

    private static List<KernelMethod> bothWays(String name) {
        return List.of(KernelMethod.of(CooperationTest.class, name), forwarders.kernel(name));
    }
}
