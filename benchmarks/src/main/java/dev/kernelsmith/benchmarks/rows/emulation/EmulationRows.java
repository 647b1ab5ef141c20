package dev.kernelsmith.benchmarks.rows.emulation;

import dev.kernelsmith.benchmarks.data.Check;
import dev.kernelsmith.benchmarks.model.Peer;
import dev.kernelsmith.benchmarks.model.Row;
import dev.kernelsmith.benchmarks.model.Workload;
import dev.kernelsmith.benchmarks.peers.KernelsmithSession;
import dev.kernelsmith.runtime.GpuBuffer;
import dev.kernelsmith.runtime.Grid;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Each of the {@link WideKernels} as WGSL: first as the device runs it, and then with the device's features hidden. */
public final class EmulationRows {
    public static final List<Row> ALL = Stream.of(Kind.values())
            .flatMap(kind -> {
                Row usual = row(kind, false);
                return Stream.of(usual, row(kind, true).withBaseline(usual));
            })
            .toList();

    private static final int STEPS = 1024;

    private enum Kind {
        HASH,
        MODULAR,
        SERIES,
        ROOTS,
        FUNCTIONS;

        boolean isLong() {
            return this == HASH || this == MODULAR;
        }
    }

    private EmulationRows() {}

    private static Row row(Kind kind, boolean emulated) {
        return new Row(
                (emulated ? "emulated-" : kind.isLong() ? "long-" : "double-")
                        + kind.name().toLowerCase(Locale.ROOT),
                size -> new Loops(kind, emulated, size),
                new Row.Sizes(1 << 20, 1 << 20, 256),
                new Row.Work("Gstep/s", size -> 1e-9 * size * STEPS),
                List.of(Peer.WGSL),
                1,
                Row.Iterations.USUAL,
                Optional.empty(),
                Optional.empty());
    }

    private static final class Loops implements Workload {
        private final Kind kind;
        private final boolean emulated;
        private final long[] longs;
        private final double[] doubles;

        Loops(Kind kind, boolean emulated, int size) {
            this.kind = kind;
            this.emulated = emulated;
            longs = new long[size];
            doubles = new double[size];
        }

        @Override
        public Runnable on(KernelsmithSession session) {
            if (emulated) session.hideFeatures();
            else session.requireFeature(kind.isLong() ? "i64" : "f64");
            WideKernelsGpu kernels = new WideKernelsGpu(session.gpu());
            Grid grid = Grid.of(longs.length);
            GpuBuffer<long[]> integers = session.readLater(session.anyInput(longs), longs);
            GpuBuffer<double[]> reals = session.readLater(session.anyInput(doubles), doubles);
            return switch (kind) {
                case HASH -> () -> kernels.hash(grid, STEPS, integers);
                case MODULAR -> () -> kernels.modular(grid, STEPS, integers);
                case SERIES -> () -> kernels.series(grid, STEPS, reals);
                case ROOTS -> () -> kernels.roots(grid, STEPS, reals);
                case FUNCTIONS -> () -> kernels.functions(grid, STEPS, reals);
            };
        }

        /** Only a device's own doubles may be fused, and only functions are inexact. */
        @Override
        public void check(long launches) {
            long[] integers = new long[longs.length];
            double[] reals = new double[doubles.length];
            double tolerance = emulated && kind != Kind.FUNCTIONS ? 0 : 1e-12;
            IntStream.of(Check.sample(longs.length)).forEach(i -> {
                switch (kind) {
                    case HASH -> WideKernels.hash(i, STEPS, integers);
                    case MODULAR -> WideKernels.modular(i, STEPS, integers);
                    case SERIES -> WideKernels.series(i, STEPS, reals);
                    case ROOTS -> WideKernels.roots(i, STEPS, reals);
                    case FUNCTIONS -> WideKernels.functions(i, STEPS, reals);
                }
                if (longs[i] != integers[i] || !(Math.abs(doubles[i] - reals[i]) <= tolerance * reals[i]))
                    throw Check.wrong("element " + i + " differs from plain Java's");
            });
        }
    }
}
