package dev.kernelsmith.runtime.call;

import dev.kernelsmith.annotation.Axis;
import dev.kernelsmith.annotation.Reduce;
import dev.kernelsmith.format.Access;
import dev.kernelsmith.format.WorkgroupSize;
import dev.kernelsmith.runtime.data.ArrayShape;
import dev.kernelsmith.runtime.data.ValueLayout;
import dev.kernelsmith.runtime.descriptor.Declaration;
import dev.kernelsmith.runtime.descriptor.KernelDescriptor;
import dev.kernelsmith.runtime.descriptor.Parameter;
import dev.kernelsmith.runtime.descriptor.Reduction;
import dev.kernelsmith.runtime.descriptor.Variant;
import dev.kernelsmith.runtime.session.BufferHandle;
import dev.kernelsmith.runtime.session.RecordHandle;
import java.lang.invoke.MethodType;
import java.util.EnumSet;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Checks a launch's grid and arguments against the kernel's parameters. */
public final class KernelSignature {
    private final KernelDescriptor kernel;
    private final @Nullable RecordArguments records;
    private final Parameter[] arguments;
    private final Class<?>[] boxedTypes;
    private final @Nullable Access[] accesses;
    /** For each array: the place of the scalar that gives the width of its rows, or -1. */
    private final int[] rowWidths;

    private final boolean[] atOwnIndex;
    private final boolean hasShiftedVariant;
    private final int inputs;
    private final int outputs;
    private final Set<Axis> axes = EnumSet.noneOf(Axis.class);

    public KernelSignature(KernelDescriptor kernel) {
        this.kernel = kernel;
        records = kernel.declarations().stream().anyMatch(Declaration::isRecordOfArrays)
                ? new RecordArguments(kernel)
                : null;
        arguments = kernel.arguments().toArray(new Parameter[0]);
        boxedTypes = new Class<?>[arguments.length];
        accesses = new Access[arguments.length];
        rowWidths = new int[arguments.length];
        atOwnIndex = new boolean[arguments.length];
        int read = 0;
        int written = 0;
        for (int i = 0; i < arguments.length; i++) {
            boxedTypes[i] = MethodType.methodType(arguments[i].type()).wrap().returnType();
            String width = kernel.rowWidth(arguments[i].name()).orElse(null);
            rowWidths[i] = width == null ? -1 : kernel.argumentIndex(width);
            if (arguments[i] instanceof Parameter.Array array) {
                accesses[i] = array.access();
                atOwnIndex[i] = kernel.hasOwnIndex(array.name());
                read += array.access().reads() ? 1 : 0;
                written += array.access().writes() ? 1 : 0;
            }
        }
        hasShiftedVariant = kernel.variants().stream().anyMatch(Variant::isShifted);
        inputs = read;
        outputs = written;
        for (Parameter parameter : kernel.parameters()) {
            if (parameter instanceof Parameter.Id id) {
                axes.add(id.axis());
            }
        }
    }

    public KernelDescriptor kernel() {
        return kernel;
    }

    /** The arguments of a launcher's call, with the components of each record of arrays in its place. */
    public Object[] withoutRecords(Object[] values, boolean asBuffers) {
        return records == null ? values : records.takeApart(values, asBuffers);
    }

    /** What the kernel does to the argument at this index, or null if it is a scalar. */
    @Nullable
    Access access(int index) {
        return accesses[index];
    }

    /** How many arrays the kernel reads. */
    int inputs() {
        return inputs;
    }

    /** How many it writes. */
    int outputs() {
        return outputs;
    }

    /** Whether a launch writes every element of the array at this index, and reads none. */
    boolean fills(int index, ArrayShape shape, GridSpec extents, Object[] values) {
        if (isResult(index)) {
            return true;
        }
        boolean fillsOwnIndex = accesses[index] == Access.FILL;
        if ((!fillsOwnIndex && rowWidths[index] < 0)
                || shape.arrayType().getComponentType().isArray()) {
            return false;
        }
        if (fillsOwnIndex) {
            return extents.x() >= shape.length();
        }
        return values[rowWidths[index]] instanceof Integer width
                && width > 0
                && extents.x() >= width
                && (long) extents.y() * width >= shape.length();
    }

    /** How many of the first outermost elements a launch can touch, of the array at this index. */
    int reach(int index, ArrayShape shape, GridSpec extents) {
        // In a cooperative kernel the invocations past the grid run too.
        boolean endsWithGrid = atOwnIndex[index] && extents.counts() == null && !kernel.cooperative();
        return endsWithGrid ? Math.min(extents.x(), shape.length()) : shape.length();
    }

    boolean hasShiftedVariant() {
        return hasShiftedVariant;
    }

    /** Whether each invocation touches only the elements at its own id. */
    boolean isElementwise() {
        for (int i = 0; i < accesses.length; i++) {
            if (accesses[i] != null && accesses[i] != Access.NONE && !atOwnIndex[i]) {
                return false;
            }
        }
        return true;
    }

