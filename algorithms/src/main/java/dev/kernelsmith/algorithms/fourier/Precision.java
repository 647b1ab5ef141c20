package dev.kernelsmith.algorithms.fourier;

import dev.kernelsmith.algorithms.fourier.MixedPass.Stages;
import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.GpuBuffer;
import dev.kernelsmith.runtime.Grid;
import java.util.function.IntToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** All that the host does differently for floats and for doubles, on one device. */
abstract class Precision<A> {
    final Gpu gpu;
    private final Class<A> type;
    private final int bytes;

    private Precision(Gpu gpu, Class<A> type, int bytes) {
        this.gpu = gpu;
        this.type = type;
        this.bytes = bytes;
    }

    @SuppressWarnings("unchecked") // The class says what A is.
    static <A> Precision<A> of(Gpu gpu, Class<A> type) {
        if (type == float[].class) return (Precision<A>) new OfFloats(gpu);
        if (type == double[].class) return (Precision<A>) new OfDoubles(gpu);
        throw new IllegalArgumentException("type must be float[].class or double[].class, not " + type.getSimpleName());
    }

    /** {@return the size of one part of a number} */
    int bytes() {
        return bytes;
    }

    GpuBuffer<A> allocate(int length) {
        return gpu.allocate(type, length);
    }

    abstract GpuBuffer<A> upload(int length, IntToDoubleFunction element);

    /** @param stages those of a {@link MixedPass}, or null for a {@link BinaryPass} */
    abstract void launch(
            Pass pass, @Nullable Stages stages, GpuBuffer<A> roots, GpuBuffer<A> factors, Port<A> from, Port<A> to);

    /** Launches {@link RealSpectra}. */
    abstract void convertSpectra(int signals, int half, boolean inverse, GpuBuffer<A> in, GpuBuffer<A> out);

    private static final class OfFloats extends Precision<float[]> {
        OfFloats(Gpu gpu) {
            super(gpu, float[].class, Float.BYTES);
        }

        @Override
        GpuBuffer<float[]> upload(int length, IntToDoubleFunction element) {
            float[] table = new float[length];
            for (int i = 0; i < length; i++) table[i] = (float) element.applyAsDouble(i);
            return gpu.upload(table);
        }

        @Override
        void launch(
                Pass pass,
                @Nullable Stages stages,
                GpuBuffer<float[]> roots,
                GpuBuffer<float[]> factors,
                Port<float[]> from,
                Port<float[]> to) {
            Grid grid = Grid.workgroups(pass.groups());
            FloatComplex signs = scale(from);
            FloatComplex step = step(pass.remaining());
            if (stages == null)
                new BinaryPassGpu(gpu)
                        .ofFloats(grid, pass, signs, step, scale(to), roots, factors, from.buffer(), to.buffer());
            else
                new MixedPassGpu(gpu)
                        .ofFloats(
                                grid, pass, stages, signs, step, scale(to), roots, factors, from.buffer(), to.buffer());
        }

        @Override
        void convertSpectra(int signals, int half, boolean inverse, GpuBuffer<float[]> in, GpuBuffer<float[]> out) {
            new RealSpectraGpu(gpu)
                    .ofFloats(Grid.of(signals * RealSpectra.pairs(half)), half, inverse, step(2 * half), in, out);
        }

        private static FloatComplex scale(Port<?> port) {
            return new FloatComplex(
                    (float) port.scale().re(), (float) port.scale().im());
        }

        private static FloatComplex step(int order) {
            return new FloatComplex((float) Roots.step(order), (float) Roots.step(order));
        }
    }

    private static final class OfDoubles extends Precision<double[]> {
        OfDoubles(Gpu gpu) {
            super(gpu, double[].class, Double.BYTES);
        }

        @Override
        GpuBuffer<double[]> upload(int length, IntToDoubleFunction element) {
            double[] table = new double[length];
            for (int i = 0; i < length; i++) table[i] = element.applyAsDouble(i);
            return gpu.upload(table);
        }

        @Override
        void launch(
                Pass pass,
                @Nullable Stages stages,
                GpuBuffer<double[]> roots,
                GpuBuffer<double[]> factors,
                Port<double[]> from,
                Port<double[]> to) {
            Grid grid = Grid.workgroups(pass.groups());
            DoubleComplex signs = scale(from);
            DoubleComplex step = step(pass.remaining());
            if (stages == null)
                new BinaryPassGpu(gpu)
                        .ofDoubles(grid, pass, signs, step, scale(to), roots, factors, from.buffer(), to.buffer());
            else
                new MixedPassGpu(gpu)
                        .ofDoubles(
                                grid, pass, stages, signs, step, scale(to), roots, factors, from.buffer(), to.buffer());
        }

        @Override
        void convertSpectra(int signals, int half, boolean inverse, GpuBuffer<double[]> in, GpuBuffer<double[]> out) {
            new RealSpectraGpu(gpu)
                    .ofDoubles(Grid.of(signals * RealSpectra.pairs(half)), half, inverse, step(2 * half), in, out);
        }

        private static DoubleComplex scale(Port<?> port) {
            return new DoubleComplex(port.scale().re(), port.scale().im());
        }

        private static DoubleComplex step(int order) {
            return new DoubleComplex(Roots.step(order), Roots.step(order));
        }
    }
}
