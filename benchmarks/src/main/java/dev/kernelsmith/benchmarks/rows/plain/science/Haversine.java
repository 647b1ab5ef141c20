package dev.kernelsmith.benchmarks.rows.plain.science;

import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.benchmarks.data.Inputs;
import dev.kernelsmith.benchmarks.model.Row;
import dev.kernelsmith.benchmarks.paired.Domain;
import dev.kernelsmith.benchmarks.paired.KernelPair;
import dev.kernelsmith.benchmarks.paired.Output;
import dev.kernelsmith.benchmarks.paired.Problem;

/**
 * The distance over the globe from each customer to the nearest depot: double sines, cosines and arcsines in a loop.
 */
final class Haversine {
    private static final String CUDA = """
            struct Place { double latitude, longitude; };

            extern "C" __global__ void kernel(
                    int depotCount, const Place* __restrict__ depots, const Place* __restrict__ customers,
                    double* __restrict__ kilometres, int count) {
                int i = blockIdx.x * blockDim.x + threadIdx.x;
                if (i >= count) return;
                Place from = customers[i];
                double nearest = INFINITY;
                for (int d = 0; d < depotCount; d++) {
                    Place to = depots[d];
                    double north = sin((to.latitude - from.latitude) / 2);
                    double east = sin((to.longitude - from.longitude) / 2);
                    double h = north * north + cos(from.latitude) * cos(to.latitude) * east * east;
                    nearest = fmin(nearest, 2 * 6371.0 * asin(sqrt(h)));
                }
                kilometres[i] = nearest;
            }
            """;

    static final Row ROW = KernelPair.row("haversine", Haversine.class, CUDA, 1 << 19, 70, Haversine::problem);

    private Haversine() {}

    /** In radians. */
    record Place(double latitude, double longitude) {}

    @Kernel
    static void nearest(@GlobalId int i, int depotCount, Place[] depots, Place[] customers, double[] kilometres) {
        Place from = customers[i];
        double nearest = Double.POSITIVE_INFINITY;
        for (int d = 0; d < depotCount; d++) {
            Place to = depots[d];
            double north = Math.sin((to.latitude() - from.latitude()) / 2);
            double east = Math.sin((to.longitude() - from.longitude()) / 2);
            double h = north * north + Math.cos(from.latitude()) * Math.cos(to.latitude()) * east * east;
            nearest = Math.min(nearest, 2 * 6371.0 * Math.asin(Math.sqrt(h)));
        }
        kilometres[i] = nearest;
    }

    private static Problem problem(int n) {
        int depots = Math.min(n / 4 + 1, 128);
        return Problem.of(Domain.of(n), depots, places(1, depots), places(3, n), Output.written(new double[n]));
    }

    private static Place[] places(int seed, int count) {
        return Inputs.filled(
                new Place[count],
                i -> new Place(Inputs.between(seed, i, -1.2, 1.2), Inputs.between(seed + 1, i, -Math.PI, Math.PI)));
    }
}
