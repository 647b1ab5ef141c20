package dev.kernelsmith.algorithms;

import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.GpuBuffer;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class MatricesTest {
    /** The tolerance hides only the sign of zero. */
    private static final float EXACT = 1e-9f;

    private static float[] product(int m, int n, int k, float alpha, float[] a, float[] b, float beta, float[] c) {
        return Cases.floats(
                m * n,
                i -> alpha
                                * IntStream.range(0, k)
                                        .mapToDouble(d -> a[i / n * k + d] * b[d * n + i % n])
                                        .sum()
                        + beta * c[i]);
    }

    @ParameterizedTest(autoCloseArguments = false)
    @MethodSource(Cases.DEVICES)
    void gemmTakesAnyShape(Gpu gpu) {
        int[][] shapes = {
            {0, 3, 2},
            {3, 0, 2},
            {2, 3, 0},
            {1, 1, 1},
            {128, 128, 8},
            {130, 132, 24},
            {5, 4, 0},
            {129, 5, 17},
            {3, 131, 7},
            {2, 2, 41}
        };
        for (int[] shape : shapes) {
            int m = shape[0];
            int n = shape[1];
            int k = shape[2];
            float[] a = Cases.wholeFloats(m * k, 1);
            float[] b = Cases.wholeFloats(k * n, 2);
            float[] c = Cases.wholeFloats(m * n, 3);
            GpuBuffer<float[]> result = gpu.upload(c);
            new Matrices(gpu).gemm(m, n, k, 2, gpu.upload(a), gpu.upload(b), -3, result);
            assertArrayEquals(product(m, n, k, 2, a, b, -3, c), result.read(), EXACT, Arrays.toString(shape));
            result.fill(Float.NaN);
            new Matrices(gpu).gemm(m, n, k, 2, gpu.upload(a), gpu.upload(b), 0, result);
            assertArrayEquals(product(m, n, k, 2, a, b, 0, c), result.read(), EXACT, Arrays.toString(shape));
        }
    }

    @ParameterizedTest(autoCloseArguments = false)
    @MethodSource(Cases.DEVICES)
    void aNanReachesOnlyItsOwnRowAndAnOldOneNothing(Gpu gpu) {
        GpuBuffer<float[]> c = gpu.allocate(float[].class, 4);
        c.fill(Float.NaN);
        new Matrices(gpu)
                .gemm(
                        2,
                        2,
                        2,
                        1,
                        gpu.upload(new float[] {1, 2, Float.NaN, 4}),
                        gpu.upload(new float[] {5, 6, 7, 8}),
                        0,
                        c);
        assertArrayEquals(new float[] {19, 22, Float.NaN, Float.NaN}, c.read());
    }

    @ParameterizedTest(autoCloseArguments = false)
    @MethodSource(Cases.DEVICES)
    void gemvAndTransposeTakeAnyShape(Gpu gpu) {
        int[][] shapes = {{0, 70}, {3, 0}, {1, 1}, {300, 3}, {32, 64}, {33, 63}, {2, 1001}};
        for (int[] shape : shapes) {
            int m = shape[0];
            int n = shape[1];
            float[] a = Cases.wholeFloats(m * n, 1);
            float[] x = Cases.wholeFloats(n, 2);
            float[] y = Cases.wholeFloats(m, 3);
            GpuBuffer<float[]> result = gpu.upload(y);
            new Matrices(gpu).gemv(m, n, 2, gpu.upload(a), gpu.upload(x), -3, result);
            assertArrayEquals(product(m, 1, n, 2, a, x, -3, y), result.read(), EXACT, Arrays.toString(shape));

            GpuBuffer<float[]> turned = gpu.allocate(float[].class, m * n);
            new Matrices(gpu).transpose(m, n, gpu.upload(a), turned);
            assertArrayEquals(Cases.floats(m * n, i -> a[i % m * n + i / m]), turned.read(), Arrays.toString(shape));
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
    }
}
