package dev.kernelsmith.runtime.session;

import dev.kernelsmith.format.Access;
import dev.kernelsmith.runtime.GpuException;
import dev.kernelsmith.runtime.data.ArrayShape;
import dev.kernelsmith.runtime.descriptor.KernelDescriptor;
import dev.kernelsmith.runtime.descriptor.Parameter;
import dev.kernelsmith.runtime.descriptor.Requirement;
import dev.kernelsmith.runtime.driver.DeviceInfo;
import java.util.List;

/** Refuses what a device cannot do, with the number that was asked for and the limit. */
public final class DeviceLimits {
    private DeviceLimits() {}

    static void checkSize(DeviceInfo device, ArrayShape shape) {
        if (shape.bytes() > device.maxBufferBytes()) {
            throw new GpuException("Cannot make a buffer: " + tooLarge(device, shape));
        }
    }

    public static String tooLarge(DeviceInfo device, ArrayShape shape) {
        return shape + " needs " + shape.bytes() + " bytes, but the largest buffer on " + device.name() + " has "
                + device.maxBufferBytes();
    }

    public static void checkKernel(DeviceInfo device, KernelDescriptor kernel) {
        boolean isEmulated = device.emulates(kernel);
        List<Requirement> lacking = device.lacks(kernel);
        if (!isEmulated && !lacking.isEmpty()) {
            throw new GpuException(refusal(device, kernel, lacking));
        }
        int memory = isEmulated ? kernel.compactWorkgroupMemory() : kernel.workgroupMemory();
        check(device, kernel, memory, device.maxWorkgroupMemoryBytes(), "bytes of workgroup memory");
        kernel.workgroupSize().ifPresent(size -> {
            long invocations = (long) size.x() * size.y() * size.z();
            check(device, kernel, invocations, device.maxWorkgroupInvocations(), "invocations in a workgroup");
            check(device, kernel, size.x(), device.maxWorkgroupSizeX(), "invocations along X in a workgroup");
            check(device, kernel, size.y(), device.maxWorkgroupSizeY(), "invocations along Y in a workgroup");
            check(device, kernel, size.z(), device.maxWorkgroupSizeZ(), "invocations along Z in a workgroup");
        });
        long bindings = kernel.arguments().stream()
                        .filter(p -> p instanceof Parameter.Array array && array.access() != Access.NONE)
                        .count()
                + kernel.tables().size()
                + (kernel.reduction() == null ? 0 : 1)
                + (kernel.faultSites().isEmpty() ? 0 : 1)
                + (kernel.printSites().isEmpty() ? 0 : 1);
        check(
                device,
                kernel,
                bindings,
                device.maxStorageBindings(),
                "buffers, counting those for tables, faults and prints"
                        + (kernel.reduction() == null ? "" : ", and two for its result"));
    }

    /** Names a feature that emulation could not supply, if there is one. */
    private static String refusal(DeviceInfo device, KernelDescriptor kernel, List<Requirement> lacking) {
        Requirement named = lacking.stream()
                .filter(requirement -> !device.emulatedFeatures().contains(requirement.feature()))
                .findFirst()
                .orElse(lacking.get(0));
        return "Kernel " + kernel.name() + " needs the feature " + named.feature() + " because of " + named.file() + ":"
                + named.line() + ", but " + device.name() + " does not have it"
                + (device.emulatedFeatures().contains(named.feature())
                        ? ", and the kernel was compiled without emulation"
                        : "");
    }

    private static void check(DeviceInfo device, KernelDescriptor kernel, long needed, int limit, String what) {
        if (needed > limit) {
            throw new GpuException("Kernel " + kernel.name() + " needs " + needed + " " + what + ", but "
                    + device.name() + " allows " + limit);
        }
    }
}
