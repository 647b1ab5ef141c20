package dev.kernelsmith.runtime.driver;

import dev.kernelsmith.format.Feature;
import dev.kernelsmith.runtime.descriptor.KernelDescriptor;
import dev.kernelsmith.runtime.descriptor.Requirement;
import dev.kernelsmith.runtime.descriptor.Variant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a device is and can do. The runtime refuses whatever goes beyond it, before the driver is asked.
 *
 * @param backend the API that runs kernels, such as {@code Vulkan} or {@code JVM}
 * @param features those of {@link #ALL_FEATURES} that it has
 * @param emulatedFeatures those that it lacks, and for which it runs a kernel's emulated variants
 * @param maxBufferBytes the size of the largest array
 * @param maxStorageBindings the most arrays that a kernel reads or writes, with one more for faults and one for prints
 */
public record DeviceInfo(
        String name,
        String backend,
        Set<String> features,
        Set<String> emulatedFeatures,
        long maxBufferBytes,
        int maxStorageBindings,
        int maxWorkgroupMemoryBytes,
        int maxWorkgroupInvocations,
        int maxWorkgroupSizeX,
        int maxWorkgroupSizeY,
        int maxWorkgroupSizeZ) {
    public static final Set<String> ALL_FEATURES =
            Stream.of(Feature.values()).map(Feature::toString).collect(Collectors.toUnmodifiableSet());

    public DeviceInfo {
        features = Set.copyOf(features);
        emulatedFeatures = Set.copyOf(emulatedFeatures);
    }

    /** What the kernel requires and the device does not have. */
    public List<Requirement> lacks(KernelDescriptor kernel) {
        List<Requirement> lacking = new ArrayList<>();
        for (Requirement requirement : kernel.requirements()) {
            if (!features.contains(requirement.feature())) {
                lacking.add(requirement);
            }
        }
        return lacking;
    }

    /** Whether the kernel runs here as its emulated variants. */
    public boolean emulates(KernelDescriptor kernel) {
        List<Requirement> lacking = lacks(kernel);
        return !lacking.isEmpty()
                && lacking.stream().allMatch(requirement -> emulatedFeatures.contains(requirement.feature()))
                && kernel.variants().stream().anyMatch(Variant::isEmulated);
    }

    /** The name with the back end, such as {@code llvmpipe (Vulkan)}. */
    public String label() {
        return name + " (" + backend + ")";
    }

    public DeviceInfo withBuffersUpTo(long bytes) {
        return new DeviceInfo(
                name,
                backend,
                features,
                emulatedFeatures,
                Math.min(bytes, maxBufferBytes),
                maxStorageBindings,
                maxWorkgroupMemoryBytes,
                maxWorkgroupInvocations,
                maxWorkgroupSizeX,
                maxWorkgroupSizeY,
                maxWorkgroupSizeZ);
    }
}
