package dev.kernelsmith.examples;

import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.GpuException;
import dev.kernelsmith.runtime.GpuInfo;
import dev.kernelsmith.runtime.GpuOptions;
import java.io.PrintStream;
import java.util.List;
import java.util.Locale;
import java.util.TreeSet;

/** Lists what could run kernels on this machine, and says what is missing when that is no GPU. */
final class DeviceList {
    private DeviceList() {}

    static void print(PrintStream out) {
        List<GpuInfo> adapters = adapters();
        for (int i = 0; i < adapters.size(); i++) print(out, Integer.toString(i), adapters.get(i));
        try (Gpu jvm = Gpu.open(GpuOptions.defaults().withDevice(GpuOptions.Device.JVM))) {
            print(out, "jvm", jvm.info());
        }
        try (Gpu gpu = Gpu.open(GpuOptions.defaults().withDevice(GpuOptions.Device.GPU))) {
            out.println("Gpu.open() takes " + gpu.info() + ".");
        } catch (GpuException noGpu) {
            out.println("Gpu.open() takes the JVM device. " + noGpu.getMessage());
        }
        if (!adapters.isEmpty()) out.println("-Dkernelsmith.adapter=NUMBER chooses an adapter.");
    }

    /** Where the library does not load there are none, and the attempt to open a GPU gives the reason. */
    private static List<GpuInfo> adapters() {
        try {
            return Gpu.adapters();
        } catch (GpuException noLibrary) {
            return List.of();
        }
    }

    private static void print(PrintStream out, String label, GpuInfo info) {
        out.println(label + ": " + info.name());
        line(out, "Kind", info.device().name().toLowerCase(Locale.ROOT));
        line(out, "Back end", info.backend());
        if (!info.driver().isEmpty()) line(out, "Driver", info.driver());
        line(out, "Features", info.features().isEmpty() ? "none" : String.join(", ", new TreeSet<>(info.features())));
        if (info.device() != GpuOptions.Device.JVM) {
            line(out, "Largest buffer", (info.maxBufferBytes() >> 20) + " MiB");
            line(out, "Shared memory", (info.maxWorkgroupMemoryBytes() >> 10) + " KiB");
            line(out, "Largest workgroup", info.maxWorkgroupInvocations() + " invocations");
            line(out, "Arrays in a kernel", Integer.toString(info.maxArrays()));
        }
        out.println();
    }

    private static void line(PrintStream out, String name, String value) {
        out.printf("  %-19s %s%n", name, value);
    }
}
