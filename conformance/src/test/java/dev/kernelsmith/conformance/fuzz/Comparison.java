package dev.kernelsmith.conformance.fuzz;

import static org.assertj.core.api.Assertions.catchThrowable;

import dev.kernelsmith.conformance.harness.Device;
import dev.kernelsmith.conformance.harness.KernelMethod;
import dev.kernelsmith.conformance.harness.Values;
import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.GpuOptions;
import dev.kernelsmith.runtime.KernelFaultException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeoutException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Runs a compiled program on a device and as its reference, on several sets of arguments.
 *
 * @param reference the kernel that gives the right answer, which is {@code launched} except in a test of this class
 */
record Comparison(KernelMethod reference, KernelMethod launched, Gpu gpu) {
    private static final Device JVM = new Device(GpuOptions.Device.JVM, Device.Mode.AS_IT_IS);
    private static final Pattern BAD_INDEX = Pattern.compile("Index (\\S+) out of bounds for length (\\d+)");

    /** Describes the first difference. */
    Optional<String> difference(long seed) {
        List<Launches.Launch> launches = Launches.of(seed, reference);
        for (int round = 0; round < launches.size(); round++) {
            Launches.Launch launch = launches.get(round);
            Optional<String> difference =
                    Family.of(seed) == Family.COOPERATIVE ? fromJvmDevice(launch) : fromJava(launch);
            if (difference.isPresent()) {
                return Optional.of("in round " + round + ", " + difference.get());
            }
        }
        return Optional.empty();
    }

    private Optional<String> fromJava(Launches.Launch launch) {
        Object[] expected = Values.copy(launch.arguments());
        Object[] actual = Values.copy(launch.arguments());
        List<RuntimeException> thrown = reference.runAsJava(launch.grid(), expected);
        Throwable found = failureOf(launch, actual);
        if (thrown.isEmpty() && found == null) {
            return Values.difference(expected, actual);
        }
        boolean javas = found instanceof KernelFaultException
                && thrown.stream().anyMatch(cause -> describes(found.getMessage(), cause));
        return javas
                ? Optional.empty()
                : Optional.of("the launch throws " + found + ", and Java " + (thrown.isEmpty() ? null : thrown.get(0)));
    }

    /** An index may be out of range, and then it is enough that both fault. */
    private Optional<String> fromJvmDevice(Launches.Launch launch) {
        Object[] expected = Values.copy(launch.arguments());
        Object[] actual = Values.copy(launch.arguments());
        Throwable wanted = catchThrowable(() -> reference.launchWithArrays(JVM.gpu(), launch.grid(), expected));
        Throwable found = failureOf(launch, actual);
        if (wanted == null && found == null) {
            return Values.difference(expected, actual);
        }
        boolean bothOutside = Stream.of(wanted, found)
                .allMatch(thrown -> String.valueOf(thrown).contains("out of bounds"));
        return bothOutside
                ? Optional.empty()
                : Optional.of("the launch throws " + found + ", and the JVM device " + wanted);
    }

    /** A device that never ends a launch also blocks all that follows, so that is told at once. */
    private Throwable failureOf(Launches.Launch launch, Object[] arguments) {
        Throwable thrown = catchThrowable(() -> launched.launchWithArrays(gpu, launch.grid(), arguments));
        if (thrown != null && thrown.getCause() instanceof TimeoutException) {
            System.err.println(launched.method() + " does not end on " + gpu.info());
        }
        return thrown;
    }

    /** Hot code may throw without a message, and then only the kind of fault can be compared. */
    private static boolean describes(String fault, RuntimeException thrown) {
        if (thrown instanceof ArithmeticException) {
            return fault.contains("division by zero");
        }
        Matcher index = BAD_INDEX.matcher(String.valueOf(thrown.getMessage()));
        return index.matches()
                ? fault.matches("(?s).*index " + index.group(1) + " .* length " + index.group(2) + "\\b.*")
                : fault.contains("out of bounds");
    }
}
