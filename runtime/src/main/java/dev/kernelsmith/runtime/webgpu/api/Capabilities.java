package dev.kernelsmith.runtime.webgpu.api;

import dev.kernelsmith.format.Feature;
import dev.kernelsmith.runtime.driver.Backend;
import dev.kernelsmith.runtime.driver.HardwareKind;
import java.util.Map;
import java.util.Set;

/**
 * What an adapter is and can do.
 *
 * @param driver the name and version of the vendor's driver
 * @param features those of {@code f64}, {@code i64} and {@code subgroups} that it has
 * @param timestamps whether compute passes can be timed
 * @param pushConstantBytes 0 if it has none
 * @param usesFxc whether its shaders go through the older of DX12's two compilers
 */
public record Capabilities(
        String name,
        String driver,
        Backend backend,
        HardwareKind hardware,
        Set<String> features,
        boolean timestamps,
        int pushConstantBytes,
        Limits limits,
        boolean usesFxc) {
    /** wgpu-native's numbers for the features that kernels can need. Its release 27 has none for {@code atomics64}. */
    public static final Map<String, Integer> FEATURE_CODES = Map.of(
            Feature.F64.toString(), 0x3001D, Feature.I64.toString(), 0x30026, Feature.SUBGROUPS.toString(), 0x30021);

    /** WebGPU's limits, of which {@code bufferBytes} is the lesser of those for a buffer and a storage binding. */
    public record Limits(
            long bufferBytes,
            int storageBindings,
            int uniformAlignment,
            int storageAlignment,
            int workgroupMemoryBytes,
            int workgroupInvocations,
            int workgroupSizeX,
            int workgroupSizeY,
            int workgroupSizeZ,
            int workgroupsPerAxis) {}

    public Capabilities {
        features = Set.copyOf(features);
    }

    /** What a WGPUAdapterType stands for. */
    public static HardwareKind hardwareOf(int adapterType) {
        return switch (adapterType) {
            case 1 -> HardwareKind.DISCRETE;
            case 2 -> HardwareKind.INTEGRATED;
            case 3 -> HardwareKind.SOFTWARE;
            default -> HardwareKind.UNKNOWN;
        };
    }
}
