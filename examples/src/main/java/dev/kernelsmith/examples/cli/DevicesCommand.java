package dev.kernelsmith.examples.cli;

import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.GpuException;
import dev.kernelsmith.runtime.GpuInfo;
import dev.kernelsmith.runtime.GpuOptions;
import java.util.List;
import java.util.Locale;
import java.util.TreeSet;
import java.util.stream.Stream;
import picocli.CommandLine.Command;

/** Lists what could run kernels on this machine, and says what is missing when that is no GPU. */
@Command(name = "devices", description = "Lists the adapters, with their features and limits")
final class DevicesCommand extends ExampleCommand {
    @Override
    public void run() {
        List<GpuInfo> adapters = adapters();
        int onCuda = 0;
        int onWebGpu = 0;
        for (GpuInfo adapter : adapters) {
            print(adapter.backend().equals("CUDA") ? "cuda " + onCuda++ : Integer.toString(onWebGpu++), adapter);
        }
        try (Gpu jvm = Gpu.open(GpuOptions.defaults().withDevice(GpuOptions.Device.JVM))) {
            print("jvm", jvm.info());
        }
        try (Gpu gpu = Gpu.open(GpuOptions.defaults().withDevice(GpuOptions.Device.GPU))) {
            out.println("Gpu.open() takes " + gpu.info() + ".");
        } catch (GpuException noGpu) {
            boolean fallsBack = Stream.of("backend", "adapter", "binding")
                    .allMatch(name ->
                            System.getProperty("kernelsmith." + name, "").isBlank());
            out.println((fallsBack ? "Gpu.open() takes the JVM device. " : "Gpu.open() finds no GPU. ")
                    + noGpu.getMessage());
        }
        if (onCuda > 0) out.println("-Dkernelsmith.backend=cuda -Dkernelsmith.adapter=NUMBER chooses one of CUDA's.");
        if (onWebGpu > 0) out.println("-Dkernelsmith.adapter=NUMBER chooses an adapter.");
    }

    /** Where the library does not load there are none, and the attempt to open a GPU gives the reason. */
    private static List<GpuInfo> adapters() {
        try {
            return Gpu.adapters();
        } catch (GpuException noLibrary) {
            return List.of();
        }
    }

    private void print(String label, GpuInfo info) {
        out.println(label + ": " + info.name());
        line("Kind", info.device().name().toLowerCase(Locale.ROOT));
        line("Back end", info.backend());
        if (!info.driver().isEmpty()) line("Driver", info.driver());
        line("Features", info.features().isEmpty() ? "none" : String.join(", ", new TreeSet<>(info.features())));
        if (!info.emulatedFeatures().isEmpty())
            line("Emulated", String.join(", ", new TreeSet<>(info.emulatedFeatures())));
        if (info.device() != GpuOptions.Device.JVM) {
            line("Largest buffer", (info.maxBufferBytes() >> 20) + " MiB");
            line("Shared memory", (info.maxWorkgroupMemoryBytes() >> 10) + " KiB");
            line("Largest workgroup", info.maxWorkgroupInvocations() + " invocations");
            line("Arrays in a kernel", info.maxArrays() == Integer.MAX_VALUE ? "any number" : "" + info.maxArrays());
        }
        out.println();
    }

    private void line(String name, String value) {
        out.printf("  %-19s %s%n", name, value);
    }
}
