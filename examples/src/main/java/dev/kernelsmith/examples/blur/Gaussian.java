package dev.kernelsmith.examples.blur;

import dev.kernelsmith.annotation.Axis;
import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.examples.ExampleException;
import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.GpuBuffer;
import dev.kernelsmith.runtime.Grid;
import java.util.Arrays;
import java.util.stream.IntStream;

/** A Gaussian blur of one channel: a pass along the rows, then a pass along the columns. */
final class Gaussian {
    static final int RADIUS = 8;
    static final int GROUP_SIDE = 16;

    private static final double SIGMA = 3;
    private static final float[] WEIGHTS = weights();

    // Float sums of 17 terms, twice over, may differ by a few parts in ten million.
    private static final float TOLERANCE = 1e-5f;

    private Gaussian() {}

    /** The grid need not be whole workgroups: the invocations past it do nothing, with no guard to write. */
    @Kernel(workgroupSize = {GROUP_SIDE, GROUP_SIDE})
    static void pass(
            @GlobalId int x,
            @GlobalId(Axis.Y) int y,
            int width,
            int height,
            boolean alongRows,
            float[] weights,
            float[] in,
            float[] out) {
        float sum = 0;
        for (int offset = -RADIUS; offset <= RADIUS; offset++) {
            int column = alongRows ? clamp(x + offset, width) : x;
            int row = alongRows ? y : clamp(y + offset, height);
            sum += weights[offset + RADIUS] * in[row * width + column];
        }
        out[y * width + x] = sum;
    }

    private static int clamp(int index, int length) {
        return Math.max(0, Math.min(index, length - 1));
    }

    /** Blurs on the device, and throws unless plain Java agrees. */
    static float[] blur(Gpu gpu, float[] channel, int width, int height) {
        float[] blurred = onDevice(gpu, channel, width, height);
        float[] expected = inJava(inJava(channel, width, height, true), width, height, false);
        for (int i = 0; i < blurred.length; i++) {
            if (!(Math.abs(blurred[i] - expected[i]) <= TOLERANCE * expected[i])) {
                throw new ExampleException("The device gave " + blurred[i] + " where plain Java gives " + expected[i]);
            }
        }
        return blurred;
    }

    private static float[] onDevice(Gpu gpu, float[] channel, int width, int height) {
        GaussianGpu kernels = new GaussianGpu(gpu);
        Grid grid = Grid.of(width, height);
        try (GpuBuffer<float[]> weights = gpu.upload(WEIGHTS);
                GpuBuffer<float[]> picture = gpu.upload(channel);
                GpuBuffer<float[]> halfDone = gpu.allocate(float[].class, channel.length)) {
            kernels.pass(grid, width, height, true, weights, picture, halfDone);
            kernels.pass(grid, width, height, false, weights, halfDone, picture);
            return picture.read();
        }
    }

    private static float[] inJava(float[] in, int width, int height, boolean alongRows) {
        float[] out = new float[in.length];
        IntStream.range(0, height).parallel().forEach(y -> {
            for (int x = 0; x < width; x++) pass(x, y, width, height, alongRows, WEIGHTS, in, out);
        });
        return out;
    }

    private static float[] weights() {
        double[] bell = IntStream.rangeClosed(-RADIUS, RADIUS)
                .mapToDouble(offset -> Math.exp(-offset * offset / (2 * SIGMA * SIGMA)))
                .toArray();
        double total = Arrays.stream(bell).sum();
        float[] weights = new float[bell.length];
        for (int i = 0; i < bell.length; i++) weights[i] = (float) (bell[i] / total);
        return weights;
    }
}
