package dev.kernelsmith.runtime;

import dev.kernelsmith.runtime.descriptor.Access;
import dev.kernelsmith.runtime.descriptor.KernelDescriptor;
import dev.kernelsmith.runtime.descriptor.Variant;
import dev.kernelsmith.runtime.driver.DeviceInfo;
import dev.kernelsmith.runtime.driver.HostSpan;
import java.math.BigInteger;
import java.util.Optional;

/**
 * How a launch's arrays go through a device that cannot hold them: a few workgroups of the row at a time, each with
 * its own part of the arrays that are only accessed at the invocation's index.
 *
 * @param invocations the length of a window
 */
record Windows(KernelSignature signature, int invocations) {
    /** Small enough for several windows to overlap, and large enough that their launches cost nothing beside the copies. */
    private static final long WINDOW_BYTES = 32L << 20;

    /**
     * Plans the windows.
     *
     * @throws GpuException if an array is too large for the device and cannot go in windows
     */
    static Windows plan(KernelSignature signature, Object[] arguments, DeviceInfo device) {
        Optional<String> obstacle = obstacle(signature, arguments);
        int widest = 1;
        for (int i = 0; i < arguments.length; i++) {
            if (isBound(signature, i)) {
                HostSpan array = HostSpan.of(arguments[i]);
                boolean windowed = isWindowed(signature, i);
                if (array.bytes() > device.maxBufferBytes() && (!windowed || obstacle.isPresent())) {
                    throw new GpuException(
                            signature.describe(i) + ": " + DeviceLimits.tooLarge(device, array.type(), array.length())
                                    + ". It cannot be streamed in parts, because "
                                    + (windowed
                                            ? obstacle.get()
                                            : "it is not accessed only at the @GlobalId of a one-dimensional grid"));
                }
                widest = windowed ? Math.max(widest, array.type().bytes()) : widest;
            }
        }
        long step = step(signature.kernel());
        long invocations = Math.min(WINDOW_BYTES, device.maxBufferBytes()) / widest / step * step;
        if (invocations == 0) {
            throw new GpuException(
                    "Kernel " + signature.kernel().name() + " is streamed in parts of at least " + step * widest
                            + " bytes, but the largest buffer on " + device.name() + " has " + device.maxBufferBytes());
        }
        return new Windows(signature, (int) invocations);
    }

    /** Why the launch cannot go in windows, whatever its sizes. */
    static Optional<String> obstacle(KernelSignature signature, Object[] arguments) {
        if (signature.kernel().variants().stream().noneMatch(Windows::isWindowed)) {
            return Optional.of("the kernel was compiled without a variant for that");
        }
        for (int i = 0; i < arguments.length; i++) {
            for (int j = 0; j < i; j++) {
                if (arguments[i] == arguments[j]
                        && isBound(signature, i)
                        && isBound(signature, j)
                        && (writes(signature, i) || writes(signature, j))) {
                    return Optional.of("an array that the kernel writes is passed twice");
                }
            }
        }
        return Optional.empty();
    }

    boolean isWindowed(int argument) {
        return isWindowed(signature, argument);
    }

    private static boolean isWindowed(KernelSignature signature, int argument) {
        KernelDescriptor kernel = signature.kernel();
        return isBound(signature, argument)
                && kernel.hasOwnIndex(kernel.arguments().get(argument).name());
    }

    private static boolean isWindowed(Variant variant) {
        return variant.preconditions().contains(Variant.WINDOWED);
    }

    /** Windows start at whole workgroups of any variant, and at whole words of any array. */
    private static long step(KernelDescriptor kernel) {
        BigInteger step = BigInteger.valueOf(Integer.BYTES);
        for (Variant variant : kernel.variants()) {
            BigInteger size = BigInteger.valueOf(
                    isWindowed(variant) ? variant.workgroupSize().x() : 1);
            step = step.multiply(size).divide(step.gcd(size));
        }
        return step.longValue();
    }

    private static boolean isBound(KernelSignature signature, int argument) {
        Access access = signature.access(argument);
        return access != null && access != Access.NONE;
    }

    private static boolean writes(KernelSignature signature, int argument) {
        Access access = signature.access(argument);
        return access != null && access.writes();
    }
}
