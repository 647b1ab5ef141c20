package dev.kernelsmith.conformance.guard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.kernelsmith.conformance.harness.Device;
import dev.kernelsmith.conformance.harness.Extent;
import dev.kernelsmith.conformance.harness.KernelMethod;
import dev.kernelsmith.conformance.harness.Values;
import dev.kernelsmith.runtime.KernelFaultException;
import java.util.List;

/**
 * Runs the spellings of one algorithm: {@code guarded} as in CUDA, {@code leaning} on the generated guard and
 * {@code @Pad}, and {@code careless}, which has neither and must fault where it would have to guess.
 */
final class Spellings {
    private Spellings() {}

    /** The kernels' names are the algorithm's followed by the spelling, and they take the same arguments. */
    static void check(
            Class<?> owner,
            String algorithm,
            Device device,
            Extent extent,
            boolean readsOutside,
            Object[] arguments,
            Object[] expected) {
        for (String spelling : List.of("Guarded", "Leaning", "Careless")) {
            KernelMethod kernel = KernelMethod.of(owner, algorithm + spelling);
            Object[] actual = Values.copy(arguments);
            boolean faults = readsOutside && extent.volume() > 0 && spelling.equals("Careless");
            if (faults) {
                assertThatExceptionOfType(KernelFaultException.class)
                        .as("%s over %s", kernel.name(), extent)
                        .isThrownBy(() -> kernel.launchWithArrays(device.gpu(), extent, actual))
                        .withMessageContainingAll("@Pad", "inGrid()");
            } else {
                kernel.launchWithArrays(device.gpu(), extent, actual);
            }
            assertThat(Values.difference(faults ? arguments : expected, actual))
                    .as("%s over %s", kernel.name(), extent)
                    .isEmpty();
        }
    }

    static Object[] row(Object... arguments) {
        return arguments;
    }
}
