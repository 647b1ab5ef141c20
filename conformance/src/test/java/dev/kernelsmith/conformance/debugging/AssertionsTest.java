package dev.kernelsmith.conformance.debugging;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.kernelsmith.conformance.harness.Device;
import dev.kernelsmith.conformance.harness.OnEveryDevice;
import dev.kernelsmith.conformance.harness.WithAndWithoutSubgroups;
import dev.kernelsmith.runtime.Grid;
import dev.kernelsmith.runtime.KernelFaultException;

/** {@code assert} in a kernel follows the assertion status of its class. */
class AssertionsTest {
    static {
        ClassLoader loader = AssertionsTest.class.getClassLoader();
        loader.setClassAssertionStatus(AssertionsTest.class.getPackageName() + ".Asserting", true);
        loader.setClassAssertionStatus(AssertionsTest.class.getPackageName() + ".Trusting", false);
    }

    @OnEveryDevice
    void aTrueAssertionRunsItsConditionButNotItsMessage(Device device) {
        int[] x = {1, 2, 3};
        new AssertingGpu(device.gpu()).withSideEffects(Grid.of(3), x);
        assertThat(x).containsExactly(2, 3, 4);
    }

    @OnEveryDevice
    void aFalseAssertionIsAFaultWithItsMessage(Device device) {
        int[] x = {1, -2, 3};
        assertThatExceptionOfType(KernelFaultException.class)
                .isThrownBy(() -> new AssertingGpu(device.gpu()).withValues(Grid.of(3), x))
                .withMessageContainingAll(
                        "withValues", "Asserting.java:", "100% wrong: x[1] = -2, -0.5 -8589934592 b true -0.25");
        assertThat(x).containsExactly(1, -2, 3);
    }

    @OnEveryDevice
    void aFailedAssertionInAHelperEndsAnEndlessLoop(Device device) {
        assertThatExceptionOfType(KernelFaultException.class)
                .isThrownBy(() -> new AssertingGpu(device.gpu()).countDown(Grid.of(3), new int[] {1, 20, 3}))
                .withMessageContaining("assertion failed");
    }

    @WithAndWithoutSubgroups
    void anAssertionMayComeBeforeACollective(Device device) {
        AssertingGpu kernels = new AssertingGpu(device.gpu());
        int[] x = {1, 2, 3};
        kernels.total(Grid.of(3), x);
        assertThat(x).containsOnly(6);
        assertThatExceptionOfType(KernelFaultException.class)
                .isThrownBy(() -> kernels.total(Grid.of(3), new int[] {1, -7, 3}))
                .withMessageContaining("assertion failed: -7");
    }

    @OnEveryDevice
    void aDisabledAssertionIsNotEvaluated(Device device) {
        int[] x = {-1, -2, -3};
        new TrustingGpu(device.gpu()).doubled(Grid.of(3), x);
        assertThat(x).containsExactly(-2, -4, -6);
    }

    @OnEveryDevice
    void aHelperFollowsItsOwnClass(Device device) {
        assertThatExceptionOfType(KernelFaultException.class)
                .isThrownBy(() -> new TrustingGpu(device.gpu()).callsAsserting(Grid.of(1), new int[] {0}))
                .withMessageContaining("Asserting.java:");
    }
}
