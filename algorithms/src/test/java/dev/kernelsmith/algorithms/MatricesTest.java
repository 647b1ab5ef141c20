package dev.kernelsmith.algorithms;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import dev.kernelsmith.algorithms.MatrixNumbers.Place;
import dev.kernelsmith.algorithms.matrices.MatrixProducts;
import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.GpuBuffer;
import dev.kernelsmith.runtime.GpuGraph;
import dev.kernelsmith.runtime.GpuOptions;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class MatricesTest {
    /** The tolerance hides only the sign of zero. */
    private static final float EXACT = 1e-9f;

    /** Only CUDA has tensor cores and the shared memory for large blocks of halves, so it is always among these. */
    private static final List<Gpu> DEVICES =
            Cases.devices().stream().anyMatch(gpu -> gpu.info().backend().equals("CUDA"))
                    ? Cases.devices()
                    : Stream.concat(Cases.devices().stream(), Stream.of(Cases.openStandIn(GpuOptions.defaults())))
                            .toList();

    /** The letters say which factors are stored transposed. */
    private record Sizes(int m, int n, int k, String transposed, int batch) {
        Sizes(int m, int n, int k) {
            this(m, n, k, "", 1);
        }

        ProductShape shape() {
            ProductShape shape = ProductShape.of(m, n, k).withBatch(batch);
            if (transposed.contains("a")) shape = shape.withTransposedA();
            return transposed.contains("b") ? shape.withTransposedB() : shape;
        }

        float[] product(float alpha, float[] a, float[] b, float beta, float[] c) {
            boolean turnsA = transposed.contains("a");
            boolean turnsB = transposed.contains("b");
            return Cases.floats(c.length, index -> {
                int item = index / (m * n);
                int i = index / n % m;
                int j = index % n;
                double sum = 0;
                for (int d = 0; d < k; d++)
                    sum += a[item * m * k + (turnsA ? d * m + i : i * k + d)]
                            * b[item * k * n + (turnsB ? j * k + d : d * n + j)];
                return alpha * sum + (beta == 0 ? 0 : beta * c[index]);
            });
        }
    }

    static List<Gpu> devices() {
        return DEVICES;
    }

    static Stream<Arguments> devicesAndNumbers() {
        return DEVICES.stream()
                .flatMap(gpu -> Stream.of(MatrixNumbers.values()).map(numbers -> Arguments.of(gpu, numbers)));
    }

    /** The products of bfloat16 numbers use the kernels of halves. */
    static Stream<Arguments> devicesAndKernels() {
        return devicesAndNumbers().filter(arguments -> arguments.get()[1] != MatrixNumbers.BFLOAT16);
    }

    /** Where {@code beta} is 0, the old result is NaN. */
    private static float[] old(int length, float beta) {
        return beta == 0 ? Cases.floats(length, i -> Float.NaN) : Cases.wholeFloats(length, 3);
    }

    /** Every other product replaces its result, and the rest add to it. */
    private static void checkProducts(Place at, MatrixNumbers numbers, Sizes... all) {
        float beta = 0;
        for (Sizes sizes : all) {
            beta = beta == 0 ? -3 : 0;
            float[] a = Cases.wholeFloats(sizes.batch() * sizes.m() * sizes.k(), 1);
            float[] b = Cases.wholeFloats(sizes.batch() * sizes.k() * sizes.n(), 2);
            float[] c = old(sizes.batch() * sizes.m() * sizes.n(), beta);
            assertArrayEquals(
                    at.widened(sizes.product(2, a, b, beta, c)),
                    numbers.gemm(at, sizes.shape(), 2, a, b, beta, c),
                    EXACT,
                    sizes.toString());
        }
    }

    @ParameterizedTest(autoCloseArguments = false)
    @MethodSource("devicesAndNumbers")
    void gemmTakesEmptyShapes(Gpu gpu, MatrixNumbers numbers) {
        checkProducts(
                new Place(gpu, 0),
                numbers,
                new Sizes(2, 3, 0),
                new Sizes(5, 4, 0),
                new Sizes(0, 3, 2),
                new Sizes(3, 0, 2),
                new Sizes(17, 16, 0),
                new Sizes(20, 20, 0),
                new Sizes(0, 3, 200),
                new Sizes(20, 20, 2, "", 0));
    }

    @ParameterizedTest(autoCloseArguments = false)
    @MethodSource("devicesAndNumbers")
    void gemmTakesBatchesOfTinyMatrices(Gpu gpu, MatrixNumbers numbers) {
        checkProducts(
                new Place(gpu, 0),
                numbers,
                new Sizes(1, 1, 1),
                new Sizes(3, 5, 4, "a", 9),
                new Sizes(4, 2, 3, "b", 16),
                new Sizes(16, 16, 19, "", 2));
    }

    @ParameterizedTest(autoCloseArguments = false)
    @MethodSource("devicesAndKernels")
    void gemmTakesShapesAroundASmallBlock(Gpu gpu, MatrixNumbers numbers) {
        // Aligned kernels take whole slices, of this depth.
        int k = numbers == MatrixNumbers.HALVES ? 32 : 8;
        checkProducts(
                new Place(gpu, 0),
                numbers,
                new Sizes(1, 257, 1),
                new Sizes(63, 65, 7, "a", 1),
                new Sizes(65, 63, 9, "b", 1),
                new Sizes(17, 16, 33, "ab", 2),
                new Sizes(64, 64, k),
                new Sizes(65, 60, k, "b", 1),
                new Sizes(4, 68, k, "a", 1),
                new Sizes(24, 16, 3 * k, "ab", 2));
    }

    @ParameterizedTest(autoCloseArguments = false)
    @MethodSource("devicesAndNumbers")
    void gemmTakesShapesAroundALargeBlock(Gpu gpu, MatrixNumbers numbers) {
        Place evenForOneBlock = new Place(gpu, new Matrices(new MatrixProducts(gpu, 1)), 0);
        switch (numbers) {
            case FLOATS ->
                checkProducts(
                        evenForOneBlock,
                        numbers,
                        new Sizes(128, 128, 24),
                        new Sizes(129, 124, 8, "b", 1),
                        new Sizes(127, 132, 8),
                        new Sizes(65, 68, 8, "ab", 2));
            case HALVES -> checkProducts(evenForOneBlock, numbers, new Sizes(129, 120, 32, "ab", 1));
            case BFLOAT16 -> checkProducts(evenForOneBlock, numbers, new Sizes(127, 136, 64));
            case DOUBLES -> checkProducts(evenForOneBlock, numbers, new Sizes(129, 65, 3));
        }
    }

    @ParameterizedTest(autoCloseArguments = false)
    @MethodSource("devicesAndKernels")
    void gemmSplitsLongSums(Gpu gpu, MatrixNumbers numbers) {
        checkProducts(new Place(gpu, 0), numbers, new Sizes(3, 2, 129, "", 2), new Sizes(3, 8, 160, "b", 1));
    }

    @ParameterizedTest(autoCloseArguments = false)
    @MethodSource("devicesAndNumbers")
    void productsStayInsideTheirSlices(Gpu gpu, MatrixNumbers numbers) {
        checkProducts(new Place(gpu, 3), numbers, new Sizes(17, 16, 32), new Sizes(3, 5, 7, "b", 2));
        checkVectorProducts(new Place(gpu, 3), numbers, new int[][] {{5, 80}});
    }

    @ParameterizedTest(autoCloseArguments = false)
    @MethodSource("devicesAndNumbers")
    void aNanReachesOnlyItsOwnRowAndColumn(Gpu gpu, MatrixNumbers numbers) {
        Sizes sizes = new Sizes(17, 16, 2);
        float[] a = Cases.wholeFloats(17 * 2, 1);
        float[] b = Cases.wholeFloats(2 * 16, 2);
        // An invocation reads the first element in place of those past the depth.
        a[0] = Float.NaN;
        b[b.length - 1] = Float.NaN;
        float[] c = old(17 * 16, 0);
        assertArrayEquals(
                sizes.product(1, a, b, 0, c), numbers.gemm(new Place(gpu, 0), sizes.shape(), 1, a, b, 0, c), EXACT);
    }

    @ParameterizedTest(autoCloseArguments = false)
    @MethodSource("devices")
    void doublesKeepTheirPrecision(Gpu gpu) {
        for (int k : new int[] {2, 128}) {
            GpuBuffer<double[]> a = gpu.upload(Arrays.copyOf(new double[] {1, 0x1p-40}, k));
            GpuBuffer<double[]> b = gpu.upload(Arrays.copyOf(new double[] {1, 1}, k));
            GpuBuffer<double[]> c = gpu.allocate(double[].class, 1);
            new Matrices(gpu).gemm(1, 1, k, 0x1p200, a, b, 0, c);
            assertThat(c.read()).containsExactly(0x1p200 * (1 + 0x1p-40));
            new Matrices(gpu).gemv(1, k, 0x1p200, a, b, 1 + 0x1p-10, c);
            assertThat(c.read()).containsExactly(0x1p200 * (1 + 0x1p-40) * (2 + 0x1p-10));
        }
    }

    /** The last few fail the launch's proof. Lavapipe takes seconds to compile that variant, so there only floats get them. */
    private static int[][] vectorShapes(Gpu gpu, boolean ofFloats) {
        int[][] shapes = {
            {0, 70},
            {3, 0},
            {2, 0},
            {2, 64},
            {5, 65},
            {3, 1040},
            {1, 2064},
            {2, 1001},
            {1, 1},
            {129, 3},
            {127, 63},
            {1, 16_400},
            {2, 16_385}
        };
        boolean takesAll = ofFloats || gpu.info().device() != GpuOptions.Device.SOFTWARE;
        return takesAll ? shapes : Arrays.copyOf(shapes, 8);
    }

    private static void checkVectorProducts(Place at, MatrixNumbers numbers, int[][] shapes) {
        float beta = 0;
        for (int[] shape : shapes) {
            beta = beta == 0 ? -3 : 0;
            float[] a = Cases.wholeFloats(shape[0] * shape[1], 1);
            float[] x = Cases.wholeFloats(shape[1], 2);
            float[] y = old(shape[0], beta);
            assertArrayEquals(
                    at.widened(new Sizes(y.length, 1, x.length).product(2, a, x, beta, y)),
                    numbers.gemv(at, 2, a, x, beta, y),
                    EXACT,
                    Arrays.toString(shape));
        }
    }

    @ParameterizedTest(autoCloseArguments = false)
    @MethodSource("devicesAndNumbers")
    void gemvTakesAnyShape(Gpu gpu, MatrixNumbers numbers) {
        checkVectorProducts(new Place(gpu, 0), numbers, vectorShapes(gpu, numbers == MatrixNumbers.FLOATS));
    }

    @ParameterizedTest(autoCloseArguments = false)
    @MethodSource("devices")
    void eachBlockOfBytesHasItsScale(Gpu gpu) {
        for (int[] shape : vectorShapes(gpu, false)) checkBytes(new Place(gpu, 0), shape[0], shape[1]);
        checkBytes(new Place(gpu, 3), 5, 96);
    }

    private static void checkBytes(Place at, int m, int n) {
        int blocks = (n + 31) / 32;
        float[] bytes = Cases.floats(m * n, i -> (byte) (i * 37));
        float[] scales = Cases.wholeFloats(m * blocks, 1);
        float[] x = Cases.floats(n, i -> i % 3 - 1);
        float[] y = old(m, 1);
        GpuBuffer<float[]> result = at.floats(y);
        at.matrices()
                .gemvBytes(
                        m,
                        n,
                        2,
                        at.inner(at.bytes(bytes)),
                        at.inner(at.floats(scales)),
                        at.inner(at.floats(x)),
                        1,
                        at.inner(result));
        float[] a = Cases.floats(m * n, i -> bytes[i] * scales[i / n * blocks + i % n / 32]);
        assertArrayEquals(at.widened(new Sizes(m, 1, n).product(2, a, x, 1, y)), result.read(), EXACT, m + "x" + n);
    }

    @ParameterizedTest(autoCloseArguments = false)
    @MethodSource("devices")
    void transposeTakesAnyShape(Gpu gpu) {
        for (int[] shape : new int[][] {{0, 70}, {3, 0}, {1, 1}, {100, 3}, {32, 64}, {33, 31}, {31, 33}}) {
            int m = shape[0];
            int n = shape[1];
            Place at = new Place(gpu, m == 31 ? 3 : 0);
            float[] a = Cases.floats(m * n, i -> i);
            float[] expected = at.widened(Cases.floats(m * n, i -> a[i % m * n + i / m]));
            GpuBuffer<float[]> floats = at.floats(new float[m * n]);
            GpuBuffer<double[]> doubles = at.doubles(new float[m * n]);
            at.matrices().transpose(m, n, at.inner(at.floats(a)), at.inner(floats));
            at.matrices().transposeDoubles(m, n, at.inner(at.doubles(a)), at.inner(doubles));
            assertArrayEquals(expected, floats.read(), Arrays.toString(shape));
            assertArrayEquals(expected, MatrixNumbers.narrowed(doubles.read()), Arrays.toString(shape));
        }
    }

    @ParameterizedTest(autoCloseArguments = false)
    @MethodSource("devices")
    void aGraphKeepsTheScratchMemoryOfASplitProduct(Gpu gpu) {
        GpuBuffer<float[]> ones = gpu.allocate(float[].class, 20_000);
        GpuBuffer<float[]> sum = gpu.allocate(float[].class, 1);
        try (GpuGraph graph = gpu.capture(() -> new Matrices(gpu).gemv(1, 20_000, 1, ones, ones, 1, sum))) {
            ones.fill(1f);
            graph.launch();
            graph.launch();
            assertThat(sum.read()).containsExactly(40_000);
        }
    }

    @ParameterizedTest(autoCloseArguments = false)
    @MethodSource(Cases.DEVICES)
    void aBadShapeIsNamed(Gpu gpu) {
        Matrices matrices = new Matrices(gpu);
        GpuBuffer<float[]> a = gpu.allocate(float[].class, 4);
        GpuBuffer<float[]> c = gpu.allocate(float[].class, 4);
        assertThatThrownBy(() -> matrices.gemm(2, 3, 2, 1, a, a, 0, c))
                .hasMessage("b, which is 2x3, must have length 6, not 4");
        assertThatThrownBy(() -> matrices.gemm(2, 2, 2, 1, a, c, 0, c)).hasMessage("c and b must be different buffers");
        assertThatThrownBy(() -> matrices.transpose(-2, -2, a, c)).hasMessage("a cannot be -2x-2");
        assertThatThrownBy(() -> matrices.transpose(4, (1 << 30) + 1, a, c)).hasMessageContaining("4294967300");
        assertThatThrownBy(() -> matrices.gemv(1, 4, 1, a, a, 0, c)).hasMessage("y must have length 1, not 4");
        assertThatThrownBy(() ->
                        matrices.gemm(ProductShape.of(1, 2, 3).withTransposedA().withBatch(2), 1, a, a, 0, c))
                .hasMessage("a, which is 2 matrices of 3x1, must have length 6, not 4");
        assertThatThrownBy(
                        () -> matrices.gemm(ProductShape.of(1 << 30, 1, 1 << 30).withBatch(16), 1, a, a, 0, c))
                .hasMessageEndingWith("is too large for a buffer");
        GpuBuffer<byte[]> bytes = gpu.allocate(byte[].class, 16);
        assertThatThrownBy(() -> matrices.gemvBytes(4, 4, 1, bytes, a.slice(0, 1), a, 0, c))
                .hasMessage("scales, which is 4x1, must have length 4, not 1");
        assertThatThrownBy(() -> matrices.gemvBytes(4, 4, 1, bytes, c, a, 0, c))
                .hasMessage("y and scales must be different buffers");
    }

    @Test
    void aShapeIsAValue() {
        ProductShape shape = ProductShape.of(2, 3, 4).withBatch(5).withTransposedB();
        assertThat(shape)
                .isEqualTo(ProductShape.of(2, 3, 4).withTransposedB().withBatch(5))
                .isNotEqualTo(shape.withTransposedA())
                .hasToString("2x4 times 4x3 (transposed), a batch of 5");
        assertThatThrownBy(() -> ProductShape.of(2, -3, 4)).hasMessage("b cannot be 4x-3");
        assertThatThrownBy(() -> shape.withBatch(-1)).hasMessage("A batch cannot have -1 products");
    }
}
