package dev.kernelsmith.conformance.plain;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.conformance.harness.Device;
import dev.kernelsmith.conformance.harness.Extent;
import dev.kernelsmith.conformance.harness.KernelMethod;
import dev.kernelsmith.conformance.harness.OnEveryDevice;
import dev.kernelsmith.intrinsic.Workgroup;
import dev.kernelsmith.runtime.KernelFaultException;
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

    private static List<KernelMethod> bothWays(String name) {
        return List.of(KernelMethod.of(CooperationTest.class, name), forwarders.kernel(name));
    }
}
