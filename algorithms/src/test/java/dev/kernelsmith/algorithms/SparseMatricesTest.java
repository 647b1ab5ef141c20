package dev.kernelsmith.algorithms;

import static dev.kernelsmith.algorithms.NumberType.DOUBLES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Named.named;

import dev.kernelsmith.algorithms.sparse.Product;
import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.GpuBuffer;
import dev.kernelsmith.runtime.GpuGraph;
import dev.kernelsmith.runtime.GpuOptions.Device;
import dev.kernelsmith.runtime.KernelFaultException;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class SparseMatricesTest {
    private static final int TILE = Product.FLOAT_TILE;
    private static final int COLUMNS = 101;

    /** Its numbers are small and whole, so every order of summing is exact. */
    private static FloatCsr matrix(int rows, IntUnaryOperator length) {
        int[] rowStart = new int[rows + 1];
        for (int row = 0; row < rows; row++) rowStart[row + 1] = rowStart[row] + length.applyAsInt(row);
        return new FloatCsr(
                COLUMNS, rowStart, Cases.ints(rowStart[rows], 0, COLUMNS), Cases.wholeFloats(rowStart[rows], 1));
    }

    private static double[] widened(float[] values) {
        return NumberType.FLOATS.widener().apply(values);
    }

    private static float[] product(float alpha, FloatCsr a, float[] x, float beta, float[] y) {
        return Cases.floats(a.rows(), row -> {
            float sum = 0;
            for (int k = a.rowStart()[row]; k < a.rowStart()[row + 1]; k++) sum += a.value()[k] * x[a.column()[k]];
            return alpha * sum + beta * y[row] + 0.0;
        });
    }

    /** A row takes a step for each entry and one for its end, and a tile has a fixed number of steps. */
    static Stream<Named<FloatCsr>> matrices() {
        SplittableRandom random = new SplittableRandom(1);
        return Stream.concat(
                Stream.of(
                        named("no rows", matrix(0, row -> 0)),
                        named("no entries", matrix(1, row -> 0)),
                        named("one entry", matrix(1, row -> 1)),
                        named("short rows", matrix(700, row -> random.nextInt(20))),
                        named("every length", matrix(140, row -> row)),
                        named("mostly empty rows", matrix(2 * TILE, row -> row % 97 == 0 ? 9 : 0)),
                        named(
                                "long rows among short",
                                matrix(30, row -> row % 16 == 5 ? (32 + row / 16) * TILE + 9 : row % 3))),
                IntStream.of(TILE, Product.DOUBLE_TILE)
                        .flatMap(tile -> IntStream.rangeClosed(tile - 2, tile + 1))
                        .boxed()
                        .flatMap(n -> Stream.of(
                                named(n + " empty rows", matrix(n, row -> 0)),
                                named("rows of " + n, matrix(2, row -> n)))));
    }

    @ParameterizedTest
    @MethodSource("matrices")
    void itGivesJavasProduct(FloatCsr a) {
        Cases.devices().forEach(gpu -> check(gpu, a));
    }

    @ParameterizedTest(autoCloseArguments = false)
    @MethodSource(Cases.DEVICES)
    void aRowMaySpanMoreTilesThanAWorkgroupHasInvocations(Gpu gpu) {
        if (gpu.info().device() != Device.CHECKED) check(gpu, matrix(5, row -> row == 2 ? 258 * TILE : 700));
    }

    private static void check(Gpu gpu, FloatCsr a) {
        float[] x = Cases.wholeFloats(COLUMNS, 2);
        float[] y = Cases.wholeFloats(a.rows(), 3);
        float[] expected = product(2, a, x, 3, y);
        try (GpuBuffer<FloatCsr> matrix = gpu.upload(a);
                GpuBuffer<float[]> in = gpu.upload(x);
                GpuBuffer<float[]> out = gpu.upload(y)) {
            new SparseMatrices(gpu).multiply(2, matrix, in, 3, out);
            assertThat(out.read()).as("%s", gpu).isEqualTo(expected);
        }
        if (!NumberType.on(gpu).contains(DOUBLES)) return;
        // These are exact too, and fill both words of a double.
        double factor = 1 + 0x1p-26;
        double[] values =
                Arrays.stream(widened(a.value())).map(value -> value * factor).toArray();
        try (GpuBuffer<DoubleCsr> matrix = gpu.upload(new DoubleCsr(COLUMNS, a.rowStart(), a.column(), values));
                GpuBuffer<double[]> in = gpu.upload(widened(x));
                GpuBuffer<double[]> out = gpu.upload(widened(y))) {
            new SparseMatrices(gpu).multiply(2, matrix, in, 3 * factor, out);
            assertThat(out.read())
                    .as("%s", gpu)
                    .isEqualTo(Arrays.stream(widened(expected))
                            .map(value -> value * factor)
                            .toArray());
        }
    }

    @ParameterizedTest(autoCloseArguments = false)
    @MethodSource(Cases.DEVICES)
    void everyRunOfAGraphGivesTheSameBitsAndIgnoresTheOldResult(Gpu gpu) {
        FloatCsr a = matrix(30, row -> row == 7 ? 34 * TILE : 100 * row % 1100);
        float[] x = Cases.floats(COLUMNS, i -> 1.0 / (i + 3));
        try (GpuBuffer<FloatCsr> matrix = gpu.upload(a);
                GpuBuffer<float[]> in = gpu.upload(x);
                GpuBuffer<float[]> out = gpu.allocate(float[].class, a.rows());
                GpuGraph graph = gpu.capture(() -> new SparseMatrices(gpu).multiply(1, matrix, in, 0, out))) {
            graph.launch();
            float[] first = out.read();
            assertThat(FftTest.relativeError(widened(first), widened(product(1, a, x, 0, first))))
                    .isLessThan(1e-4);
            for (int run = 0; run < 2; run++) {
                out.fill(Float.NaN);
                graph.launch();
                assertThat(out.read()).isEqualTo(first);
            }
        }
    }

    @ParameterizedTest(autoCloseArguments = false)
    @MethodSource(Cases.DEVICES)
    void allItsArraysMayBeSlices(Gpu gpu) {
        try (GpuBuffer<int[]> ints = gpu.upload(new int[] {9, 0, 2, 3, 1, 0, 1, 9});
                GpuBuffer<float[]> all = gpu.upload(new float[] {9, 1, 2, 3, 10, 100, 0, 0, 9});
                GpuBuffer<FloatCsr> a =
                        gpu.compose(FloatCsr.class, 2, ints.slice(1, 3), ints.slice(4, 3), all.slice(1, 3))) {
            SparseMatrices sparse = new SparseMatrices(gpu);
            sparse.multiply(1, a, all.slice(4, 2), 0, all.slice(6, 2));
            assertRefused(
                    () -> sparse.multiply(1, a, all.slice(4, 3), 0, all.slice(7, 2)), "x must have length 2, not 3");
            assertRefused(
                    () -> sparse.multiply(1, a, all.slice(4, 2), 0, all.slice(6, 3)), "y must have length 2, not 3");
            assertRefused(() -> sparse.multiply(1, a, all.slice(4, 2), 0, all.slice(5, 2)), "y and x must not overlap");
            assertRefused(
                    () -> sparse.multiply(1, a, all.slice(4, 2), 0, all.slice(0, 2)), "y and a.value must not overlap");
            assertThat(all.read()).containsExactly(9, 1, 2, 3, 10, 100, 120, 300, 9);
        }
    }

    private static void assertRefused(Runnable call, String message) {
        assertThatIllegalArgumentException().isThrownBy(call::run).withMessage(message);
    }

    @ParameterizedTest(autoCloseArguments = false)
    @MethodSource(Cases.DEVICES)
    void aMalformedMatrixIsLoud(Gpu gpu) {
        assertRefused(
                () -> multiply(gpu, new FloatCsr(COLUMNS, new int[0], new int[0], new float[0])),
                "a.rowStart must not be empty");
        assertRefused(
                () -> multiply(gpu, new FloatCsr(COLUMNS, new int[] {0, 1}, new int[1], new float[2])),
                "a.value must have length 1, not 2");
        assertFault(gpu, "rowStart must go from 0 to the 3000 entries", a -> a.rowStart()[0] = 1);
        assertFault(gpu, "rowStart must go from 0 to the 3000 entries", a -> a.rowStart()[a.rows()]--);
        assertFault(gpu, "rowStart must go from 0 to the 3000 entries", a -> a.rowStart()[a.rows()]++);
        for (int row : new int[] {1, 128, 333, 599}) {
            for (int wrong : new int[] {Integer.MIN_VALUE, -1, Integer.MAX_VALUE})
                assertFault(gpu, "rowStart must go from 0 to the 3000 entries", a -> a.rowStart()[row] = wrong);
            assertFault(gpu, "rowStart must go from 0 to the 3000 entries", a -> a.rowStart()[row] += 6);
        }
        assertFault(
                gpu,
                "rowStart must go from 0 to the 3000 entries",
                a -> Arrays.fill(a.rowStart(), 500, a.rows(), 1 << 30));
        assertFault(gpu, "of 101 columns has an entry in column 101", a -> a.column()[2000] = COLUMNS);
        assertFault(gpu, "has an entry in column -1", a -> a.column()[0] = -1);
    }

    private static void assertFault(Gpu gpu, String message, Consumer<FloatCsr> damage) {
        FloatCsr a = matrix(600, row -> 5);
        damage.accept(a);
        assertThatThrownBy(() -> multiply(gpu, a))
                .isInstanceOf(KernelFaultException.class)
                .hasMessageContaining(message);
    }

    private static void multiply(Gpu gpu, FloatCsr a) {
        try (GpuBuffer<FloatCsr> matrix = gpu.upload(a);
                GpuBuffer<float[]> x = gpu.allocate(float[].class, COLUMNS);
                GpuBuffer<float[]> y = gpu.allocate(float[].class, Math.max(0, a.rows()))) {
            new SparseMatrices(gpu).multiply(1, matrix, x, 0, y);
            y.read();
        }
    }
}
