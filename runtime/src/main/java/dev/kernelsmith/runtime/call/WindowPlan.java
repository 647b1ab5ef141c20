package dev.kernelsmith.runtime.call;

import dev.kernelsmith.runtime.GpuException;
import dev.kernelsmith.runtime.data.ArrayShape;
import dev.kernelsmith.runtime.descriptor.KernelDescriptor;
import dev.kernelsmith.runtime.descriptor.Variant;
import dev.kernelsmith.runtime.driver.DeviceInfo;
import dev.kernelsmith.runtime.session.DeviceLimits;
import java.math.BigInteger;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;

/**
 * How a launch's arrays go through a device that cannot hold them: a few workgroups of the row at a time, each with
 * its own part of the arrays that are only accessed at the invocation's index.
 *
 * @param invocations the length of a window
 */
record WindowPlan(ArrayArguments arguments, int invocations) {
    /** Small enough for several windows to overlap, and large enough that their launches cost nothing beside the copies. */
    private static final long MAX_BYTES = 32L << 20;

    /**
     * Plans windows of about this size, or less.
     *
     * @throws GpuException if an array is too large for the device and cannot go in windows
     */
    static WindowPlan plan(ArrayArguments arguments, DeviceInfo device, long windowBytes) {
        Optional<String> obstacle = obstacle(arguments);
        long widest = 1;
        for (int i = 0; i < arguments.count(); i++) {
            Loan loan = arguments.bound(i);
            if (loan == null) {
                continue;
            }
            ArrayShape shape = loan.shape();
            boolean windowed = isWindowed(arguments, i);
            if (shape.bytes() > device.maxBufferBytes() && (!windowed || obstacle.isPresent())) {
                throw new GpuException(arguments.signature().describe(i) + ": " + DeviceLimits.tooLarge(device, shape)
                        + ". It cannot be streamed in parts, because "
                        + (windowed || arguments.kernel().reduction() != null
                                ? obstacle.orElseThrow()
                                : "it is not accessed only at the @GlobalId of a one-dimensional grid"));
            }
            widest = windowed
                    ? Math.max(widest, (long) shape.flat(1) * shape.flatType().bytes())
                    : widest;
        }
        long step = step(arguments.kernel());
        long invocations =
                Math.max(1, Math.min(Math.min(MAX_BYTES, windowBytes), device.maxBufferBytes()) / widest / step) * step;
        if (invocations * widest > device.maxBufferBytes()) {
            throw new GpuException(
                    "Kernel " + arguments.kernel().name() + " is streamed in parts of at least " + step * widest
                            + " bytes, but the largest buffer on " + device.name() + " has " + device.maxBufferBytes());
        }
        return new WindowPlan(arguments, (int) invocations);
    }

    /** Why the launch cannot go in windows, whatever its sizes. */
    static Optional<String> obstacle(ArrayArguments arguments) {
        if (arguments.kernel().reduction() != null) {
            return Optional.of(
                    "the kernel returns a value. Launch it on each part of the data, and combine the results");
        }
        if (arguments.kernel().variants().stream().noneMatch(Variant::isWindowed)) {
            return Optional.of("the kernel was compiled without a variant for that");
        }
        Set<Loan> seen = new HashSet<>();
        for (int i = 0; i < arguments.count(); i++) {
            Loan loan = arguments.bound(i);
            if (loan != null && !seen.add(loan) && loan.access().writes()) {
                return Optional.of("an array that the kernel writes is passed twice");
            }
        }
        return Optional.empty();
    }

    boolean isWindowed(int argument) {
        return isWindowed(arguments, argument);
    }

    private static boolean isWindowed(ArrayArguments arguments, int index) {
        KernelDescriptor kernel = arguments.kernel();
        return arguments.bound(index) != null
                && kernel.hasOwnIndex(kernel.arguments().get(index).name());
    }

    /** Windows start at whole workgroups of any variant, and at whole words of any array. */
    private static long step(KernelDescriptor kernel) {
        BigInteger step = BigInteger.valueOf(Integer.BYTES);
        for (Variant variant : kernel.variants()) {
            BigInteger size = BigInteger.valueOf(
                    variant.isWindowed() ? variant.workgroupSize().x() : 1);
            step = step.multiply(size).divide(step.gcd(size));
        }
        return step.longValue();
    }
}
