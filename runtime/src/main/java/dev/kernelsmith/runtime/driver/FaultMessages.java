package dev.kernelsmith.runtime.driver;

import dev.kernelsmith.annotation.Axis;
import dev.kernelsmith.runtime.descriptor.KernelDescriptor;
import java.util.Optional;

/** The wording of faults, which is the same on every device. */
public final class FaultMessages {
    private FaultMessages() {}

    /** An index outside the kernel's array parameter of this name. */
    public static String parameterIndex(
            KernelDescriptor kernel, String file, int line, String array, int index, int length) {
        String message = localIndex(kernel, file, line, array, index, length);
        if (!kernel.cooperative()) {
            return message;
        }
        return message + ". In a kernel whose invocations cooperate, those past the grid run too: put @Pad(value) on "
                + array + " to give reads outside it a value, or guard the access with Workgroup.inGrid()";
    }

    /** An index outside a local or shared array. */
    public static String localIndex(
            KernelDescriptor kernel, String file, int line, String array, int index, int length) {
        return at(kernel, file, line, "index " + index + " is out of bounds for " + array + " of length " + length);
    }

    public static String division(KernelDescriptor kernel, String file, int line) {
        return at(kernel, file, line, "integer division by zero");
    }

    /** A failed {@code assert}, whose message is empty if it has none. */
    public static String assertion(KernelDescriptor kernel, String file, int line, String message) {
        return at(kernel, file, line, message.isEmpty() ? "assertion failed" : "assertion failed: " + message);
    }

    /** What is wrong with the three extents that a kernel's indirect grid turned out to have, if anything. */
    public static Optional<String> indirectGrid(KernelDescriptor kernel, int[] extents) {
        for (Axis axis : Axis.values()) {
            int extent = extents[axis.ordinal()];
            if (extent < 0 || (extent > 1 && !kernel.hasId(axis))) {
                return Optional.of(in(
                        kernel,
                        "its indirect grid has an extent of " + extent + " along " + axis
                                + (extent < 0 ? "" : ", but it has no id on that axis")));
            }
        }
        return Optional.empty();
    }

    /** Any fault at a known line. */
    public static String at(KernelDescriptor kernel, String file, int line, String problem) {
        return "Kernel " + kernel.name() + " faulted at " + file + ":" + line + ": " + problem;
    }

    /** Any fault that belongs to no single line. */
    public static String in(KernelDescriptor kernel, String problem) {
        return "Kernel " + kernel.name() + " faulted: " + problem;
    }
}
