package dev.kernelsmith.benchmarks.rows.plain.science;

import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.benchmarks.data.Data;
import dev.kernelsmith.benchmarks.data.Inputs;
import dev.kernelsmith.benchmarks.model.Row;
import dev.kernelsmith.benchmarks.paired.Domain;
import dev.kernelsmith.benchmarks.paired.KernelPair;
import dev.kernelsmith.benchmarks.paired.Output;
import dev.kernelsmith.benchmarks.paired.Problem;

/** The distance from each point to the nearest of some spheres: a loop over nested records. */
final class Clearance {
    private static final String CUDA = """
            struct Point { float x, y, z; };
            struct Sphere { Point centre; float radius; };

            __device__ float distance(Point a, Point b) {
                float dx = a.x - b.x;
                float dy = a.y - b.y;
                float dz = a.z - b.z;
                return sqrtf(dx * dx + dy * dy + dz * dz);
            }

            extern "C" __global__ void kernel(
                    int sphereCount, const Sphere* __restrict__ spheres, const Point* __restrict__ points,
                    float* __restrict__ clearance, int count) {
                int i = blockIdx.x * blockDim.x + threadIdx.x;
                if (i >= count) return;
                Point point = points[i];
                float least = INFINITY;
                for (int s = 0; s < sphereCount; s++) {
                    least = fminf(least, distance(point, spheres[s].centre) - spheres[s].radius);
                }
                clearance[i] = least;
            }
            """;

    static final Row ROW = KernelPair.row("clearance", Clearance.class, CUDA, 1 << 19, 70, Clearance::problem);

    private Clearance() {}

    record Point(float x, float y, float z) {
        float distanceTo(Point other) {
            float dx = x - other.x;
            float dy = y - other.y;
            float dz = z - other.z;
            return (float) Math.sqrt(dx * dx + dy * dy + dz * dz);
        }
    }

    record Sphere(Point centre, float radius) {}

    @Kernel
    static void measure(@GlobalId int i, int sphereCount, Sphere[] spheres, Point[] points, float[] clearance) {
        Point point = points[i];
        float least = Float.POSITIVE_INFINITY;
        for (int s = 0; s < sphereCount; s++) {
            least = Math.min(least, point.distanceTo(spheres[s].centre()) - spheres[s].radius());
        }
        clearance[i] = least;
    }

    private static Problem problem(int n) {
        Sphere[] spheres = Inputs.filled(
                new Sphere[Math.min(n / 4 + 1, 1000)],
                s -> new Sphere(point(1, s), (float) Inputs.between(4, s, 0.01, 0.05)));
        return Problem.of(
                Domain.of(n),
                spheres.length,
                spheres,
                Inputs.filled(new Point[n], i -> point(5, i)),
                Output.written(new float[n]));
    }

    private static Point point(int seed, int index) {
        return new Point(Data.floatAt(seed, index), Data.floatAt(seed + 1, index), Data.floatAt(seed + 2, index));
    }
}
