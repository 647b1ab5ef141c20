package dev.kernelsmith.selftest.checks;

import dev.kernelsmith.runtime.Gpu;
import java.util.List;
import java.util.function.BiConsumer;

/** One line of the report, with the launches that it stands for. */
public record Check(String name, BiConsumer<Gpu, Differences> body) {
    /** {@return those that are slowest to compile last} */
    public static List<Check> all() {
        return List.of(
                new Check("int arithmetic", IntegerChecks::ints),
                new Check("comparisons with NaN", FloatChecks::comparisons),
                new Check("casts of floats", FloatChecks::casts),
                new Check("exact floats", FloatChecks::exact),
                new Check("faults", ControlChecks::faults),
                new Check("long loops", ControlChecks::longLoops),
                new Check("local arrays", ControlChecks::localArrays),
                new Check("neighbouring bytes", LaunchChecks::bytes),
                new Check("large grids", LaunchChecks::largeGrids),
                new Check("indirect grids", LaunchChecks::indirectGrids),
                new Check("one array passed twice", LaunchChecks::aliases),
                new Check("shared memory", GroupChecks::sharedMemory),
                new Check("subgroups", GroupChecks::subgroups),
                new Check("atomics", GroupChecks::atomics),
                new Check("returned sums", GroupChecks::results),
                new Check("long arithmetic", IntegerChecks::longs),
                new Check("Math on floats", FloatChecks::functions),
                new Check("double arithmetic", DoubleChecks::arithmetic),
                new Check("Math on doubles", DoubleChecks::functions));
    }
}
