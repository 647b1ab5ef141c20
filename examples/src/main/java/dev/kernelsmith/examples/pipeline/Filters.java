package dev.kernelsmith.examples.pipeline;

import dev.kernelsmith.annotation.Axis;
import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * The pipeline's kernels, each on one channel of samples from 0 to 1. Equalisation can turn a difference in the last bit
 * into a visible one, so they ask for {@code exactFloats}, and every device gives the same picture.
 */
final class Filters {
    static final int GROUP_SIDE = 16;

    /** The brightest pixel's level. There are enough levels to keep all 16-bit samples apart. */
    static final int TOP = 1 << 16;

    /** The level of an invisible pixel, which lies outside the histogram. */
    static final int HIDDEN = TOP + 1;

    /** A picture's size. Past its border, the nearest pixel repeats. */
    record Extent(int width, int height) {
        int index(int x, int y) {
            return Math.max(0, Math.min(y, height - 1)) * width + Math.max(0, Math.min(x, width - 1));
        }
    }

    private Filters() {}

    /** Half of a blur: along the rows or along the columns. The invocations past the grid do nothing. */
    @Kernel(
            workgroupSize = {GROUP_SIDE, GROUP_SIDE},
            exactFloats = true)
    static void blur(
            @GlobalId int x,
            @GlobalId(Axis.Y) int y,
            Extent size,
            boolean alongRows,
            float[] weights,
            float[] in,
            float[] out) {
        float sum = 0;
        for (int tap = 0; tap < weights.length; tap++) {
            int offset = tap - weights.length / 2;
            sum += weights[tap] * in[alongRows ? size.index(x + offset, y) : size.index(x, y + offset)];
        }
        out[y * size.width() + x] = sum;
    }

    @Kernel(
            workgroupSize = {GROUP_SIDE, GROUP_SIDE},
            exactFloats = true)
    static void sobel(@GlobalId int x, @GlobalId(Axis.Y) int y, Extent size, float[] in, float[] out) {
        float across = 0;
        float down = 0;
        for (int offset = -1; offset <= 1; offset++) {
            float weight = offset == 0 ? 0.5f : 0.25f;
            across += weight * (in[size.index(x + 1, y + offset)] - in[size.index(x - 1, y + offset)]);
            down += weight * (in[size.index(x + offset, y + 1)] - in[size.index(x + offset, y - 1)]);
        }
        out[y * size.width() + x] = Math.min(1, (float) Math.sqrt(across * across + down * down));
    }

    @Kernel(exactFloats = true)
    static void multiply(@GlobalId int i, float[] alpha, float[] channel) {
        channel[i] *= alpha[i];
    }

    @Kernel(exactFloats = true)
    static void divide(@GlobalId int i, float[] alpha, float[] channel) {
        channel[i] = alpha[i] > 0 ? channel[i] / alpha[i] : 0;
    }

    @Kernel
    static void raiseTo(@GlobalId int i, float[] floor, float[] channel) {
        channel[i] = Math.max(channel[i], floor[i]);
    }

    @Kernel(exactFloats = true)
    static void level(@GlobalId int i, float[] brightness, float[] brightest, int[] levels) {
        levels[i] = brightest[0] > 0 ? Math.round(brightness[i] / brightest[0] * TOP) : 0;
    }

    @Kernel
    static void hide(@GlobalId int i, float[] alpha, int[] levels) {
        if (alpha[i] == 0) levels[i] = HIDDEN;
    }

    /** A pixel becomes as bright as the share of pixels that are no brighter, not counting the darkest. */
    @Kernel(exactFloats = true)
    static void equalise(
            @GlobalId int i, int[] levels, int[] darkest, int[] atOrBelow, float[] brightness, float[] channel) {
        if (levels[i] == HIDDEN || brightness[i] == 0) return;
        int black = atOrBelow[darkest[0]];
        int others = atOrBelow[TOP] - black;
        if (others > 0) channel[i] = channel[i] / brightness[i] * (atOrBelow[levels[i]] - black) / others;
    }

    /** The weights of a Gaussian blur, out to three standard deviations. */
    static float[] bell(double sigma) {
        int radius = (int) Math.ceil(3 * sigma);
        double[] heights = IntStream.rangeClosed(-radius, radius)
                .mapToDouble(offset -> Math.exp(-offset * offset / (2 * sigma * sigma)))
                .toArray();
        double total = Arrays.stream(heights).sum();
        float[] weights = new float[heights.length];
        for (int i = 0; i < heights.length; i++) weights[i] = (float) (heights[i] / total);
        return weights;
    }
}
