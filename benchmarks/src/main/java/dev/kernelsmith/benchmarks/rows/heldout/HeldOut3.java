package dev.kernelsmith.benchmarks.rows.heldout;

import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.benchmarks.data.Inputs;
import dev.kernelsmith.benchmarks.model.Row;
import dev.kernelsmith.benchmarks.paired.Domain;
import dev.kernelsmith.benchmarks.paired.KernelPair;
import dev.kernelsmith.benchmarks.paired.Output;
import dev.kernelsmith.benchmarks.paired.Problem;

/** For each galaxy of a survey, how many of a random sample lie in each band of distance from it. */
final class HeldOut3 {
    private static final int BANDS = 20;
    private static final int SAMPLE = 500;
    private static final int SIDE = 1_000_000;

    private static final String CUDA = """
            const int BANDS = 20;

            struct Galaxy { int x, y, z; };

            extern "C" __global__ void kernel(
                    int sampled, const Galaxy* __restrict__ survey, const Galaxy* __restrict__ sample,
                    const long long* __restrict__ edges, int* __restrict__ counts, int count) {
                int i = blockIdx.x * blockDim.x + threadIdx.x;
                if (i >= count) return;
                Galaxy own = survey[i];
                int near[BANDS] = {};
                for (int j = 0; j < sampled; j++) {
                    Galaxy other = sample[j];
                    long long dx = own.x - other.x;
                    long long dy = own.y - other.y;
                    long long dz = own.z - other.z;
                    long long square = dx * dx + dy * dy + dz * dz;
                    int low = 0;
                    int high = BANDS;
                    while (high - low > 1) {
                        int middle = (low + high) / 2;
                        if (square >= edges[middle]) low = middle;
                        else high = middle;
                    }
                    near[low]++;
                }
                for (int band = 0; band < BANDS; band++) counts[i * BANDS + band] = near[band];
            }
            """;

    static final Row ROW = KernelPair.row("held-out-3", HeldOut3.class, CUDA, 400_000, 37, HeldOut3::problem);

    private HeldOut3() {}

    record Galaxy(int x, int y, int z) {}

    @Kernel
    @SuppressWarnings("IntLongMath") // A difference of two coordinates fits an int.
    static void compute(@GlobalId int i, int sampled, Galaxy[] survey, Galaxy[] sample, long[] edges, int[] counts) {
        Galaxy own = survey[i];
        int[] near = new int[BANDS];
        for (int j = 0; j < sampled; j++) {
            Galaxy other = sample[j];
            long dx = own.x() - other.x();
            long dy = own.y() - other.y();
            long dz = own.z() - other.z();
            long square = dx * dx + dy * dy + dz * dz;
            int low = 0;
            int high = BANDS;
            while (high - low > 1) {
                int middle = (low + high) / 2;
                if (square >= edges[middle]) low = middle;
                else high = middle;
            }
            near[low]++;
        }
        for (int band = 0; band < BANDS; band++) counts[i * BANDS + band] = near[band];
    }

    private static Problem problem(int n) {
        long[] edges = Inputs.longs(BANDS, band -> (long) Math.pow((double) SIDE * band * 1.5 / BANDS, 2));
        return Problem.of(
                Domain.of(n), SAMPLE, galaxies(1, n), galaxies(4, SAMPLE), edges, Output.written(new int[n * BANDS]));
    }

    private static Galaxy[] galaxies(int seed, int count) {
        return Inputs.filled(
                new Galaxy[count],
                i -> new Galaxy(
                        Inputs.below(seed, i, SIDE), Inputs.below(seed + 1, i, SIDE), Inputs.below(seed + 2, i, SIDE)));
    }
}
