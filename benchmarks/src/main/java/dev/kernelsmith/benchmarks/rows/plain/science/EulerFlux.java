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

/** The net flow of gas into each cell of an unstructured mesh, by Euler's equations with Rusanov's flux. */
final class EulerFlux {
    private static final int FACES = 4;
    private static final float GAMMA = 1.4f;

    private static final String CUDA = """
            const int FACES = 4;
            const float GAMMA = 1.4f;

            struct Vector { float x, y, z; };
            struct Gas { float density; Vector momentum; float energy; };

            __device__ Vector plus(Vector a, Vector b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
            __device__ Vector times(Vector a, float k) { return {a.x * k, a.y * k, a.z * k}; }
            __device__ float dot(Vector a, Vector b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

            __device__ Gas plus(Gas a, Gas b) {
                return {a.density + b.density, plus(a.momentum, b.momentum), a.energy + b.energy};
            }

            __device__ Gas times(Gas a, float k) { return {a.density * k, times(a.momentum, k), a.energy * k}; }

            __device__ float pressure(Gas a) {
                return (GAMMA - 1) * (a.energy - 0.5f * dot(a.momentum, a.momentum) / a.density);
            }

            __device__ float fastestWave(Gas a) {
                return sqrtf(dot(a.momentum, a.momentum)) / a.density + sqrtf(GAMMA * pressure(a) / a.density);
            }

            __device__ Gas flux(Gas a, Vector normal) {
                float speed = dot(a.momentum, normal) / a.density;
                return {a.density * speed, plus(times(a.momentum, speed), times(normal, pressure(a))),
                        (a.energy + pressure(a)) * speed};
            }

            extern "C" __global__ void kernel(
                    const Gas* __restrict__ cells, const int* __restrict__ neighbours,
                    const Vector* __restrict__ normals, Gas* __restrict__ inflow, int count) {
                int i = blockIdx.x * blockDim.x + threadIdx.x;
                if (i >= count) return;
                Gas here = cells[i];
                Gas total = {0, {0, 0, 0}, 0};
                for (int face = 0; face < FACES; face++) {
                    int neighbour = neighbours[i * FACES + face];
                    Vector normal = normals[i * FACES + face];
                    if (neighbour < 0) {
                        total = plus(total, Gas{0, times(normal, -pressure(here)), 0});
                    } else {
                        Gas there = cells[neighbour];
                        float damping = sqrtf(dot(normal, normal)) * fmaxf(fastestWave(here), fastestWave(there));
                        total = plus(total, times(plus(flux(here, normal), flux(there, normal)), -0.5f));
                        total = plus(total, times(plus(there, times(here, -1)), 0.5f * damping));
                    }
                }
                inflow[i] = total;
            }
            """;

    static final Row ROW = KernelPair.row("euler-flux", EulerFlux.class, CUDA, 1_500_000, 90, EulerFlux::problem);

    private EulerFlux() {}

    record Vector(float x, float y, float z) {
        Vector plus(Vector other) {
            return new Vector(x + other.x, y + other.y, z + other.z);
        }

        Vector times(float k) {
            return new Vector(x * k, y * k, z * k);
        }

        float dot(Vector other) {
            return x * other.x + y * other.y + z * other.z;
        }

        float length() {
            return (float) Math.sqrt(dot(this));
        }
    }

    record Gas(float density, Vector momentum, float energy) {
        Gas plus(Gas other) {
            return new Gas(density + other.density, momentum.plus(other.momentum), energy + other.energy);
        }

        Gas times(float k) {
            return new Gas(density * k, momentum.times(k), energy * k);
        }

        float pressure() {
            return (GAMMA - 1) * (energy - 0.5f * momentum.dot(momentum) / density);
        }

        float fastestWave() {
            return momentum.length() / density + (float) Math.sqrt(GAMMA * pressure() / density);
        }

        Gas flux(Vector normal) {
            float speed = momentum.dot(normal) / density;
            return new Gas(
                    density * speed,
                    momentum.times(speed).plus(normal.times(pressure())),
                    (energy + pressure()) * speed);
        }
    }

    @Kernel
    static void flow(@GlobalId int i, Gas[] cells, int[] neighbours, Vector[] normals, Gas[] inflow) {
        Gas here = cells[i];
        Gas total = new Gas(0, new Vector(0, 0, 0), 0);
        for (int face = 0; face < FACES; face++) {
            int neighbour = neighbours[i * FACES + face];
            Vector normal = normals[i * FACES + face];
            if (neighbour < 0) {
                // A wall lets nothing through, and only pushes back.
                total = total.plus(new Gas(0, normal.times(-here.pressure()), 0));
            } else {
                Gas there = cells[neighbour];
                float damping = normal.length() * Math.max(here.fastestWave(), there.fastestWave());
                total = total.plus(here.flux(normal).plus(there.flux(normal)).times(-0.5f));
                total = total.plus(there.plus(here.times(-1)).times(0.5f * damping));
            }
        }
        inflow[i] = total;
    }

    private static Problem problem(int n) {
        Gas[] cells = Inputs.filled(
                new Gas[n],
                i -> new Gas((float) Inputs.between(1, i, 1, 2), vector(2, i), (float) Inputs.between(5, i, 3, 5)));
        Gas unwritten = new Gas(Float.NaN, new Vector(Float.NaN, Float.NaN, Float.NaN), Float.NaN);
        return Problem.of(
                Domain.of(n),
                cells,
                Inputs.ints(n * FACES, face -> neighbour(face, n)),
                Inputs.filled(new Vector[n * FACES], face -> vector(6, face)),
                Output.written(Inputs.filled(new Gas[n], i -> unwritten)));
    }

    /** One face in twenty is a wall. The others lead to a cell with a near number, as in a mesh that was put in order. */
    private static int neighbour(int face, int cells) {
        if (Inputs.below(9, face, 20) == 0) return -1;
        return Math.floorMod(face / FACES + Inputs.below(10, face, 20_000) - 10_000, cells);
    }

    private static Vector vector(int seed, int index) {
        return new Vector(Data.floatAt(seed, index), Data.floatAt(seed + 1, index), Data.floatAt(seed + 2, index));
    }
}
