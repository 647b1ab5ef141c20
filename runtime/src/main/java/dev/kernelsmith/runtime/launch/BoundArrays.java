package dev.kernelsmith.runtime.launch;

import dev.kernelsmith.format.Access;
import dev.kernelsmith.runtime.data.ArrayShape;
import dev.kernelsmith.runtime.descriptor.KernelDescriptor;
import dev.kernelsmith.runtime.descriptor.Parameter;
import dev.kernelsmith.runtime.driver.DeviceBuffer;
import dev.kernelsmith.runtime.driver.ElementType;
import dev.kernelsmith.runtime.driver.Launch;
import java.util.List;
import java.util.stream.IntStream;

/** The array arguments whose elements a kernel uses, numbered from 0 in the order of their bindings. */
public final class BoundArrays {
    private final int[] arguments;
    private final boolean[] written;

    public BoundArrays(KernelDescriptor kernel) {
        List<Parameter> all = kernel.arguments();
        arguments = IntStream.range(0, all.size())
                .filter(i -> access(all.get(i)) != Access.NONE)
                .toArray();
        written = new boolean[arguments.length];
        for (int i = 0; i < arguments.length; i++) {
            written[i] = access(all.get(arguments[i])).writes();
        }
    }

    public int count() {
        return arguments.length;
    }

    public boolean isWritten(int index) {
        return written[index];
    }

    public DeviceBuffer buffer(Launch launch, int index) {
        return (DeviceBuffer) launch.argument(arguments[index]);
    }

    /** What WebGPU binds for the array. A shifted variant finds its range in the whole. */
    public DeviceBuffer binding(Launch launch, int index) {
        return launch.isShifted() ? buffer(launch, index).whole() : buffer(launch, index);
    }

    /** The number of the first array for which the launch has the same {@link #binding} as for this one. */
    public int firstWithSameBuffer(Launch launch, int index) {
        int first = 0;
        while (binding(launch, first) != binding(launch, index)) {
            first++;
        }
        return first;
    }

    /** Whether the launch meets {@link Preconditions#DISTINCT_ARRAYS}. */
    boolean areDistinct(Launch launch) {
        for (int i = 1; i < arguments.length; i++) {
            int first = firstWithSameBuffer(launch, i);
            if (first != i && (written[first] || written[i])) {
                return false;
            }
        }
        return true;
    }

    /** The primitives that the array's buffer holds. */
    ElementType flatType(Launch launch, int index) {
        int argument = arguments[index];
        return ArrayShape.of(launch.kernel().arguments().get(argument).type(), launch.shape(argument))
                .flatType();
    }

    private static Access access(Parameter parameter) {
        return parameter instanceof Parameter.Array array ? array.access() : Access.NONE;
    }
}
