package dev.kernelsmith.examples.solver;

import dev.kernelsmith.examples.solver.Steps.Progress;
import dev.kernelsmith.examples.solver.Steps.Vectors;
import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.GpuBuffer;
import dev.kernelsmith.runtime.GpuGraph;
import dev.kernelsmith.runtime.Grid;
import java.util.List;
import java.util.stream.Stream;

/** Solves {@code A x = b} on the device. A graph makes many steps at each launch, and the host looks only in between. */
public final class ConjugateGradient implements AutoCloseable {
    /** The steps of one {@link #advance}. They are even, so that the two buffers of the residual end as they began. */
    public static final int STEPS = 50;

    private final StepsGpu kernels;
    private final Grid rows;
    private final GpuBuffer<Csr> a;
    private final GpuBuffer<double[]> b;
    private final GpuBuffer<Vectors> vectors;
    private final GpuBuffer<double[]> curvature;
    private final List<GpuBuffer<double[]>> squared;
    private final GpuBuffer<Progress[]> log;
    private final GpuGraph steps;

    /** @param goal the squared length of the residual at which the solution is left alone */
    public ConjugateGradient(Gpu gpu, Csr matrix, double[] rightSide, double goal) {
        int n = matrix.rows();
        kernels = new StepsGpu(gpu);
        rows = Grid.of(n);
        a = gpu.upload(matrix);
        b = gpu.upload(rightSide);
        vectors = gpu.upload(new Vectors(new double[n], new double[n], new double[n], new double[n]));
        curvature = gpu.allocate(double[].class, 1);
        squared = List.of(gpu.allocate(double[].class, 1), gpu.allocate(double[].class, 1));
        log = gpu.allocate(Progress[].class, STEPS);
        steps = gpu.capture(() -> {
            for (int step = 0; step < STEPS; step++) {
                GpuBuffer<double[]> before = squared.get(step % 2);
                GpuBuffer<double[]> after = squared.get(1 - step % 2);
                kernels.multiply(rows, a, vectors, curvature);
                kernels.descend(rows, goal, before, curvature, vectors, after);
                kernels.turn(rows, step, before, after, curvature, vectors, log);
            }
        });
    }

    /** Queues a start from a solution of zeros. */
    public void start() {
        kernels.start(rows, b, vectors, squared.get(0));
    }

    /** Queues {@link #STEPS} more steps. */
    public void advance() {
        steps.launch();
    }

    /** Waits for the steps of the last {@link #advance}. */
    Progress[] progress() {
        return log.read();
    }

    public GpuBuffer<double[]> solution() {
        return vectors.component("x", double[].class);
    }

    @Override
    public void close() {
        steps.close();
        Stream.of(a, b, vectors, curvature, squared.get(0), squared.get(1), log).forEach(GpuBuffer::close);
    }
}
