package dev.kernelsmith.examples.cli;

import dev.kernelsmith.examples.ExampleException;
import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.GpuException;
import dev.kernelsmith.runtime.GpuOptions;
import dev.kernelsmith.selftest.SelfTest;
import picocli.CommandLine.Command;

@Command(name = "check", description = "Compares your GPU's answers with Java's, and prints a report")
final class CheckCommand extends ExampleCommand {
    @Override
    public void run() {
        if (!SelfTest.run(device(), out::println))
            throw new ExampleException("The device did not pass. Please put all of the above in a bug report.");
    }

    /** Where no device opens, the self-test's own attempt puts the reason in its report. */
    private GpuOptions device() {
        try (Gpu gpu = open()) {
            return GpuOptions.defaults().withAdapter(gpu.info());
        } catch (GpuException none) {
            return GpuOptions.defaults();
        }
    }
}
