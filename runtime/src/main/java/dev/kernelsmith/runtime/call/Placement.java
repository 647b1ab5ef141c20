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
 * <p>Most variants take two arrays to be either the same or apart. So equal ranges become one buffer, and for ranges that
 * do not interfere it is the same whether they are copied or not. If two do, the launch is <em>shifted</em>: a slower
 * variant uses them all where they lie.
 */
final class Placement {
    private final KernelSignature signature;
    private final List<ArgumentRange> ranges = new ArrayList<>();
    private final @Nullable ArgumentRange[] byArgument;
    private final Driver driver;
    private final boolean shifted;
    private final List<ArgumentRange> inPlace;

    /** Finds a launch's ranges, and throws if two of them interfere and the kernel cannot be shifted. */
    Placement(KernelSignature signature, GridSpec extents, Object[] arguments, Driver driver) {
        this.driver = driver;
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
        boolean interferes = checkInterference();
        List<ArgumentRange> bindable = interferes ? List.of() : chooseInPlace();
        shifted = interferes || gainsFromShifting(bindable);
        inPlace = shifted ? ranges.stream().filter(this::canShift).toList() : bindable;
    }

    static boolean isNeededFor(Object[] arguments) {
        for (Object argument : arguments) {
            if (argument instanceof BufferHandle buffer && !buffer.state().isWhole()) {
                return true;
            }
        }
        return false;
    }

    boolean isShifted() {
        return shifted;
    }

    /** Puts the buffer that the driver gets for each array among a launch's values. */
    void place(Object[] values, ScratchCopies copies) {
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
    private List<ArgumentRange> chooseInPlace() {
        List<ArgumentRange> dearestFirst = new ArrayList<>(ranges);
        dearestFirst.sort((a, b) -> Long.compare(b.copyCost(), a.copyCost()));
        List<ArgumentRange> chosen = new ArrayList<>();
        for (ArgumentRange range : dearestFirst) {
            boolean stays = canShift(range) && canBind(range);
            for (ArgumentRange other : chosen) {
                stays &= canBindBoth(range, other);
            }
            if (stays) {
                chosen.add(range);
            }
        }
        return chosen;
    }

    /** Whether a range can stay in place at least in a shifted launch. */
    private boolean canShift(ArgumentRange range) {
        // A result is stored after all else, which its copy is.
        if (range.isResult() && overlapsAnother(range)) {
            return false;
        }
        // A kernel may load from an empty array, and a binding cannot be empty.
        return range.isBound()
                && (range.state().isWhole() || range.state().shape().flatLength() > 0);
    }

    private boolean canBind(ArgumentRange range) {
        return range.state().isWhole() || driver.canBind(signature.kernel(), range.onDevice(), range.isWritten());
    }

    private boolean overlapsAnother(ArgumentRange range) {
        for (ArgumentRange other : ranges) {
            if (!other.equals(range) && other.isBound() && other.state().overlaps(range.state())) {
                return true;
            }
        }
        return false;
    }

    /** A copy costs an elementwise kernel about as much as its own work. Others gain more from their faster variants. */
    private boolean gainsFromShifting(List<ArgumentRange> bindable) {
        if (driver.usesJavaHeap() || !signature.hasShiftedVariant() || !signature.isElementwise()) {
            return false;
        }
        for (ArgumentRange range : ranges) {
            if (canShift(range) && !bindable.contains(range)) {
                return driver.runnerOf(signature.kernel()).equals(driver);
            }
        }
        return false;
    }

    private boolean canBindBoth(ArgumentRange a, ArgumentRange b) {
        if (!a.state().hasRootOf(b.state()) || !(a.isWritten() || b.isWritten())) {
            return true;
        }
        return !a.state().overlaps(b.state()) && (a.isWritten() == b.isWritten() || driver.bindsReadBesideWritten());
    }

    private ArgumentRange rangeOf(BufferState state, int argument) {
        for (ArgumentRange range : ranges) {
            if (range.isSameAs(state) && !signature.isResult(argument)) {
                return range;
            }
        }
        ArgumentRange range = new ArgumentRange(state, argument, signature.isResult(argument));
        ranges.add(range);
        return range;
    }

    /** Returns whether any two ranges interfere. */
    private boolean checkInterference() {
        for (int i = 0; i < ranges.size(); i++) {
            for (int j = 0; j < i; j++) {
                if (ranges.get(j).interferesWith(ranges.get(i))) {
                    checkShiftable(ranges.get(j), ranges.get(i));
                    return true;
                }
            }
        }
        return false;
    }

    private void checkShiftable(ArgumentRange a, ArgumentRange b) {
        KernelDescriptor kernel = signature.kernel();
        if (signature.hasShiftedVariant() || driver.runnerOf(kernel).usesJavaHeap()) {
            return;
        }
        String first = kernel.arguments().get(a.firstArgument()).name();
        String second = kernel.arguments().get(b.firstArgument()).name();
        throw new IllegalArgumentException("Arguments " + first + " and " + second + " of kernel " + kernel.name()
                + " overlap in part, and the kernel writes " + (a.isWritten() ? first : second) + ". They are a "
                + a.state() + " and a " + b.state()
                + ". The kernel was compiled by an earlier Kernelsmith, whose shaders"
                + " cannot take such slices. Recompile " + kernel.owner().getName() + ", or pass a copy for one.");
    }
}
