package dev.kernelsmith.benchmarks.rows.plain.science;

import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.benchmarks.data.Inputs;
import dev.kernelsmith.benchmarks.model.Row;
import dev.kernelsmith.benchmarks.paired.Domain;
import dev.kernelsmith.benchmarks.paired.KernelPair;
import dev.kernelsmith.benchmarks.paired.Output;
import dev.kernelsmith.benchmarks.paired.Problem;
import java.util.function.IntUnaryOperator;

/** The force on each atom from those in its list of neighbours: gathers from three arrays. */
final class LennardJones {
    private static final String CUDA = """
            extern "C" __global__ void kernel(
                    int perAtom, float cutoff, const int* __restrict__ neighbours, const float* __restrict__ x,
                    const float* __restrict__ y, const float* __restrict__ z, float* __restrict__ force, int atoms) {
                int i = blockIdx.x * blockDim.x + threadIdx.x;
                if (i >= atoms) return;
                float fx = 0;
                float fy = 0;
                float fz = 0;
                for (int k = 0; k < perAtom; k++) {
                    int j = neighbours[i * perAtom + k];
                    float dx = x[i] - x[j];
                    float dy = y[i] - y[j];
                    float dz = z[i] - z[j];
                    float squared = dx * dx + dy * dy + dz * dz;
                    if (squared < cutoff * cutoff) {
                        float inverse = 1 / squared;
                        float sixth = inverse * inverse * inverse;
                        float strength = 24 * inverse * sixth * (2 * sixth - 1);
                        fx += strength * dx;
                        fy += strength * dy;
                        fz += strength * dz;
                    }
                }
                force[3 * i] = fx;
                force[3 * i + 1] = fy;
                force[3 * i + 2] = fz;
            }
            """;

    static final Row ROW =
            KernelPair.row("lennard-jones", LennardJones.class, CUDA, 500_000, 100, LennardJones::problem);

    private LennardJones() {}

    @Kernel
    static void forces(
            @GlobalId int i,
            int perAtom,
            float cutoff,
            int[] neighbours,
            float[] x,
            float[] y,
            float[] z,
            float[] force) {
        float fx = 0;
        float fy = 0;
        float fz = 0;
        for (int k = 0; k < perAtom; k++) {
            int j = neighbours[i * perAtom + k];
            float dx = x[i] - x[j];
            float dy = y[i] - y[j];
            float dz = z[i] - z[j];
            float squared = dx * dx + dy * dy + dz * dz;
            if (squared < cutoff * cutoff) {
                float inverse = 1 / squared;
                float sixth = inverse * inverse * inverse;
                float strength = 24 * inverse * sixth * (2 * sixth - 1);
                fx += strength * dx;
                fy += strength * dy;
                fz += strength * dz;
            }
        }
        force[3 * i] = fx;
        force[3 * i + 1] = fy;
        force[3 * i + 2] = fz;
    }

    private static Problem problem(int n) {
        int perAtom = 50;
        int side = (int) Math.ceil(Math.cbrt(n));
        int[] neighbours = Inputs.ints(n * perAtom, entry -> {
            int offset = (Inputs.below(1, entry, 5) - 2)
                    + side * (Inputs.below(2, entry, 5) - 2)
                    + side * side * (Inputs.below(3, entry, 5) - 2);
            return Math.floorMod(entry / perAtom + (offset % n == 0 ? 1 : offset), n);
        });
        return Problem.of(
                Domain.of(n),
                perAtom,
                3f,
                neighbours,
                lattice(4, n, i -> i % side),
                lattice(5, n, i -> i / side % side),
                lattice(6, n, i -> i / side / side),
                Output.written(new float[3 * n]));
    }

    /** Atoms near the points of a lattice. They lie on 64ths, so that every device finds the same ones within the cutoff. */
    private static float[] lattice(int seed, int n, IntUnaryOperator coordinate) {
        float[] values = new float[n];
        for (int i = 0; i < n; i++) values[i] = (72 * coordinate.applyAsInt(i) + Inputs.below(seed, i, 12)) / 64f;
        return values;
    }
}
