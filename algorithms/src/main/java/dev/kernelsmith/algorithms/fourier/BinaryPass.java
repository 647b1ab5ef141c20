package dev.kernelsmith.algorithms.fourier;

import static dev.kernelsmith.algorithms.fourier.Pass.GROUP;

import dev.kernelsmith.algorithms.fourier.Pass.Seat;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.annotation.LocalId;
import dev.kernelsmith.annotation.Shared;
import dev.kernelsmith.annotation.WorkgroupId;
import dev.kernelsmith.intrinsic.Workgroup;
import java.util.List;

/**
 * The pass for powers of two from 32 to 4,096. Each invocation keeps 16 values in registers, through one or two stages
 * of radix 16 and a last one of what is left. A tile's values are numbered by their place in their line, and then by the line.
 */
final class BinaryPass {
    static final int ITEMS = 16;
    static final int TILE = GROUP * ITEMS;
    static final int SHORTEST = 2 * ITEMS;

    /** The powers of a butterfly's root that the table has, in rows of {@code GROUP}. The others are products of two. */
    static final List<Integer> TABLE_POWERS = List.of(1, 2, 3, 4, 8, 12);

    private BinaryPass() {}

    @Kernel(workgroupSize = GROUP)
    static void ofFloats(
            @LocalId int lane,
            @WorkgroupId int group,
            @Shared(TILE) float[] tile,
            Pass pass,
            FloatComplex signs,
            FloatComplex step,
            FloatComplex scale,
            float[] roots,
            float[] factors,
            float[] in,
            float[] out) {
        run(
                lane,
                group,
                pass,
                signs,
                step,
                scale,
                new FloatComplex.Array(roots),
                new FloatComplex.Array(factors),
                new FloatComplex.Array(in),
                new FloatComplex.Array(out),
                new FloatComplex.Array(tile),
                new FloatComplex.Array(new float[2 * ITEMS]));
    }

    @Kernel(workgroupSize = GROUP)
    static void ofDoubles(
            @LocalId int lane,
            @WorkgroupId int group,
            @Shared(TILE) double[] tile,
            Pass pass,
            DoubleComplex signs,
            DoubleComplex step,
            DoubleComplex scale,
            double[] roots,
            double[] factors,
            double[] in,
            double[] out) {
        run(
                lane,
                group,
                pass,
                signs,
                step,
                scale,
                new DoubleComplex.Array(roots),
                new DoubleComplex.Array(factors),
                new DoubleComplex.Array(in),
                new DoubleComplex.Array(out),
                new DoubleComplex.Array(tile),
                new DoubleComplex.Array(new double[2 * ITEMS]));
    }

    private static <C extends Complex<C>, A extends ComplexArray<C>> void run(
            int lane,
            int group,
            Pass pass,
            C signs,
            C step,
            C scale,
            A roots,
            A factors,
            A in,
            A out,
            A tile,
            A values) {
        int lines = pass.linesPerGroup();
        Seat loading = pass.seat(pass.from(), lane);
        Seat storing = pass.seat(pass.to(), lane);
        Transfers.load(pass, loading, group, in, factors, signs, values, ITEMS, false);

        int first = loading.first() * lines + loading.column();
        int last = storing.first() * lines + storing.column();
        boolean hasMiddle = pass.radix() > ITEMS * ITEMS;
        stage(values, first, lines, roots);
        exchange(values, first, lines, hasMiddle ? lane : last, tile);
        if (hasMiddle) {
            stage(values, lane, ITEMS * lines, roots);
            Workgroup.barrier();
            exchange(values, lane, ITEMS * lines, last, tile);
        }
        switch (pass.radix() >> (hasMiddle ? 8 : 4)) {
            case 2 -> {
                for (int item = 0; item < 8; item++) Butterflies.ofTwo(values, item, 8);
            }
            case 4 -> {
                for (int item = 0; item < 4; item++) Butterflies.ofFour(values, item, 4);
            }
            case 8 -> {
                for (int item = 0; item < 2; item++) Butterflies.ofEight(values, item, 2);
            }
            default -> Butterflies.ofSixteen(values);
        }
        Transfers.store(pass, storing, group, values, ITEMS, step, factors, scale, out, false);
    }

    /** @param span how many interleaved transforms the tile holds at this stage */
    private static <C extends Complex<C>, A extends ComplexArray<C>> void stage(
            A values, int butterfly, int span, A roots) {
        Butterflies.ofSixteen(values);
        int power = butterfly & -span & (GROUP - 1);
        for (int item = 1; item < ITEMS; item++) {
            int fine = item % 4;
            int coarse = item / 4;
            C root = roots.get((fine == 0 ? coarse + 2 : fine - 1) * GROUP + power);
            if (fine != 0 && coarse != 0) root = root.times(roots.get((coarse + 2) * GROUP + power));
            values.set(item, values.get(item).times(root));
        }
    }

    /** The real parts go through the tile before the imaginary ones, so that floats need only WebGPU's least 16 KiB. */
    private static <C extends Complex<C>, A extends ComplexArray<C>> void exchange(
            A values, int butterfly, int span, int next, A tile) {
        int[] targets = new int[ITEMS];
        targets[0] = scattered((butterfly & -span) * ITEMS + (butterfly & (span - 1)));
        for (int item = 1; item < ITEMS; item++)
            targets[item] = targets[item & (item - 1)] ^ scattered((item & -item) * span);
        int source = scattered(next);
        for (int part = 0; part < 2; part++) {
            if (part == 1) Workgroup.barrier();
            for (int item = 0; item < ITEMS; item++)
                tile.setPart(targets[item] & (TILE - 1), values.get(item), part == 1);
            Workgroup.barrier();
            for (int item = 0; item < ITEMS; item++) {
                int element = ((source ^ scattered(item * GROUP) % GROUP) & (GROUP - 1)) + item * GROUP;
                values.set(item, tile.withPart(element, values.get(item), part == 1));
            }
        }
    }

    /** {@return where the tile keeps a value, so that few accesses meet in a bank} It commutes with {@code ^}. */
    private static int scattered(int number) {
        return number ^ (((number >> 4) ^ (number >> 7)) & 31);
    }
}
