package dev.kernelsmith.benchmarks.rows.library;

import dev.kernelsmith.algorithms.Matrices;
import dev.kernelsmith.algorithms.ProductShape;
import dev.kernelsmith.benchmarks.data.Check;
import dev.kernelsmith.benchmarks.data.Data;
import dev.kernelsmith.benchmarks.model.Peer;
import dev.kernelsmith.benchmarks.model.Row;
import dev.kernelsmith.benchmarks.model.Workload;
import dev.kernelsmith.benchmarks.peers.Cublas;
import dev.kernelsmith.benchmarks.peers.Cublas.Numbers;
import dev.kernelsmith.benchmarks.peers.CudaSession;
import dev.kernelsmith.benchmarks.peers.KernelsmithSession;
import dev.kernelsmith.intrinsic.Half;
import dev.kernelsmith.runtime.GpuBuffer;
import java.util.Arrays;
import java.util.function.IntUnaryOperator;

/** The library's matrix products: an m x n matrix times an n x n one. Halves have float sums. */
final class Gemm implements Workload {
    private static final int THIN = 64;

    static final Row FLOATS = row("sgemm", Numbers.FLOATS, n -> n, 4096, 4);
    static final Row ODD = row("sgemm-odd", Numbers.FLOATS, n -> n, 4001, 4);
    static final Row THIN_FLOATS = row("sgemm-thin", Numbers.FLOATS, n -> THIN, 4096, 32);
    static final Row SMALL = row("sgemm-small", Numbers.FLOATS, n -> n, 256, 32);
    static final Row DOUBLES = row("dgemm", Numbers.DOUBLES, n -> n, 4096, 4);
    static final Row HALVES = row("hgemm", Numbers.HALVES, n -> n, 4096, 8);
    static final Row THIN_HALVES = row("hgemm-thin", Numbers.HALVES, n -> THIN, 4096, 32);

    private final Numbers numbers;
    private final int m;
    private final int n;
    private final float[] a;
    private final float[] b;

    /** The result is in the one of these that has its type. */
    private final float[] floats;

    private final double[] doubles;

    private Gemm(Numbers numbers, int m, int n) {
        this.numbers = numbers;
        this.m = m;
        this.n = n;
        a = factor(1, m * n);
        b = factor(2, n * n);
        floats = Data.unwritten(numbers == Numbers.DOUBLES ? 0 : m * n);
        doubles = new double[m * n - floats.length];
        Arrays.fill(doubles, Double.NaN);
    }

    private static Row row(String name, Numbers numbers, IntUnaryOperator rows, int size, int batch) {
        Row.Work work = new Row.Work("GFLOP/s", n -> 2e-9 * rows.applyAsInt(n) * n * n);
        return Row.of(
                        name,
                        n -> new Gemm(numbers, rows.applyAsInt(n), n),
                        new Row.Sizes(size, Math.min(size, 512), 100),
                        work)
                .withPeers(Peer.CUBLAS)
                .withBatch(batch);
    }

    private float[] factor(int seed, int length) {
        float[] values = Data.floats(seed, length);
        if (numbers == Numbers.HALVES) {
            for (int i = 0; i < length; i++) values[i] = Half.toFloat(Half.fromFloat(values[i]));
        }
        return values;
    }

    private static double[] asDoubles(float[] values) {
        double[] wide = new double[values.length];
        for (int i = 0; i < values.length; i++) wide[i] = values[i];
        return wide;
    }

    private static short[] asHalves(float[] values) {
        short[] halves = new short[values.length];
        for (int i = 0; i < values.length; i++) halves[i] = Half.fromFloat(values[i]);
        return halves;
    }

    @Override
    public Runnable on(KernelsmithSession session) {
        Matrices matrices = new Matrices(session.gpu());
        ProductShape shape = ProductShape.of(m, n, n);
        return switch (numbers) {
            case FLOATS -> {
                GpuBuffer<float[]> deviceA = session.input(a);
                GpuBuffer<float[]> deviceB = session.input(b);
                GpuBuffer<float[]> deviceC = session.output(floats);
                yield () -> matrices.gemm(shape, 1, deviceA, deviceB, 0, deviceC);
            }
            case DOUBLES -> {
                GpuBuffer<double[]> deviceA = session.anyInput(asDoubles(a));
                GpuBuffer<double[]> deviceB = session.anyInput(asDoubles(b));
                GpuBuffer<double[]> deviceC = session.readLater(session.anyInput(doubles), doubles);
                yield () -> matrices.gemm(shape, 1, deviceA, deviceB, 0, deviceC);
            }
            case HALVES -> {
                GpuBuffer<short[]> deviceA = session.anyInput(asHalves(a));
                GpuBuffer<short[]> deviceB = session.anyInput(asHalves(b));
                GpuBuffer<float[]> deviceC = session.output(floats);
                yield () -> matrices.gemmHalves(shape, 1, deviceA, deviceB, 0, deviceC);
            }
        };
    }

    @Override
    public Runnable on(CudaSession session) {
        Object result = numbers == Numbers.DOUBLES ? doubles : floats;
        return Cublas.multiplier(
                session, numbers, m, n, n, session.input(typed(a)), session.input(typed(b)), session.output(result));
    }

    private Object typed(float[] values) {
        return switch (numbers) {
            case FLOATS -> values;
            case DOUBLES -> asDoubles(values);
            case HALVES -> asHalves(values);
        };
    }

    @Override
    public void check(long launches) {
        if (numbers == Numbers.DOUBLES) {
            Check.every("c", doubles.length, i -> !Double.isNaN(doubles[i]));
            Check.sampled("c", doubles.length, i -> Math.abs(doubles[i] - expected(i)) <= 1e-15 * n);
        } else {
            // Tensor cores round their sums towards zero.
            Check.near("c", floats, (numbers == Numbers.HALVES ? 1e-6 : 2e-7) * n, this::expected);
        }
    }

    private double expected(int i) {
        double sum = 0;
        for (int k = 0; k < n; k++) sum += (double) a[i / n * n + k] * b[k * n + i % n];
        return sum;
    }
}
