package dev.kernelsmith.algorithms.matrices;

import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.GpuBuffer;
import dev.kernelsmith.runtime.Grid;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** Chooses the kernel for a product of matrices, and queues it. The arguments have been checked. */
public record MatrixProducts(Gpu gpu, int fewestLargeBlocks) {
    /** With fewer large blocks than this, small ones keep more of a large GPU busy. */
    private static final int FEWEST_LARGE_BLOCKS = 128;

    /** A multiple of every slice's depth. */
    private static final int SHORTEST_PART = 64;

    /** Launches one kernel. */
    private interface Launch<A> {
        void queue(Grid grid, Product product, Result.Target<A> c);
    }

    /** The launcher's method for one kernel on floats. */
    private interface FloatKernel {
        void queue(
                Grid grid,
                Product product,
                float alpha,
                GpuBuffer<float[]> a,
                GpuBuffer<float[]> b,
                float beta,
                GpuBuffer<float[]> c);
    }

    /** The same for 16-bit floats. */
    private interface HalfKernel {
        void queue(
                Grid grid,
                Product product,
                boolean isBFloat16,
                float alpha,
                GpuBuffer<short[]> a,
                GpuBuffer<short[]> b,
                float beta,
                GpuBuffer<float[]> c);
    }

    /** The same for a transposition. */
    private interface Transposer<A> {
        void queue(Grid grid, int rows, int columns, GpuBuffer<A> in, GpuBuffer<A> out);
    }

    public MatrixProducts(Gpu gpu) {
        this(gpu, FEWEST_LARGE_BLOCKS);
    }

    public void ofFloats(Product product, GpuBuffer<float[]> a, GpuBuffer<float[]> b, Result<float[]> c) {
        FloatGemmGpu kernels = new FloatGemmGpu(gpu);
        Blocking large = FloatGemm.largeAlignedBlocks();
        Blocking small = FloatGemm.smallAlignedBlocks();
        if (TinyGemm.suits(product)) {
            byElements(product, c, bind(new TinyGemmGpu(gpu)::floats, a, b));
        } else if (isWorth(large, product)) {
            untransposed(
                    product,
                    float[].class,
                    new TransposeGpu(gpu)::floats,
                    a,
                    b,
                    (left, right) ->
                            inBlocks(product.untransposed(), large, c, bind(kernels::largeAligned, left, right)));
        } else if (small.suits(product)) {
            inBlocks(product, small, c, bind(kernels::smallAligned, a, b));
        } else {
            inBlocks(product, FloatGemm.anyBlocks(), c, bind(kernels::any, a, b));
        }
    }

    public void ofDoubles(Product product, GpuBuffer<double[]> a, GpuBuffer<double[]> b, Result<double[]> c) {
        if (TinyGemm.suits(product)) {
            byElements(
                    product,
                    c,
                    (grid, all, to) ->
                            new TinyGemmGpu(gpu).doubles(grid, all, to.alpha(), a, b, to.beta(), to.buffer()));
        } else {
            inBlocks(
                    product,
                    DoubleGemm.blocks(),
                    c,
                    (grid, split, to) ->
                            new DoubleGemmGpu(gpu).any(grid, split, to.alpha(), a, b, to.beta(), to.buffer()));
        }
    }

    public void ofShorts(
            Product product, boolean isBFloat16, GpuBuffer<short[]> a, GpuBuffer<short[]> b, Result<float[]> c) {
        HalfGemmGpu kernels = new HalfGemmGpu(gpu);
        Blocking large = HalfGemm.largeAlignedBlocks();
        Blocking small = HalfGemm.smallAlignedBlocks();
        int sharedBytes = gpu.info().maxWorkgroupMemoryBytes();
        if (TinyGemm.suits(product)) {
            byElements(product, c, bind(new TinyGemmGpu(gpu)::shorts, isBFloat16, a, b));
        } else if (isWorth(large, product) && HalfGemm.sharedBytes(large) <= sharedBytes) {
            untransposed(
                    product,
                    short[].class,
                    new TransposeGpu(gpu)::shorts,
                    a,
                    b,
                    (left, right) -> inBlocks(
                            product.untransposed(), large, c, bind(kernels::largeAligned, isBFloat16, left, right)));
        } else if (small.suits(product) && HalfGemm.sharedBytes(small) <= sharedBytes) {
            inBlocks(product, small, c, bind(kernels::smallAligned, isBFloat16, a, b));
        } else {
            inBlocks(product, HalfGemm.anyBlocks(), c, bind(kernels::any, isBFloat16, a, b));
        }
    }

