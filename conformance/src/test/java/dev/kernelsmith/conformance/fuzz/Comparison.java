package dev.kernelsmith.conformance.fuzz;

import static org.assertj.core.api.Assertions.catchThrowable;

import dev.kernelsmith.conformance.fuzz.generator.Family;
import dev.kernelsmith.conformance.fuzz.generator.Launches;
import dev.kernelsmith.conformance.harness.Device;
import dev.kernelsmith.conformance.harness.Extent;
import dev.kernelsmith.conformance.harness.KernelMethod;
import dev.kernelsmith.conformance.harness.Reference;
import dev.kernelsmith.conformance.harness.Values;
import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.KernelFaultException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A program's launches and their right answers, which are worked out once for all devices. */
final class Comparison {
    private static final Device JVM = Device.of(Device.Kind.JVM);
    private static final Pattern BAD_INDEX = Pattern.compile("Index (\\S+) out of bounds for length (\\d+)");

    private final KernelMethod reference;
    private final List<Launches.Launch> launches;
    private final ShiftedSlices shifted;

    /** One for each launch, or none if plain Java cannot run the kernel. */
    private final List<Reference.Answer> answers;

    Comparison(long seed, KernelMethod reference) {
        this.reference = reference;
        launches = Launches.of(seed, reference);
        shifted = new ShiftedSlices(seed, reference);
        Reference java = new Reference(reference);
        answers = Family.of(seed) == Family.COOPERATIVE
                ? List.of()
                : launches.stream()
                        .map(launch -> java.answer(launch.grid(), launch.arguments()))
                        .toList();
    }

    /** Describes the first difference. The launched kernel may take the reference's arguments in records. */
    Optional<String> difference(KernelMethod launched, Device device, Gpu gpu) {
        for (int round = 0; round < launches.size(); round++) {
            Launches.Launch launch = launches.get(round);
            Object[] actual = Values.copy(launch.arguments());
            AtomicReference<Object> result = new AtomicReference<>();
            Throwable found = failureOf(launched, gpu, launch, actual, result);
            if (!gpu.info().features().contains("atomics64")
                    && String.valueOf(found).contains("needs the feature atomics64")) {
                return Optional.empty();
            }
            // The checked device refuses what the others run with a warning.
            if (answers.isEmpty()
                    && device.kind() == Device.Kind.CHECKED
                    && String.valueOf(found).contains("past the grid read real elements")) {
                continue;
            }
            Optional<String> difference = answers.isEmpty()
                    ? fromJvmDevice(launch, actual, found)
                    : fromJava(answers.get(round), device, actual, found);
            if (difference.isEmpty() && found == null) difference = inResult(launched, launch.grid(), result.get());
            if (difference.isPresent()) {
                return Optional.of("in round " + round + ", " + difference.get());
            }
        }
        return shifted.difference(launched, gpu);
    }

    /** On the device that leaves out most. */
    Share compared(List<Device> devices) {
        int all = launches.stream().mapToInt(launch -> launch.grid().volume()).sum();
        int leftOut = devices.stream()
                .mapToInt(device -> answers.stream()
                        .mapToInt(answer -> answer.leftOut(device).length)
                        .sum())
                .max()
                .orElse(0);
        return new Share(all - leftOut, all);
    }

    private static Optional<String> fromJava(Reference.Answer answer, Device device, Object[] actual, Throwable found) {
        List<RuntimeException> thrown = answer.thrown();
        if (thrown.isEmpty() && found == null) {
            return answer.difference(device, actual);
        }
        boolean javas = found instanceof KernelFaultException
                && thrown.stream().anyMatch(cause -> describes(found.getMessage(), cause));
        return javas
                ? Optional.empty()
                : Optional.of("the launch throws " + found + ", and Java " + (thrown.isEmpty() ? null : thrown.get(0)));
    }

    private static Optional<String> inResult(KernelMethod launched, Extent grid, Object result) {
        if (launched.method().getReturnType() == void.class) return Optional.empty();
        try {
            Object javas = launched.method()
                    .getDeclaringClass()
                    .getMethod("expected", int.class, int.class, int.class)
                    .invoke(null, grid.x(), grid.y(), grid.z());
            return javas.equals(result)
                    ? Optional.empty()
                    : Optional.of("the result is " + result + ", and Java's " + javas);
        } catch (ReflectiveOperationException e) {
            throw new AssertionError("Cannot work out the result of " + launched.method(), e);
        }
    }

    /** An index may be out of range, and then it is enough that both fault. */
    private Optional<String> fromJvmDevice(Launches.Launch launch, Object[] actual, Throwable found) {
        Object[] expected = Values.copy(launch.arguments());
        Throwable wanted = catchThrowable(() -> reference.launchWithArrays(JVM.gpu(), launch.grid(), expected));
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
    private static Throwable failureOf(
            KernelMethod launched,
            Gpu gpu,
            Launches.Launch launch,
            Object[] arguments,
            AtomicReference<Object> result) {
        Throwable thrown = catchThrowable(() ->
                result.set(launched.launchWithArrays(gpu, launch.grid(), Packing.forKernel(launched, arguments))));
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
