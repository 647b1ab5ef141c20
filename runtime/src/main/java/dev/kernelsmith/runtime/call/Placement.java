package dev.kernelsmith.runtime.call;

import dev.kernelsmith.format.Access;
import dev.kernelsmith.runtime.descriptor.KernelDescriptor;
import dev.kernelsmith.runtime.driver.DeviceBuffer;
import dev.kernelsmith.runtime.driver.Driver;
import dev.kernelsmith.runtime.driver.UnboundArray;
import dev.kernelsmith.runtime.session.BufferHandle;
import dev.kernelsmith.runtime.session.BufferState;
import dev.kernelsmith.runtime.session.ScratchCopies;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Decides where a kernel finds the buffers of a launch that has slices: in place, or in scratch memory.
 *
 * <p>A kernel takes two arrays to be either the same or apart. So equal ranges become one buffer, and others must not
 * interfere, which also makes it the same whether they are copied or not.
 */
final class Placement {
    private final KernelSignature signature;
    private final List<ArgumentRange> ranges = new ArrayList<>();
    private final @Nullable ArgumentRange[] byArgument;

    private Placement(KernelSignature signature, GridSpec extents, Object[] arguments) {
        this.signature = signature;
        byArgument = new ArgumentRange[arguments.length];
        for (int i = 0; i < arguments.length; i++) {
            Access access = signature.access(i);
            if (access != null) {
                BufferState state = ((BufferHandle) arguments[i]).state();
                ArgumentRange range = rangeOf(state, i);
                range.add(
                        access,
                        signature.reach(i, state.shape(), extents),
                        signature.fills(i, state.shape(), extents, arguments));
                byArgument[i] = range;
            }
        }
    }

    /** Finds a launch's ranges, and throws if two of them interfere. */
    static Placement check(KernelSignature signature, GridSpec extents, Object[] arguments) {
        Placement placement = new Placement(signature, extents, arguments);
        for (int i = 0; i < placement.ranges.size(); i++) {
            for (int j = 0; j < i; j++) {
                placement.checkApart(placement.ranges.get(j), placement.ranges.get(i));
            }
        }
        return placement;
    }

    static boolean isNeededFor(Object[] arguments) {
        for (Object argument : arguments) {
            if (argument instanceof BufferHandle buffer && !buffer.state().isWhole()) {
                return true;
            }
        }
        return false;
    }

    /** Puts the buffer that the driver gets for each array among a launch's values. */
    void place(Object[] values, Driver driver, ScratchCopies copies) {
        List<ArgumentRange> inPlace = chooseInPlace(driver);
        for (ArgumentRange range : ranges) {
            BufferState state = range.state();
            DeviceBuffer buffer;
            if (inPlace.contains(range)) {
                buffer = state.isWhole() ? state.buffer() : range.onDevice();
            } else if (range.isBound() || (driver.usesJavaHeap() && !state.isWhole())) {
                buffer = range.copyThrough(copies);
            } else {
                buffer = state.isWhole()
                        ? state.buffer()
                        : new UnboundArray(state.shape().flatLength());
            }
            for (int i = 0; i < values.length; i++) {
                if (range.equals(byArgument[i])) {
                    values[i] = buffer;
                }
            }
        }
    }

    /** Of two that cannot both stay in place, that one does which would cost more to copy. */
    private List<ArgumentRange> chooseInPlace(Driver driver) {
        List<ArgumentRange> dearestFirst = new ArrayList<>(ranges);
        dearestFirst.sort((a, b) -> Long.compare(b.copyCost(), a.copyCost()));
        List<ArgumentRange> inPlace = new ArrayList<>();
        for (ArgumentRange range : dearestFirst) {
            boolean stays = range.isBound() && canBind(range, driver);
            for (ArgumentRange other : inPlace) {
                stays &= canBindBoth(range, other, driver);
            }
            if (stays) {
                inPlace.add(range);
            }
        }
        return inPlace;
    }

    private boolean canBind(ArgumentRange range, Driver driver) {
        BufferState state = range.state();
        // A kernel may load from an empty array, and a binding cannot be empty.
        return state.isWhole()
                || (state.shape().flatLength() > 0
                        && driver.canBind(signature.kernel(), range.onDevice(), range.isWritten()));
    }

    private static boolean canBindBoth(ArgumentRange a, ArgumentRange b, Driver driver) {
        if (!a.state().hasRootOf(b.state()) || !(a.isWritten() || b.isWritten())) {
            return true;
        }
        return !a.state().overlaps(b.state()) && (a.isWritten() == b.isWritten() || driver.bindsReadBesideWritten());
    }

    private ArgumentRange rangeOf(BufferState state, int argument) {
        for (ArgumentRange range : ranges) {
            if (range.isSameAs(state)) {
                return range;
            }
        }
        ArgumentRange range = new ArgumentRange(state, argument);
        ranges.add(range);
        return range;
    }

    private void checkApart(ArgumentRange a, ArgumentRange b) {
        if (a.interferesWith(b)) {
            KernelDescriptor kernel = signature.kernel();
            String first = kernel.arguments().get(a.firstArgument()).name();
            String second = kernel.arguments().get(b.firstArgument()).name();
            throw new IllegalArgumentException("Arguments " + first + " and " + second + " of kernel " + kernel.name()
                    + " overlap in part, and the kernel writes " + (a.isWritten() ? first : second) + ". They are a "
                    + a.state() + " and a " + b.state() + ". A kernel cannot see its own stores through an array that"
                    + " covers another range. Pass the same range for both with the offset as a scalar, or pass a copy"
                    + " for one.");
        }
    }
}
