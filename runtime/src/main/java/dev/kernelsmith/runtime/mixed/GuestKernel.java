package dev.kernelsmith.runtime.mixed;

import dev.kernelsmith.format.Access;
import dev.kernelsmith.runtime.GpuException;
import dev.kernelsmith.runtime.data.ArrayShape;
import dev.kernelsmith.runtime.descriptor.KernelDescriptor;
import dev.kernelsmith.runtime.descriptor.Parameter;
import dev.kernelsmith.runtime.driver.DeviceBuffer;
import dev.kernelsmith.runtime.driver.DeviceInfo;
import dev.kernelsmith.runtime.driver.DeviceKernel;
import dev.kernelsmith.runtime.driver.DeviceRange;
import dev.kernelsmith.runtime.driver.ElementType;
import dev.kernelsmith.runtime.driver.Launch;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A kernel that runs on the guest, with the guest's copies of its buffers. */
final class GuestKernel implements DeviceKernel {
    private final Pair pair;
    private final KernelDescriptor kernel;
    private final DeviceKernel ready;

    GuestKernel(Pair pair, KernelDescriptor kernel) {
        this.pair = pair;
        this.kernel = kernel;
        ready = pair.guest().prepare(kernel);
    }

    @Override
    public void launch(Launch launch) {
        Map<DeviceBuffer, DeviceBuffer> copies = new HashMap<>();
        List<DeviceBuffer> written = new ArrayList<>();
        for (int i = 0; i < kernel.arguments().size(); i++) {
            if (launch.argument(i) instanceof GuestLoan loan) {
                copies.put(loan, loan.onGuest());
            } else if (kernel.arguments().get(i) instanceof Parameter.Array array && array.access() != Access.NONE) {
                DeviceBuffer buffer = (DeviceBuffer) launch.argument(i);
                DeviceBuffer copy = copyOf(buffer.whole(), shapeOf(launch, i).flatType(), array.name());
                copies.put(
                        buffer,
                        buffer instanceof DeviceRange ? new DeviceRange(copy, buffer.start(), buffer.length()) : copy);
                if (array.access().writes()) {
                    written.add(buffer.whole());
                }
            }
        }
        Launch.Counts counts = launch.counts();
        if (counts != null) {
            copies.put(counts.buffer(), copyOf(counts.buffer(), ElementType.INT, "its grid"));
        }
        List<DeviceBuffer> blanks = new ArrayList<>(0);
        try {
            if (pair.guest().usesJavaHeap()) {
                addBlanks(launch, copies, blanks);
            }
            Launch given = launch.replacing(copies);
            pair.readyGuest(launch, given);
            ready.launch(given);
            written.forEach(pair.mirrors()::writtenOnGuest);
        } finally {
            blanks.forEach(pair.guest()::release);
        }
    }

    private DeviceBuffer copyOf(DeviceBuffer buffer, ElementType type, String name) {
        if (!pair.mirrors().fits(buffer, type)) {
            DeviceInfo guest = pair.guest().info();
            throw new GpuException("Kernel " + kernel.name() + " runs on " + guest.label()
                    + ", whose largest buffer has "
                    + guest.maxBufferBytes() + " bytes, but needs " + (long) buffer.length() * type.bytes() + " for "
                    + name + ". Recompile " + kernel.owner().getName() + ".");
        }
        return pair.mirrors().readOnGuest(buffer, type);
    }

    /** Java needs a real array even where it uses only the length. */
    private void addBlanks(Launch launch, Map<DeviceBuffer, DeviceBuffer> copies, List<DeviceBuffer> blanks) {
        for (int i = 0; i < kernel.arguments().size(); i++) {
            if (launch.argument(i) instanceof DeviceBuffer buffer && !copies.containsKey(buffer)) {
                ArrayShape shape = shapeOf(launch, i);
                DeviceBuffer blank = pair.guest().allocate(shape.flatType().arrayType(), shape.flatLength());
                blanks.add(blank);
                copies.put(buffer, blank);
            }
        }
    }

    private ArrayShape shapeOf(Launch launch, int argument) {
        return ArrayShape.of(kernel.arguments().get(argument).type(), launch.shape(argument));
    }
}
