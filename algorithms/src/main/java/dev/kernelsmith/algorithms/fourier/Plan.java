package dev.kernelsmith.algorithms.fourier;

import dev.kernelsmith.algorithms.fourier.End.Form;
import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.GpuBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A transform of one shape: along its rows, and then along each other axis. The caller has checked the buffers. */
public final class Plan<A> implements AutoCloseable {
    /** @param count how many signals of this axis one transform has, with so many values in each */
    private record Across<A>(AxisPlan<A> plan, int count, int values) {}

    private final Precision<A> precision;
    private final Tables<A> tables;
    private final boolean isReal;
    private final int rows;
    private final int columns;

    /** The values in a row of the spectrum. */
    private final int bins;

    private final AxisPlan<A> alongRows;
    private final List<Across<A>> others = new ArrayList<>();

    /** @param shape has positive lengths */
    public Plan(Gpu gpu, Class<A> type, boolean isReal, int[] shape) {
        precision = Precision.of(gpu, type);
        if (Arrays.stream(shape).asDoubleStream().reduce(1, (a, b) -> a * b) > AxisPlan.MOST_VALUES) {
            throw new IllegalArgumentException("A transform may have " + AxisPlan.MOST_VALUES
                    + " points, and the shape " + Arrays.toString(shape) + " has more");
        }
        this.isReal = isReal;
        columns = shape[shape.length - 1];
        rows = Arrays.stream(shape).reduce(1, (a, b) -> a * b) / columns;
        bins = isReal ? columns / 2 + 1 : columns;
        tables = new Tables<>(precision);
        try {
            alongRows = new AxisPlan<>(precision, tables, isHalved() ? columns / 2 : columns, 1, !isReal || isHalved());
            int inner = bins;
            for (int axis = shape.length - 2; axis >= 0; axis--) {
                if (shape[axis] == 1) continue;
                AxisPlan<A> plan = new AxisPlan<>(precision, tables, shape[axis], inner, true);
                inner *= shape[axis];
                others.add(new Across<>(plan, rows * bins / inner, inner));
            }
        } catch (RuntimeException e) {
            tables.close();
            throw e;
        }
    }

    private boolean isHalved() {
        return isReal && columns % 2 == 0;
    }

    public int signalLength() {
        return rows * columns * (isReal ? 1 : 2);
    }

    public int spectrumLength() {
        return rows * bins * 2;
    }

    public void run(int batch, boolean inverse, GpuBuffer<A> in, GpuBuffer<A> out) {
        if (in != out && in.overlaps(out)) {
            try (GpuBuffer<A> copy = precision.allocate(in.length())) {
                in.copyTo(copy);
                run(batch, inverse, copy, out);
            }
        } else if (!isReal) {
            alongRows.run(batch * rows, Port.packed(in, columns), Port.packed(out, columns), inverse);
            across(batch, inverse, out, out);
        } else if (!inverse) {
            fromRealRows(batch * rows, in, out);
            across(batch, false, out, out);
        } else if (others.isEmpty()) {
            toRealRows(batch * rows, in, out);
        } else {
            try (GpuBuffer<A> rowSpectra = precision.allocate(in.length())) {
                across(batch, true, in, rowSpectra);
                toRealRows(batch * rows, rowSpectra, out);
            }
        }
    }

    private void across(int batch, boolean inverse, GpuBuffer<A> in, GpuBuffer<A> out) {
        GpuBuffer<A> source = in;
        for (Across<A> axis : others) {
            axis.plan()
                    .run(
                            batch * axis.count(),
                            Port.packed(source, axis.values()),
                            Port.packed(out, axis.values()),
                            inverse);
            source = out;
        }
    }

    private void fromRealRows(int count, GpuBuffer<A> in, GpuBuffer<A> out) {
        if (isHalved()) {
            int half = columns / 2;
            alongRows.run(count, Port.packed(in, half), Port.of(out, Form.COMPLEX, bins, half), false);
            precision.convertSpectra(count, half, false, out, out);
        } else {
            alongRows.run(count, Port.of(in, Form.REAL, columns, columns), Port.packed(out, bins), false);
        }
    }

    private void toRealRows(int count, GpuBuffer<A> in, GpuBuffer<A> out) {
        if (isHalved()) {
            int half = columns / 2;
            precision.convertSpectra(count, half, true, in, out);
            alongRows.run(count, Port.packed(out, half), Port.packed(out, half), true);
        } else {
            alongRows.run(
                    count, Port.of(in, Form.HALF, bins, columns), Port.of(out, Form.REAL, columns, columns), true);
        }
    }

    @Override
    public void close() {
        tables.close();
    }
}
