package dev.kernelsmith.selftest.checks;

import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.GpuInfo;
import dev.kernelsmith.runtime.GpuOptions;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Properties;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The head of a report: what it takes to reproduce a fault, and nothing that names the user or a path. */
public final class Machine {
    private static final List<String> SETTINGS =
            List.of("device", "backend", "adapter", "binding", "hideFeatures", "emulation", "workarounds");

    private Machine() {}

    public static void describe(Consumer<String> report) {
        report.accept(line("Kernelsmith", version()));
        report.accept(line("System", properties("os.name", "os.version", "os.arch")));
        report.accept(line("Java", properties("java.version", "java.vendor")));
        for (String setting : SETTINGS) {
            String value = System.getProperty("kernelsmith." + setting);
            if (value != null) report.accept(line("Setting", "-Dkernelsmith." + setting + "=" + value));
        }
    }

    static void describe(GpuInfo device, Consumer<String> report) {
        report.accept(line("Device", device.name() + " (" + device.backend() + ")"));
        if (device.device() != GpuOptions.Device.GPU) report.accept(line("", "This is not a GPU."));
        if (!device.driver().isEmpty()) report.accept(line("Driver", device.driver()));
        report.accept(line(
                "Features",
                new TreeSet<>(device.features()) + ", emulated " + new TreeSet<>(device.emulatedFeatures())));
        report.accept("");
    }

    /** A jar that repackages the runtime keeps this file, but has a manifest of its own. */
    private static String version() {
        Properties pom = new Properties();
        try (InputStream file =
                Gpu.class.getResourceAsStream("/META-INF/maven/dev.kernelsmith/kernelsmith-runtime/pom.properties")) {
            if (file != null) pom.load(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return pom.getProperty("version", "of unknown version");
    }

    private static String properties(String... names) {
        return Stream.of(names).map(System::getProperty).collect(Collectors.joining(" "));
    }

    private static String line(String name, String value) {
        return "%-12s %s".formatted(name, value);
    }
}
