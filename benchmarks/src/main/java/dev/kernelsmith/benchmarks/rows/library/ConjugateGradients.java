package dev.kernelsmith.benchmarks.rows.library;

import dev.kernelsmith.benchmarks.data.Check;
import dev.kernelsmith.benchmarks.data.Inputs;
import dev.kernelsmith.benchmarks.model.Peer;
import dev.kernelsmith.benchmarks.model.Row;
import dev.kernelsmith.benchmarks.model.Workload;
import dev.kernelsmith.benchmarks.peers.CudaBuffer;
import dev.kernelsmith.benchmarks.peers.CudaSession;
import dev.kernelsmith.benchmarks.peers.KernelsmithSession;
import dev.kernelsmith.examples.solver.ConjugateGradient;
import dev.kernelsmith.examples.solver.Csr;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The solver of the examples on a square mesh: a start and 100 steps, as one graph. CUDA has the same three fused kernels for a
 * step. It adds each block's sum atomically, which is quicker than a fixed order, and it keeps no log of the residual.
 */
final class ConjugateGradients implements Workload {
    private static final int STEPS = 2 * ConjugateGradient.STEPS;

    static final Row ROW = Row.of(
                    "cg",
                    ConjugateGradients::new,
                    new Row.Sizes(65_536, 65_536, 900),
                    new Row.Work("1000/s", n -> STEPS * 1e-3))
            .withPeers(Peer.CUDA)
            .withBatch(10);

    private static final String COMMON = """
            #define IN const double* __restrict__
            #define OUT double* __restrict__
            #define KERNEL extern "C" __global__ void __launch_bounds__(256) kernel
            #define INDEX (int) (blockIdx.x * 256 + threadIdx.x)

            __device__ void addTo(double* total, double value) {
                __shared__ double warps[8];
                for (int d = 16; d > 0; d /= 2) value += __shfl_down_sync(~0u, value, d);
                if (threadIdx.x % 32 == 0) warps[threadIdx.x / 32] = value;
                __syncthreads();
                if (threadIdx.x == 0) {
                    atomicAdd(total, ((warps[0] + warps[1]) + (warps[2] + warps[3])) + ((warps[4] + warps[5]) + (warps[6] + warps[7])));
                }
            }
            """;

    private static final String CLEAR = COMMON + """
            KERNEL(OUT squared) {
                if (INDEX == 0) *squared = 0;
            }
            """;

    private static final String START = COMMON + """
            KERNEL(int n, IN b, OUT x, OUT r, OUT p, double* squared) {
                int i = INDEX;
                double own = i < n ? b[i] : 0;
                if (i < n) {
                    x[i] = 0;
                    r[i] = own;
                    p[i] = own;
                }
                addTo(squared, own * own);
            }
            """;

    private static final String MULTIPLY = COMMON + """
            KERNEL(int n, const int* __restrict__ rowStart, const int* __restrict__ column, IN value, IN p, OUT ap,
                    double* curvature, OUT after) {
                int row = INDEX;
                double product = 0;
                if (row < n) {
                    double own = p[row];
                    double sum = 0;
                    int end = rowStart[row + 1];
                    for (int entry = rowStart[row]; entry < end; entry++) sum += value[entry] * p[column[entry]];
                    ap[row] = sum;
                    product = own * sum;
                }
                if (row == 0) *after = 0;
                addTo(curvature, product);
            }
            """;

    private static final String DESCEND = COMMON + """
            KERNEL(int n, IN before, IN curvature, IN p, IN ap, OUT x, OUT r, double* after) {
                int i = INDEX;
                double rest = 0;
                if (i < n) {
                    double oldX = x[i], oldR = r[i], direction = p[i], image = ap[i], squared = *before, along = *curvature;
                    double alpha = squared > 0 ? squared / along : 0;
                    x[i] = oldX + alpha * direction;
                    r[i] = rest = oldR - alpha * image;
                }
                addTo(after, rest * rest);
            }
            """;

    private static final String TURN = COMMON + """
            KERNEL(int n, IN before, IN after, IN r, OUT p, OUT curvature) {
                int i = INDEX;
                if (i >= n) return;
                double rest = r[i], direction = p[i], old = *before, now = *after;
                p[i] = rest + (old > 0 ? now / old : 0) * direction;
                if (i == 0) *curvature = 0;
            }
            """;

    private final Csr a;
    private final int n;
    private final double[] b;
    private final double[] x;

    private ConjugateGradients(int rows) {
        a = Csr.mesh((int) Math.round(Math.sqrt(rows)));
        n = a.rows();
        b = Inputs.doubles(1, n, 0, 1);
        x = new double[n];
    }

    @Override
    public Runnable on(KernelsmithSession session) {
        ConjugateGradient method = new ConjugateGradient(session.gpu(), a, b, 0);
        session.readLater(method.solution(), x);
        return session.gpu().capture(() -> {
            method.start();
            for (int done = 0; done < STEPS; done += ConjugateGradient.STEPS) method.advance();
        })::launch;
    }

    @Override
    public Runnable on(CudaSession session) {
        session.compileAhead(List.of(CLEAR, START, MULTIPLY, DESCEND, TURN));
        CudaBuffer rowStart = session.input(a.rowStart());
        CudaBuffer column = session.input(a.column());
        CudaBuffer value = session.input(a.value());
        CudaBuffer solution = session.output(x);
        CudaBuffer r = session.input(new double[n]);
        CudaBuffer p = session.input(new double[n]);
        CudaBuffer ap = session.input(new double[n]);
        CudaBuffer curvature = session.input(new double[1]);
        List<CudaBuffer> squared = List.of(session.input(new double[1]), session.input(new double[1]));
        Runnable clear = session.launcher(CLEAR, 1, squared.get(0));
        Runnable start = session.launcher(START, n, n, session.input(b), solution, r, p, squared.get(0));
        List<Runnable> twoSteps = new ArrayList<>();
        for (int step = 0; step < 2; step++) {
            CudaBuffer before = squared.get(step);
            CudaBuffer after = squared.get(1 - step);
            twoSteps.add(session.launcher(MULTIPLY, n, n, rowStart, column, value, p, ap, curvature, after));
            twoSteps.add(session.launcher(DESCEND, n, n, before, curvature, p, ap, solution, r, after));
            twoSteps.add(session.launcher(TURN, n, n, before, after, r, p, curvature));
        }
        return session.graph(() -> {
            clear.run();
            start.run();
            for (int done = 0; done < STEPS; done += 2) twoSteps.forEach(Runnable::run);
        });
    }

    @Override
    public void check(long launches) {
        double[] expected = new double[n];
        double[] r = b.clone();
        double[] p = b.clone();
        double[] ap = new double[n];
        for (int step = 0; step < STEPS && dot(r, r) > 0; step++) {
            double before = dot(r, r);
            Arrays.setAll(ap, row -> a.times(row, p));
            double alpha = before / dot(p, ap);
            Arrays.setAll(expected, i -> expected[i] + alpha * p[i]);
            Arrays.setAll(r, i -> r[i] - alpha * ap[i]);
            double beta = dot(r, r) / before;
            Arrays.setAll(p, i -> r[i] + beta * p[i]);
        }
        Check.every("x", n, i -> Math.abs(x[i] - expected[i]) <= 1e-7 * (1 + Math.abs(expected[i])));
    }

    private static double dot(double[] first, double[] second) {
        return IntStream.range(0, first.length)
                .mapToDouble(i -> first[i] * second[i])
                .sum();
    }
}
