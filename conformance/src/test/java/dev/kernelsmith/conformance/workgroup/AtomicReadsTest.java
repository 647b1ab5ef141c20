package dev.kernelsmith.conformance.workgroup;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.annotation.LocalId;
import dev.kernelsmith.annotation.Shared;
import dev.kernelsmith.conformance.harness.BothFrontEnds;
import dev.kernelsmith.conformance.harness.Device;
import dev.kernelsmith.conformance.harness.Extent;
import dev.kernelsmith.conformance.harness.KernelMethod;
import dev.kernelsmith.conformance.harness.OnEveryDevice;
import dev.kernelsmith.intrinsic.Atomics;
import dev.kernelsmith.intrinsic.Workgroup;
import dev.kernelsmith.runtime.Grid;
import dev.kernelsmith.runtime.KernelFaultException;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;

/** {@code Atomics.get} on ints and floats, which every device has. */
public class AtomicReadsTest {
    private static final int GROUP = 64;
    private static final BothFrontEnds KERNELS = new BothFrontEnds(AtomicReadsTest.class);

    @AfterAll
    static void deleteClasses() {
        KERNELS.close();
    }

    @Kernel
    public static void tickets(@GlobalId int i, int[] counter, int[] out) {
        int seen;
        do {
            seen = Atomics.get(counter, 0);
        } while (!Atomics.compareAndSet(counter, 0, seen, seen + 1));
        out[i] = seen;
    }

    @OnEveryDevice
    void eachPassOfALoopReadsAgain(Device device) {
        for (KernelMethod kernel : KERNELS.of("tickets", device)) {
            int[] counter = new int[1];
            int[] out = new int[500];
            kernel.launchWithArrays(device.gpu(), Extent.of(out.length), new Object[] {counter, out});
            assertThat(counter).containsExactly(out.length);
            assertThat(Arrays.stream(out).sorted().toArray())
                    .isEqualTo(IntStream.range(0, out.length).toArray());
        }
    }

    @Kernel
    public static void peeks(@GlobalId int i, float[] x, float[] largest) {
        if (Atomics.get(x, i) > Atomics.get(largest, 0)) Atomics.max(largest, 0, x[i]);
        if (Atomics.get(x, 0) < x[i]) Atomics.add(largest, 1, 1f);
    }

    @OnEveryDevice
    void aReadRacesNeitherWithUpdatesNorWithPlainReads(Device device) {
        float[] x = new float[3000];
        SplittableRandom random = new SplittableRandom(1);
        for (int i = 0; i < x.length; i++) x[i] = random.nextFloat();
        for (KernelMethod kernel : KERNELS.of("peeks", device))
            kernel.assertMatchesJava(device, Extent.of(x.length), x, new float[2]);
    }

    @Kernel
    public static void ownStores(@GlobalId int i, int[] a, int[] b, int[] out) {
        int before = Atomics.get(b, i);
        for (int k = 0; k < 3; k++) {
            a[i] += k + 1;
            out[i] = out[i] * 31 + Atomics.get(b, i) - before;
        }
    }

    @OnEveryDevice
    void aReadSeesAStoreThroughAnotherParameter(Device device) {
        int[] a = new SplittableRandom(2).ints(300).toArray();
        for (KernelMethod kernel : KERNELS.of("ownStores", device)) {
            kernel.assertMatchesJava(device, Extent.of(a.length), a, a, new int[a.length]);
            kernel.assertMatchesJava(device, Extent.of(a.length), a, a.clone(), new int[a.length]);
        }
        KernelMethod.of(AtomicReadsTest.class, "ownStores")
                .assertFaultsLikeJava(device, "index 7", Extent.of(8), a, new int[7], new int[8]);
    }

    @Kernel(workgroupSize = GROUP)
    public static void cooperating(@GlobalId int i, @LocalId int lane, @Shared(2) int[] count, int[] x, int[] out) {
        Atomics.add(count, 0, Atomics.get(x, i) + Atomics.get(count, 1));
        Workgroup.barrier();
        out[lane] = Atomics.get(count, 0);
    }

    @OnEveryDevice
    void aReadOfItsOwnItemPastTheGridGivesZero(Device device) {
        for (KernelMethod kernel : KERNELS.of("cooperating", device)) {
            int[] out = new int[GROUP];
            kernel.launchWithArrays(device.gpu(), Extent.of(3), new Object[] {new int[] {1, 20, 300, 4000}, out});
            assertThat(out).containsOnly(321);
        }
    }

    @Kernel
    public static void racing(@GlobalId int i, int[] flag, int[] out) {
        if (i == 1) flag[0] = 1;
        out[i] = Atomics.get(flag, 0);
    }

    @Test
    void theCheckedDeviceFindsARaceWithAPlainStore() {
        AtomicReadsTestGpu kernels =
                new AtomicReadsTestGpu(Device.of(Device.Kind.CHECKED).gpu());
        assertThatExceptionOfType(KernelFaultException.class)
                .isThrownBy(() -> kernels.racing(Grid.of(2), new int[1], new int[2]))
                .withMessageContainingAll("data race on flag[0]", "read atomically", "use Atomics for both");
    }
}
