package dev.kernelsmith.conformance.fuzz;

import dev.kernelsmith.conformance.fuzz.generator.Launches;
import dev.kernelsmith.conformance.harness.Device;
import dev.kernelsmith.conformance.harness.KernelMethod;
import dev.kernelsmith.conformance.harness.Values;
import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.KernelFaultException;
import java.util.List;
import java.util.Optional;

/** A program's launches on slices that overlap in part. Plain Java has no such arrays, so the JVM device is their reference. */
final class ShiftedSlices {
    private final KernelMethod reference;
    private final List<Launches.Launch> launches;

    ShiftedSlices(long seed, KernelMethod reference) {
        this.reference = reference;
        launches = Launches.shifted(seed);
    }

    /** Describes the first difference. A kernel that takes its arguments in records is passed over. */
    Optional<String> difference(KernelMethod launched, Gpu gpu) {
        if (launched.arguments().stream()
                .anyMatch(parameter -> parameter.getType().isRecord())) return Optional.empty();
        for (int round = 0; round < launches.size(); round++) {
            Launches.Launch launch = launches.get(round);
            Optional<Object[]> expected =
                    run(reference, Device.of(Device.Kind.JVM).gpu(), launch);
            Optional<Object[]> actual = run(launched, gpu, launch);
            Optional<String> difference = expected.isPresent() == actual.isPresent()
                    ? expected.flatMap(arrays -> Values.difference(arrays, actual.orElseThrow()))
                    : Optional.of("only " + (actual.isEmpty() ? "the launch" : "the JVM device") + " faults");
            if (difference.isPresent()) return Optional.of("in shifted round " + round + ", " + difference.get());
        }
        return Optional.empty();
    }

    /** Returns the whole arrays as the launch leaves them, or nothing if it faults. */
    private static Optional<Object[]> run(KernelMethod kernel, Gpu gpu, Launches.Launch launch) {
        Object[] arguments = launch.arguments();
        Object[] wholes = new Object[arguments.length];
        for (int i = 0; i < wholes.length; i++)
            wholes[i] = arguments[i] instanceof Launches.Range range ? range.array() : arguments[i];
        Object[] copies = Values.copy(wholes);
        try {
            kernel.launchWithBuffers(
                    gpu,
                    launch.grid(),
                    copies,
                    (position, buffer) -> arguments[position] instanceof Launches.Range range
                            ? buffer.slice(range.offset(), range.length())
                            : buffer);
            return Optional.of(copies);
        } catch (KernelFaultException fault) {
            return Optional.empty();
        }
    }
}
