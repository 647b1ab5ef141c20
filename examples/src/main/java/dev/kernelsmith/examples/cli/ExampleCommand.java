package dev.kernelsmith.examples.cli;

import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.GpuException;
import dev.kernelsmith.runtime.GpuOptions;
import dev.kernelsmith.runtime.GpuOptions.Device;
import java.io.PrintStream;
import java.math.BigDecimal;
import java.util.function.Consumer;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** What the commands share: a device, somewhere to print, and a check of their numbers. */
abstract class ExampleCommand implements Runnable {
    PrintStream out = System.out;

    @Spec
    CommandSpec spec = CommandSpec.create();

    final ExampleCommand printingTo(PrintStream stream) {
        out = stream;
        return this;
    }

    final void onDevice(Consumer<Gpu> example) {
        try (Gpu gpu = open()) {
            out.printf("Device: %s (%s)%n%n", gpu.info().name(), gpu.info().backend());
            example.accept(gpu);
        }
    }

    final void requireWithin(String option, double value, double least, double most) {
        if (!(value >= least && value <= most)) {
            throw wrong("%s must be from %s to %s, not %s.".formatted(option, plain(least), plain(most), plain(value)));
        }
    }

    final ParameterException wrong(String message) {
        return new ParameterException(spec.commandLine(), message);
    }

    private static String plain(double number) {
        if (!Double.isFinite(number)) return Double.toString(number);
        return BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
    }

    /** A program would just call {@code Gpu.open()}. The demo also tries a software adapter, so that WGSL runs. */
    final Gpu open() {
        if (System.getProperty("kernelsmith.device") != null) return Gpu.open();
        try {
            return Gpu.open(GpuOptions.defaults().withDevice(Device.GPU));
        } catch (GpuException noGpu) {
            try {
                Gpu software = Gpu.open(GpuOptions.defaults().withDevice(Device.SOFTWARE));
                out.println("There is no GPU, so a driver on the CPU runs the kernels. Its times are not a GPU's.");
                return software;
            } catch (GpuException noAdapter) {
                return Gpu.open();
            }
        }
    }
}
