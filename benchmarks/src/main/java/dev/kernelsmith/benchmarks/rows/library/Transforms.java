package dev.kernelsmith.benchmarks.rows.library;

import dev.kernelsmith.algorithms.Fft;
import dev.kernelsmith.benchmarks.data.Check;
import dev.kernelsmith.benchmarks.data.Data;
import dev.kernelsmith.benchmarks.data.Inputs;
import dev.kernelsmith.benchmarks.model.Peer;
import dev.kernelsmith.benchmarks.model.Row;
import dev.kernelsmith.benchmarks.model.Workload;
import dev.kernelsmith.benchmarks.peers.CudaSession;
import dev.kernelsmith.benchmarks.peers.Cufft;
import dev.kernelsmith.benchmarks.peers.Cufft.Kind;
import dev.kernelsmith.benchmarks.peers.KernelsmithSession;
import dev.kernelsmith.runtime.GpuBuffer;
import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** The library's forward Fourier transforms, from one buffer into another. */
final class Transforms implements Workload {
    static final Row ROW = row("fft", 16_384, 3, batch -> new Problem(Kind.C2C, batch, 1, 4096));
    static final Row FEW = row("fft-few", 16, 1, batch -> new Problem(Kind.C2C, batch, 1, 4096));
    static final Row THOUSAND = row("fft-1000", 65_536, 3, batch -> new Problem(Kind.C2C, batch, 1, 1000));
    static final Row PRIME = row("fft-prime", 16_384, 3, batch -> new Problem(Kind.C2C, batch, 1, 1009));
    static final Row LONG = row("fft-long", 1 << 24, 1 << 13, length -> new Problem(Kind.C2C, 1, 1, length));
    static final Row SQUARE = row("fft-2d", 4096, 64, side -> new Problem(Kind.C2C, 1, side, side));
    static final Row REAL = row("fft-real", 16_384, 3, batch -> new Problem(Kind.R2C, batch, 1, 4096));
    static final Row DOUBLES = row("fft-doubles", 8192, 3, batch -> new Problem(Kind.Z2Z, batch, 1, 4096));

    /** Each takes a pass over its signal. */
    private static final int CHECKED_BINS = 32;

    private record Problem(Kind kind, int batch, int rows, int columns) {
        int[] shape() {
            return rows == 1 ? new int[] {columns} : new int[] {rows, columns};
        }

        int partsOfSignal() {
            return kind == Kind.R2C ? 1 : 2;
        }

        int bins() {
            return kind == Kind.R2C ? columns / 2 + 1 : columns;
        }

        /** By convention, whatever the algorithm. */
        double operations() {
            double points = (double) rows * columns;
            return 2.5 * partsOfSignal() * batch * points * Math.log(points) / Math.log(2);
        }
    }

    private final Problem problem;
    private final Object signals;
    private final Object spectra;

    private Transforms(Problem problem) {
        this.problem = problem;
        int inputs = problem.batch() * problem.rows() * problem.columns() * problem.partsOfSignal();
        int outputs = problem.batch() * problem.rows() * problem.bins() * 2;
        if (problem.kind() == Kind.Z2Z) {
            double[] unwritten = new double[outputs];
            Arrays.fill(unwritten, Double.NaN);
            signals = Inputs.doubles(1, inputs, -1, 1);
            spectra = unwritten;
        } else {
            signals = Inputs.floats(1, inputs, -1, 1);
            spectra = Data.unwritten(outputs);
        }
    }

    private static Row row(String name, int size, int small, IntFunction<Problem> problem) {
        return Row.of(
                        name,
                        n -> new Transforms(problem.apply(n)),
                        new Row.Sizes(size, size, small),
                        new Row.Work("GFLOP/s", n -> problem.apply(n).operations() * 1e-9))
                .withPeers(Peer.CUFFT)
                .withBatch(20);
    }

    @Override
    public Runnable on(KernelsmithSession session) {
        return problem.kind() == Kind.Z2Z ? on(session, double[].class) : on(session, float[].class);
    }

    private <A> Runnable on(KernelsmithSession session, Class<A> type) {
        Fft<A> fft = problem.kind() == Kind.R2C
                ? Fft.real(session.gpu(), type, problem.shape())
                : Fft.complex(session.gpu(), type, problem.shape());
        GpuBuffer<A> in = session.anyInput(type.cast(signals));
        GpuBuffer<A> out = session.readLater(session.anyInput(type.cast(spectra)), type.cast(spectra));
        return () -> fft.forward(in, out);
    }

    @Override
    public Runnable on(CudaSession session) {
        return Cufft.forward(
                session,
                problem.kind(),
                problem.shape(),
                problem.batch(),
                session.input(signals),
                session.output(spectra));
    }

    @Override
    public void check(long launches) {
        int length = Array.getLength(spectra);
        Check.every("spectra", length, i -> !Double.isNaN(at(spectra, i)));
        double tolerance =
                Math.sqrt((double) problem.rows() * problem.columns()) * (problem.kind() == Kind.Z2Z ? 1e-11 : 1e-5);
        IntStream.range(0, CHECKED_BINS)
                .parallel()
                .map(sample -> sample == 0 ? length / 2 - 1 : Inputs.below(2, sample, length / 2))
                .filter(bin -> !(error(bin) <= tolerance))
                .findAny()
                .ifPresent(bin -> {
                    throw Check.wrong("value " + bin + " of the spectra is off by " + error(bin));
                });
    }

    /** Sums a value by its definition, and turns the root from one point of a row to the next. */
    private double error(int bin) {
        int rows = problem.rows();
        int columns = problem.columns();
        int binRow = bin / problem.bins() % rows;
        double stepRe = Math.cos(-2 * Math.PI * (bin % problem.bins()) / columns);
        double stepIm = Math.sin(-2 * Math.PI * (bin % problem.bins()) / columns);
        int place = (bin / problem.bins() - binRow) * columns * problem.partsOfSignal();
        double re = 0;
        double im = 0;
        for (int row = 0; row < rows; row++) {
            double rootRe = Math.cos(-2 * Math.PI * row * binRow / rows);
            double rootIm = Math.sin(-2 * Math.PI * row * binRow / rows);
            for (int column = 0; column < columns; column++) {
                double x = at(signals, place++);
                double y = problem.kind() == Kind.R2C ? 0 : at(signals, place++);
                re += x * rootRe - y * rootIm;
                im += x * rootIm + y * rootRe;
                double turned = rootRe * stepRe - rootIm * stepIm;
                rootIm = rootRe * stepIm + rootIm * stepRe;
                rootRe = turned;
            }
        }
        return Math.hypot(at(spectra, 2 * bin) - re, at(spectra, 2 * bin + 1) - im);
    }

    private static double at(Object array, int index) {
        return array instanceof double[] doubles ? doubles[index] : ((float[]) array)[index];
    }
}
