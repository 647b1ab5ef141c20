package dev.kernelsmith.examples.kmeans;

import dev.kernelsmith.algorithms.Threefry;
import dev.kernelsmith.annotation.Axis;
import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.annotation.LocalId;
import dev.kernelsmith.annotation.Reduce;
import dev.kernelsmith.annotation.WorkgroupId;
import dev.kernelsmith.intrinsic.Workgroup;

/** The kernels of k-means.  */
final class Lloyd {
    private static final int LANES = 256;

    private Lloyd() {}

    /** Gives each point to the nearest of the first {@code count} centres, and counts those that change. */
    @Kernel(reduce = Reduce.SUM)
    static int assign(@GlobalId int i, int count, Clusters all) {
        int nearest = 0;
        float least = Float.MAX_VALUE;
        for (int cluster = 0; cluster < count; cluster++) {
            float squared = all.squaredDistance(i, cluster);
            if (squared < least) {
                nearest = cluster;
                least = squared;
            }
        }
        int old = all.labels()[i];
        all.labels()[i] = nearest;
        all.squaredDistances()[i] = least;
        return old == nearest ? 0 : 1;
    }

    /**
     * Moves the centres to the means of their points, with a workgroup for each coordinate of each centre. Unlike atomic
     * additions, its sum has the same bits on every run.
     */
    @Kernel(workgroupSize = LANES)
    static void move(@LocalId int lane, @WorkgroupId int column, @WorkgroupId(Axis.Y) int cluster, Clusters all) {
        float old = all.centres()[cluster][column];
        float offsets = 0;
        for (int i = lane; i < all.points().length; i += LANES) {
            if (all.labels()[i] == cluster) offsets += all.points()[i][column] - old;
        }
        float total = Workgroup.sum(offsets);
        if (lane == 0 && all.sizes()[cluster] > 0) all.centres()[cluster][column] = old + total / all.sizes()[cluster];
    }

    /** Divides each weight by an exponential random number. A point then has the highest in proportion to its weight. */
    @Kernel
    static void raffle(@GlobalId int i, int seed, int draw, float[] weights) {
        weights[i] /= 1e-9f - (float) Math.log(1 - Threefry.uniform(seed, i, draw));
    }
}
