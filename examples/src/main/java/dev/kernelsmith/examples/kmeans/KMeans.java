package dev.kernelsmith.examples.kmeans;

import dev.kernelsmith.algorithms.Floats;
import dev.kernelsmith.algorithms.Ints;
import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.GpuBuffer;
import dev.kernelsmith.runtime.Grid;
import java.util.stream.Stream;

/** K-means on points that stay on the device. Each round brings back one int, which says whether to go on. */
final class KMeans implements AutoCloseable {
    static final int MOST_ROUNDS = 500;

    /** The {@code spread} is the sum of the points' squared distances from their centres. */
    @SuppressWarnings("ArrayRecordComponent")
    record Result(int[] labels, float[][] centres, float spread, int rounds, boolean settled) {}

    private final LloydGpu lloyd;
    private final Floats floats;
    private final Ints ints;
    private final Grid eachPoint;
    private final Grid eachCoordinate;
    private final GpuBuffer<float[][]> points;
    private final GpuBuffer<float[][]> centres;
    private final GpuBuffer<int[]> labels;
    private final GpuBuffer<float[]> squaredDistances;
    private final GpuBuffer<int[]> sizes;
    private final GpuBuffer<Clusters> all;
    private final GpuBuffer<int[]> changed;

    KMeans(Gpu gpu, float[][] rows, int clusters) {
        lloyd = new LloydGpu(gpu);
        floats = new Floats(gpu);
        ints = new Ints(gpu);
        eachPoint = Grid.of(rows.length);
        eachCoordinate = Grid.workgroups(rows[0].length, clusters);
        points = gpu.upload(rows);
        centres = gpu.allocate(float[][].class, clusters, rows[0].length);
        labels = gpu.allocate(int[].class, rows.length);
        squaredDistances = gpu.allocate(float[].class, rows.length);
        sizes = gpu.allocate(int[].class, clusters);
        all = gpu.compose(Clusters.class, points, centres, labels, squaredDistances, sizes);
        changed = gpu.allocate(int[].class, 1);
    }

    /** Each {@code attempt} starts from other centres. */
    Result solve(int seed, int attempt) {
        chooseCentres(seed, attempt * centres.length());
        labels.fill(-1);
        int rounds = 0;
        boolean settled = false;
        while (!settled && rounds < MOST_ROUNDS) {

            lloyd.assign(eachPoint, centres.length(), all, changed);
            ints.histogram(labels, sizes);
            lloyd.move(eachCoordinate, all);
            settled = changed.read()[0] == 0;
            rounds++;
        }
        return new Result(labels.read(), centres.read(), floats.sum(squaredDistances), rounds, settled);
    }

    /** K-means++: each centre is a point, drawn by its squared distance from the centres before it. */
    private void chooseCentres(int seed, int firstDraw) {
        squaredDistances.fill(1f);
        for (int chosen = 0; chosen < centres.length(); chosen++) {
            if (chosen > 0) lloyd.assign(eachPoint, chosen, all, changed);
            lloyd.raffle(eachPoint, seed, firstDraw + chosen, squaredDistances);
            points.copyTo(floats.argMax(squaredDistances), centres, chosen, 1);
        }
    }

    @Override
    public void close() {
        Stream.of(points, centres, labels, squaredDistances, sizes, changed).forEach(GpuBuffer::close);
    }
}
