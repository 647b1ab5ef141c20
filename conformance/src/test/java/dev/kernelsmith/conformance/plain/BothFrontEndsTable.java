package dev.kernelsmith.conformance.plain;

import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.kernelsmith.conformance.harness.Device;
import dev.kernelsmith.conformance.harness.Extent;
import dev.kernelsmith.conformance.harness.Faults;
import dev.kernelsmith.conformance.harness.Forwarders;
import dev.kernelsmith.conformance.harness.Inputs;
import dev.kernelsmith.conformance.harness.KernelMethod;
import dev.kernelsmith.conformance.harness.KernelTable;
import dev.kernelsmith.runtime.KernelFaultException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** A table whose kernels, which are public, are also translated from their class file. */
abstract class BothFrontEndsTable extends KernelTable {
    @TestFactory
    Stream<DynamicTest> givesJavasAnswerFromTheClassFile() {
        List<Device> devices =
                Device.selected().stream().filter(Device::runsTranslatedCode).toList();
        if (devices.isEmpty()) return Stream.empty();
        Forwarders forwarders = new Forwarders(getClass());
        return KernelMethod.allOf(getClass()).stream()
                .flatMap(kernel -> devices.stream()
                        .map(device -> dynamicTest(
                                kernel.name() + " on " + device,
                                () -> compare(kernel, forwarders.kernel(kernel.name()), device))))
                .onClose(forwarders::close);
    }

    private void compare(KernelMethod original, KernelMethod forwarder, Device device) {
        Object[] arguments = original.arguments().stream()
                .map(parameter -> Inputs.of(parameter, 0))
                .toArray();
        Extent extent = Extent.of(Inputs.ITEMS);
        Faults faults = original.method().getAnnotation(Faults.class);
        if (faults == null) {
            forwarder.assertMatchesJava(device, extent, arguments);
            return;
        }
        assertThatExceptionOfType(KernelFaultException.class)
                .isThrownBy(() -> forwarder.launchWithArrays(device.gpu(), extent, arguments))
                .withMessageMatching(".*" + getClass().getSimpleName() + "\\.java:\\d+: .*(" + faults.value() + ").*");
    }
}
