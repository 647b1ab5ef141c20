package dev.kernelsmith.conformance.math;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.kernelsmith.conformance.harness.Device;
import dev.kernelsmith.conformance.harness.OnEmulatingDevices;
import dev.kernelsmith.conformance.harness.OnEveryDevice;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** The inexact functions keep their promised accuracy over their whole range, special values included. */
class AccuracyTest {
    @TestFactory
    List<DynamicTest> mathIsCloseToStrictMath() {
        List<DynamicTest> tests = new ArrayList<>();
        for (Precision precision : Precision.values()) {
            Samples samples = Samples.of(precision, 20_000);
            for (Inexact function : Inexact.ALL) {
                for (Device device : Device.selected()) {
                    tests.add(dynamicTest(
                            precision + " " + function.name() + " on " + device,
                            () -> assertIsClose(function, device, precision, samples)));
                }
            }
        }
        return tests;
    }

    /** These take another way through the library where doubles are emulated. */
    @OnEmulatingDevices
    void emulatedDoublesAreAsClose(Device device) {
        Samples samples = Samples.of(Precision.DOUBLE, 2000);
        assertThat(Inexact.ALL)
                .filteredOn(
                        function -> Set.of("sin", "cos", "log", "pow", "atan2").contains(function.name()))
                .hasSize(5)
                .allSatisfy(function -> assertIsClose(function, device, Precision.DOUBLE, samples));
    }

    private static void assertIsClose(Inexact function, Device device, Precision precision, Samples samples) {
        Inexact.Worst worst = function.measure(device, precision, samples);
        assertThat(worst.ulps())
                .as("ULPs of %s where %s", function.name(), worst.where())
                .isLessThanOrEqualTo(Inexact.MAX_ULPS);
    }

    /** The bound is what WGSL's 2^-11 for the sine and cosine allows their quotient. */
    @OnEveryDevice
    void fastMathIsTheRightFunction(Device device) {
        for (Fast function : Fast.ALL) {
            assertThat(function.measure(device, 2000))
                    .as(function.name())
                    .isLessThan(function.name().equals("tan") ? 0x1p-7 : 0x1p-11);
        }
    }

    @OnEveryDevice
    void fmaRoundsOnceOrTwice(Device device) {
        for (Precision precision : Precision.values()) {
            assertThat(AccuracyTable.roundingsOfFma(device, precision)).isIn("once", "twice");
        }
    }

    @OnEveryDevice
    void theTableHasARowForEachFunction(Device device) {
        assertThat(AccuracyTable.measure(device, 10).lines().filter(line -> line.matches("\\| `.*\\d \\|")))
                .hasSize(Inexact.ALL.size() + Fast.ALL.size());
    }
}
