package dev.kernelsmith.benchmarks.rows.library;

import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.annotation.Reduce;
import dev.kernelsmith.benchmarks.data.Check;
import dev.kernelsmith.benchmarks.data.Inputs;
import dev.kernelsmith.benchmarks.model.Peer;
import dev.kernelsmith.benchmarks.model.Row;
import dev.kernelsmith.benchmarks.model.Workload;
import dev.kernelsmith.benchmarks.peers.Cublas;
import dev.kernelsmith.benchmarks.peers.CudaSession;
import dev.kernelsmith.benchmarks.peers.KernelsmithSession;
import dev.kernelsmith.runtime.GpuBuffer;
import dev.kernelsmith.runtime.Grid;
import java.lang.reflect.Array;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** A dot product as a kernel that returns a value, left on the device. */
final class Dot<A> implements Workload {
    static final Row FLOATS = row(
            "dot",
            Float.BYTES,
            n -> new Dot<>(
                    Inputs.floats(1, n, 0, 1), Inputs.floats(2, n, 0, 1), new float[1], kernels -> kernels::floats));

    static final Row DOUBLES = row(
            "dot-doubles",
            Double.BYTES,
            n -> new Dot<>(
                    Inputs.doubles(1, n, 0, 1),
                    Inputs.doubles(2, n, 0, 1),
                    new double[1],
                    kernels -> kernels::doubles));

    private interface Launcher<A> {
        void launch(Grid grid, GpuBuffer<A> x, GpuBuffer<A> y, GpuBuffer<A> result);
    }

    private final A x;
    private final A y;
    private final A result;
    private final Function<DotGpu, Launcher<A>> kernel;
    private final int n;

    private Dot(A x, A y, A result, Function<DotGpu, Launcher<A>> kernel) {
        this.x = x;
        this.y = y;
        this.result = result;
        this.kernel = kernel;
        n = Array.getLength(x);
    }

    private static Row row(String name, int bytes, IntFunction<Workload> workload) {
        return Row.of(
                        name,
                        workload,
                        new Row.Sizes(1 << 27, 1 << 24, 100_003),
                        new Row.Work("GB/s", n -> n * 2e-9 * bytes))
                .withPeers(Peer.CUBLAS)
                .withBatch(20);
    }

    @Kernel(reduce = Reduce.SUM)
    static float floats(@GlobalId int i, float[] x, float[] y) {
        return x[i] * y[i];
    }

    @Kernel(reduce = Reduce.SUM)
    static double doubles(@GlobalId int i, double[] x, double[] y) {
        return x[i] * y[i];
    }

    @Override
    public Runnable on(KernelsmithSession session) {
        Launcher<A> launcher = kernel.apply(new DotGpu(session.gpu()));
        GpuBuffer<A> deviceX = session.anyInput(x);
        GpuBuffer<A> deviceY = session.anyInput(y);
        GpuBuffer<A> output = session.readLater(session.anyInput(result), result);
        return () -> launcher.launch(Grid.of(n), deviceX, deviceY, output);
    }

    @Override
    public Runnable on(CudaSession session) {
        return Cublas.dot(
                session, x instanceof double[], n, session.input(x), session.input(y), session.output(result));
    }

    @Override
    public void check(long launches) {
        double expected = IntStream.range(0, n)
                .parallel()
                .mapToDouble(i -> at(x, i) * at(y, i))
                .sum();
        double tolerance = expected * (x instanceof double[] ? 1e-12 : 1e-5);
        if (!(Math.abs(at(result, 0) - expected) <= tolerance))
            throw Check.wrong("the dot product is " + at(result, 0) + ", not " + expected);
    }

    private static double at(Object array, int index) {
        return array instanceof double[] doubles ? doubles[index] : ((float[]) array)[index];
    }
}
