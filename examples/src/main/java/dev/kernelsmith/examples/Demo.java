package dev.kernelsmith.examples;

import dev.kernelsmith.examples.blur.Blur;
import dev.kernelsmith.examples.divergence.Divergence;
import dev.kernelsmith.examples.mandelbrot.Mandelbrot;
import dev.kernelsmith.examples.workgroups.Workgroups;
import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.GpuException;
import dev.kernelsmith.runtime.GpuOptions;
import dev.kernelsmith.runtime.GpuOptions.Device;
import java.io.PrintStream;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** The command line of {@code ./demo}. */
public final class Demo {
    private static final String USAGE = """
            Usage: ./demo [EXAMPLE]     With no example it runs the first two.

              workgroups        Prints the ids that 3 workgroups of 4 invocations see
              mandelbrot [OUT]  Draws the Mandelbrot set (to mandelbrot.png) and times it beside plain Java
              blur IN OUT       Blurs a PNG or JPEG
              divergence        Shows a divergent branch and its cure
              devices           Lists the adapters, with their features and limits

            JAVA_OPTS=-Dkernelsmith.device=gpu (or software, jvm, checked) chooses the device.
            """;

    private static final Path MANDELBROT_FILE = Path.of("mandelbrot.png");

    private Demo() {}

    public static void main(String[] args) {
        System.exit(run(List.of(args), System.out, System.err));
    }

    /** Returns the exit status. */
    static int run(List<String> args, PrintStream out, PrintStream err) {
        if (args.contains("--help") || args.contains("-h")) {
            out.print(USAGE);
            return 0;
        }
        try {
            if (args.equals(List.of("devices"))) {
                DeviceList.print(out);
                return 0;
            }
            Optional<Consumer<Gpu>> example = choose(args, out);
            if (example.isEmpty()) {
                err.print("Cannot run '" + String.join(" ", args) + "'.\n\n" + USAGE);
                return 2;
            }
            try (Gpu gpu = open(out)) {
                out.printf("Device: %s (%s)%n%n", gpu.info().name(), gpu.info().backend());
                example.get().accept(gpu);
            }
            return 0;
        } catch (ExampleException | GpuException | InvalidPathException e) {
            err.println("error: " + e.getMessage());
        } catch (OutOfMemoryError e) {
            err.println("error: Java ran out of memory. Give it more, as in JAVA_OPTS=-Xmx8g.");
        }
        return 1;
    }

    private static Optional<Consumer<Gpu>> choose(List<String> args, PrintStream out) {
        if (args.isEmpty()) {
            return Optional.of(gpu -> {
                Workgroups.run(gpu, out);
                out.println();
                Mandelbrot.run(gpu, MANDELBROT_FILE, out);
            });
        }
        List<Path> files = args.stream().skip(1).map(Path::of).toList();
        return Optional.ofNullable(
                switch (args.get(0)) {
                    case "workgroups" -> files.isEmpty() ? gpu -> Workgroups.run(gpu, out) : null;
                    case "mandelbrot" ->
                        files.size() > 1
                                ? null
                                : gpu -> Mandelbrot.run(gpu, files.isEmpty() ? MANDELBROT_FILE : files.get(0), out);
                    case "blur" -> files.size() == 2 ? gpu -> Blur.run(gpu, files.get(0), files.get(1), out) : null;
                    case "divergence" -> files.isEmpty() ? gpu -> Divergence.run(gpu, out) : null;
                    default -> null;
                });
    }

    /** A program would just call {@code Gpu.open()}. The demo also tries a software adapter, so that WGSL runs. */
    private static Gpu open(PrintStream out) {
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
