package dev.kernelsmith.examples.kmeans;

import dev.kernelsmith.algorithms.Threefry;
import dev.kernelsmith.annotation.Axis;
import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.annotation.LocalId;
import dev.kernelsmith.annotation.WorkgroupId;
import dev.kernelsmith.intrinsic.Workgroup;

/** The kernels of k-means. A point or a centre is a row of its array. */
final class Lloyd {
    private static final int LANES = 256;

    private Lloyd() {}

    /** Gives each point to the nearest of the first {@code count} centres. */
    @Kernel
    static void assign(
            @GlobalId int i,
            int count,
            float[][] points,
            float[][] centres,
            int[] labels,
            float[] squaredDistances,
            int[] changed) {
        int nearest = 0;
        float least = Float.MAX_VALUE;
        for (int cluster = 0; cluster < count; cluster++) {
            float squared = squaredDistance(points[i], centres[cluster]);
            if (squared < least) {
                nearest = cluster;
                least = squared;
            }
        }
        if (labels[i] != nearest) changed[0] = 1; // storing the same value is no race
        labels[i] = nearest;
        squaredDistances[i] = least;
    }

    /**
     * Moves the centres to the means of their points, with a workgroup for each coordinate of each centre. Unlike atomic
     * additions, its sum has the same bits on every run.
     */
    @Kernel(workgroupSize = LANES)
    static void move(
            @LocalId int lane,
            @WorkgroupId int column,
            @WorkgroupId(Axis.Y) int cluster,
            float[][] points,
            int[] labels,
            int[] sizes,
            float[][] centres) {
        float old = centres[cluster][column];
        float offsets = 0;
        for (int i = lane; i < points.length; i += LANES) {
            if (labels[i] == cluster) offsets += points[i][column] - old;
        }
        float total = Workgroup.sum(offsets);
        if (lane == 0 && sizes[cluster] > 0) centres[cluster][column] = old + total / sizes[cluster];
    }

    /** Divides each weight by an exponential random number. A point then has the highest in proportion to its weight. */
    @Kernel
    static void raffle(@GlobalId int i, int seed, int draw, float[] weights) {
        weights[i] /= 1e-9f - (float) Math.log(1 - Threefry.uniform(seed, i, draw));
    }

    private static float squaredDistance(float[] point, float[] centre) {
        float sum = 0;
        for (int column = 0; column < point.length; column++) {
            float apart = point[column] - centre[column];
            sum += apart * apart;
        }
        return sum;
    }
}