    public void transposeFloats(int m, int n, GpuBuffer<float[]> a, GpuBuffer<float[]> result) {
        new TransposeGpu(gpu).floats(Transpose.grid(m, n, 1), m, n, a, result);
    }

    public void transposeDoubles(int m, int n, GpuBuffer<double[]> a, GpuBuffer<double[]> result) {
        new TransposeGpu(gpu).doubles(Transpose.grid(m, n, 1), m, n, a, result);
    }

    /** Large blocks must fill the GPU, and be more than half full themselves. */
    private boolean isWorth(Blocking large, Product product) {
        return large.suits(product.untransposed())
                && large.blocks(product) >= fewestLargeBlocks
                && 2L * product.m() > large.rows()
                && 2L * product.n() > large.columns();
    }

    private static Launch<float[]> bind(FloatKernel kernel, GpuBuffer<float[]> a, GpuBuffer<float[]> b) {
        return (grid, product, c) -> kernel.queue(grid, product, (float) c.alpha(), a, b, (float) c.beta(), c.buffer());
    }

    private static Launch<float[]> bind(
            HalfKernel kernel, boolean isBFloat16, GpuBuffer<short[]> a, GpuBuffer<short[]> b) {
        return (grid, product, c) ->
                kernel.queue(grid, product, isBFloat16, (float) c.alpha(), a, b, (float) c.beta(), c.buffer());
    }

    private <A> void byElements(Product product, Result<A> c, Launch<A> launch) {
        c.inParts(gpu, 1, target -> launch.queue(Grid.of(c.buffer().length()), product, target));
    }

    private <A> void inBlocks(Product product, Blocking blocking, Result<A> c, Launch<A> launch) {
        int partDepth = Splitting.partLength(
                product.k(), blocking.blocks(product), blocking.rows() * blocking.columns(), SHORTEST_PART);
        int parts = Blocking.cover(product.k(), partDepth);
        Grid grid = Grid.workgroups(
                Blocking.cover(product.n(), blocking.columns()),
                Blocking.cover(product.m(), blocking.rows()),
                parts * product.batch());
        c.inParts(gpu, parts, target -> launch.queue(grid, product.inPartsOf(partDepth), target));
    }

    /** A large product reads each element many times, so a copy that lies the other way costs it little. */
    private <A> void untransposed(
            Product product,
            Class<A> type,
            Transposer<A> transposer,
            GpuBuffer<A> a,
            GpuBuffer<A> b,
            BiConsumer<GpuBuffer<A>, GpuBuffer<A>> use) {
        Copies<A> copies = new Copies<>(gpu, type, transposer, product.batch());
        copies.turnedIf(
                product.transposesA(),
                a,
                product.k(),
                product.m(),
                left -> copies.turnedIf(
                        product.transposesB(), b, product.n(), product.k(), right -> use.accept(left, right)));
    }

    /** Makes transposed copies of a batch's factors. */
    private record Copies<A>(Gpu gpu, Class<A> type, Transposer<A> transposer, int batch) {
        void turnedIf(boolean isNeeded, GpuBuffer<A> factor, int rows, int columns, Consumer<GpuBuffer<A>> use) {
            if (!isNeeded) {
                use.accept(factor);
                return;
            }
            try (GpuBuffer<A> copy = gpu.allocate(type, factor.length())) {
                transposer.queue(Transpose.grid(rows, columns, batch), rows, columns, factor, copy);
                use.accept(copy);
            }
        }
    }
}