    /** Names the argument at this index in a message. */
    String describe(int index) {
        return (isResult(index) ? "The result" : "Argument " + arguments[index].name()) + " of kernel " + kernel.name();
    }

    boolean isResult(int index) {
        return kernel.reduction() != null && index == arguments.length - 1;
    }

    /** The type of the value that the kernel returns. */
    public Class<?> resultType() {
        return Objects.requireNonNull(kernel.reduction(), "the kernel returns no value")
                .type();
    }

    /** Checks the grid of a launch that does not wait for a result. */
    public void checkQueued(GridSpec grid) {
        if (kernel.reduction() != null && grid.counts() != null) {
            throw new IllegalArgumentException("Kernel " + kernel.name()
                    + " returns a value, so it cannot be queued with "
                    + grid + ": the order of combining depends on the extents. Use the launch method that waits for the"
                    + " result, or launch over the largest grid and return a neutral value past the count.");
        }
    }

    /** Checks that a launch, whose arguments have the right types, has a result if it needs one and room for it. */
    void checkResult(GridSpec extents, Object[] values) {
        Reduction reduction = kernel.reduction();
        if (reduction == null) {
            return;
        }
        if (values[values.length - 1] instanceof BufferHandle result
                && result.shape().length() != 1) {
            throw new IllegalArgumentException(describe(values.length - 1) + " needs a buffer of one element, not a "
                    + result + ". Use slice(index, 1) for one element of a longer buffer.");
        }
        if (extents.isEmpty() && reduction.op() != Reduce.SUM) {
            throw new IllegalArgumentException("Kernel " + kernel.name() + " has no result for the empty " + extents
                    + ", since " + (reduction.op() == Reduce.NONE ? reduction.method() : "Reduce." + reduction.op())
                    + " needs at least one value");
        }
    }

    /** Checks a grid, and returns it counted in invocations. */
    GridSpec inInvocations(GridSpec grid) {
        GridSpec extents = grid.inWorkgroups() ? multiplied(grid) : grid;
        checkAxis(grid, Axis.X, extents.x());
        checkAxis(grid, Axis.Y, extents.y());
        checkAxis(grid, Axis.Z, extents.z());
        return extents;
    }

    private GridSpec multiplied(GridSpec grid) {
        WorkgroupSize size = kernel.workgroupSize()
                .orElseThrow(() -> new IllegalArgumentException("Kernel " + kernel.name()
                        + " neither names a workgroupSize nor sees its workgroup, so " + grid
                        + " has no meaning for it. Use Grid.of, which counts invocations."));
        return GridSpec.of(
                times(grid, grid.x(), size.x()), times(grid, grid.y(), size.y()), times(grid, grid.z(), size.z()));
    }

    /** Checks the number and types of the arguments, whose arrays are all Java arrays or all buffers. */
    void checkArguments(@Nullable Object[] values, boolean asBuffers) {
        if (values.length != arguments.length) {
            throw new IllegalArgumentException(
                    "Kernel " + kernel.name() + " takes " + arguments.length + " arguments, not " + values.length);
        }
        for (int i = 0; i < values.length; i++) {
            Object value = values[i];
            if (value == null) {
                throw new NullPointerException(describe(i) + " is null");
            }
            boolean bufferWanted = asBuffers && accesses[i] != null;
            boolean matches = bufferWanted
                    ? value instanceof BufferHandle buffer && buffer.shape().arrayType() == boxedTypes[i]
                    : value.getClass() == boxedTypes[i] || boxedTypes[i].isInstance(value);
            if (!matches) {
                throw new IllegalArgumentException(describe(i) + " must be a " + (bufferWanted ? "GpuBuffer of " : "")
                        + arguments[i].type().getTypeName() + ", not a "
                        + RecordHandle.kindOf(value));
            }
            if (value instanceof Record) {
                int index = i;
                ValueLayout.of(value.getClass()).wordsOf(value, () -> describe(index));
            }
        }
    }

    private void checkAxis(GridSpec grid, Axis axis, int extent) {
        if (extent > 1 && !axes.contains(axis)) {
            throw new IllegalArgumentException(grid + " extends along " + axis + ", but kernel " + kernel.name()
                    + " has no id on that axis, so its invocations would repeat each other's work. Add a"
                    + " @GlobalId(Axis." + axis + ") parameter, or leave that extent at 1.");
        }
    }

    private int times(GridSpec grid, int workgroups, int size) {
        long extent = (long) workgroups * size;
        if (extent > Integer.MAX_VALUE) {
            throw new IllegalArgumentException(grid + " gives kernel " + kernel.name() + " " + extent
                    + " invocations along one axis, but an id holds at most " + Integer.MAX_VALUE);
        }
        return (int) extent;
    }
}
