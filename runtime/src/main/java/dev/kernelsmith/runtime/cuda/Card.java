package dev.kernelsmith.runtime.cuda;

import dev.kernelsmith.runtime.cuda.api.Cuda;
import dev.kernelsmith.runtime.driver.Backend;
import dev.kernelsmith.runtime.driver.DeviceInfo;
import java.util.HashSet;
import java.util.Set;
import java.util.UUID;

/**
 * What CUDA says of one device, which may be a MIG instance.
 *
 * @param capability its compute capability, such as 75 for 7.5
 * @param watchdog whether the system ends a kernel that runs for seconds, as on a card that drives a display
 */
record Card(
        int handle,
        String name,
        UUID uuid,
        String vendorDriver,
        int capability,
        long memoryBytes,
        int sharedBytes,
        int threads,
        boolean integrated,
        boolean watchdog) {
    static Card ask(Cuda cuda, int ordinal, String vendorDriver) {
        int device = cuda.cuDeviceGet(ordinal);
        return new Card(
                device,
                cuda.cuDeviceGetName(device),
                cuda.cuDeviceGetUuid(device),
                vendorDriver,
                10 * cuda.cuDeviceGetAttribute(Cuda.Attribute.COMPUTE_CAPABILITY_MAJOR, device)
                        + cuda.cuDeviceGetAttribute(Cuda.Attribute.COMPUTE_CAPABILITY_MINOR, device),
                cuda.cuDeviceTotalMem(device),
                cuda.cuDeviceGetAttribute(Cuda.Attribute.MAX_SHARED_MEMORY_PER_BLOCK_OPTIN, device),
                cuda.cuDeviceGetAttribute(Cuda.Attribute.MAX_THREADS_PER_BLOCK, device),
                cuda.cuDeviceGetAttribute(Cuda.Attribute.INTEGRATED, device) != 0,
                cuda.cuDeviceGetAttribute(Cuda.Attribute.KERNEL_EXEC_TIMEOUT, device) != 0);
    }

    /** Those of earlier cards lack the shape and the formats that the processor writes. */
    boolean hasTensorCores() {
        return capability >= 80;
    }

    /** A workgroup of any shape is one row of threads, and arrays are only addresses among the parameters. */
    DeviceInfo describe(Set<String> hiddenFeatures) {
        Set<String> features = new HashSet<>(DeviceInfo.ALL_FEATURES);
        features.removeAll(hiddenFeatures);
        return new DeviceInfo(
                name,
                Backend.CUDA.toString(),
                features,
                Math.min(memoryBytes, (long) Integer.MAX_VALUE * Long.BYTES),
                Integer.MAX_VALUE,
                sharedBytes,
                threads,
                threads,
                threads,
                threads);
    }
}
