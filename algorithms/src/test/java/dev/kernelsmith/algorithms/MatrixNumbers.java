package dev.kernelsmith.algorithms;

import dev.kernelsmith.intrinsic.BFloat16;
import dev.kernelsmith.intrinsic.Half;
import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.GpuBuffer;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Makes the same call of {@link Matrices} for each type of number, on values that all of them hold exactly. */
enum MatrixNumbers {
    FLOATS,
    DOUBLES,
    HALVES,
    BFLOAT16;

    /** What lies before and after a slice. As a half or a bfloat16 it is NaN too. */
    private static final float OUTSIDE = Float.NaN;

    /** Where a call's buffers are. With a margin, each is a slice with so many other elements at both ends. */
    record Place(Gpu gpu, Matrices matrices, int margin) {
        Place(Gpu gpu, int margin) {
            this(gpu, new Matrices(gpu), margin);
        }

        <A> GpuBuffer<A> inner(GpuBuffer<A> whole) {
            return margin == 0 ? whole : whole.slice(margin, whole.length() - 2 * margin);
        }

        float[] widened(float[] values) {
            return Cases.floats(
                    values.length + 2 * margin,
                    i -> i < margin || i - margin >= values.length ? OUTSIDE : values[i - margin]);
        }

        GpuBuffer<float[]> floats(float[] values) {
            return gpu.upload(widened(values));
        }

        GpuBuffer<double[]> doubles(float[] values) {
            float[] all = widened(values);
            return gpu.upload(
                    IntStream.range(0, all.length).mapToDouble(i -> all[i]).toArray());
        }

        GpuBuffer<byte[]> bytes(float[] values) {
            byte[] all = new byte[values.length + 2 * margin];
            Arrays.fill(all, Byte.MAX_VALUE);
            for (int i = 0; i < values.length; i++) all[margin + i] = (byte) values[i];
            return gpu.upload(all);
        }
    }

    /** {@return the result with its margins} */
    float[] gemm(Place at, ProductShape shape, float alpha, float[] a, float[] b, float beta, float[] c) {
        Matrices matrices = at.matrices();
        if (this == DOUBLES) {
            GpuBuffer<double[]> result = at.doubles(c);
            matrices.gemm(shape, alpha, at.inner(at.doubles(a)), at.inner(at.doubles(b)), beta, at.inner(result));
            return narrowed(result.read());
        }
        GpuBuffer<float[]> result = at.floats(c);
        if (this == FLOATS)
            matrices.gemm(shape, alpha, at.inner(at.floats(a)), at.inner(at.floats(b)), beta, at.inner(result));
        else if (this == HALVES)
            matrices.gemmHalves(shape, alpha, shorts(at, a), shorts(at, b), beta, at.inner(result));
        else matrices.gemmBFloat16(shape, alpha, shorts(at, a), shorts(at, b), beta, at.inner(result));
        return result.read();
    }

    /** {@return the result with its margins} */
    float[] gemv(Place at, float alpha, float[] a, float[] x, float beta, float[] y) {
        Matrices matrices = at.matrices();
        int m = y.length;
        int n = x.length;
        if (this == DOUBLES) {
            GpuBuffer<double[]> result = at.doubles(y);
            matrices.gemv(m, n, alpha, at.inner(at.doubles(a)), at.inner(at.doubles(x)), beta, at.inner(result));
            return narrowed(result.read());
        }
        GpuBuffer<float[]> vector = at.inner(at.floats(x));
        GpuBuffer<float[]> result = at.floats(y);
        if (this == FLOATS) matrices.gemv(m, n, alpha, at.inner(at.floats(a)), vector, beta, at.inner(result));
        else if (this == HALVES) matrices.gemvHalves(m, n, alpha, shorts(at, a), vector, beta, at.inner(result));
        else matrices.gemvBFloat16(m, n, alpha, shorts(at, a), vector, beta, at.inner(result));
        return result.read();
    }

    static float[] narrowed(double[] values) {
        return Cases.floats(values.length, i -> values[i]);
    }

    private GpuBuffer<short[]> shorts(Place at, float[] values) {
        float[] all = at.widened(values);
        short[] bits = new short[all.length];
        for (int i = 0; i < bits.length; i++)
            bits[i] = this == HALVES ? Half.fromFloat(all[i]) : BFloat16.fromFloat(all[i]);
        return at.inner(at.gpu().upload(bits));
    }
}
