package dev.kernelsmith.benchmarks.rows.heldout;

import dev.kernelsmith.annotation.Axis;
import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.benchmarks.data.Inputs;
import dev.kernelsmith.benchmarks.model.Row;
import dev.kernelsmith.benchmarks.paired.Domain;
import dev.kernelsmith.benchmarks.paired.KernelPair;
import dev.kernelsmith.benchmarks.paired.Output;
import dev.kernelsmith.benchmarks.paired.Problem;

/** The electric potential on a lattice, from the atoms within a cutoff of each point. */
final class HeldOut2 {

    private static final String CUDA = """
            struct Atom { float x, y, z, charge; };

            extern "C" __global__ void kernel(
                    float spacing, float cutoff, int count, const Atom* __restrict__ atoms,
                    float* __restrict__ potential, int width, int height, int depth) {
                int x = blockIdx.x * blockDim.x + threadIdx.x;
                int y = blockIdx.y * blockDim.y + threadIdx.y;
                int z = blockIdx.z * blockDim.z + threadIdx.z;
                if (x >= width || y >= height || z >= depth) return;
                float sum = 0;
                for (int i = 0; i < count; i++) {
                    Atom atom = atoms[i];
                    float dx = atom.x - x * spacing;
                    float dy = atom.y - y * spacing;
                    float dz = atom.z - z * spacing;
                    float squared = dx * dx + dy * dy + dz * dz;
                    if (squared < cutoff * cutoff) {
                        float fade = 1 - squared / (cutoff * cutoff);
                        sum += atom.charge / sqrtf(squared) * fade * fade;
                    }
                }
                potential[(z * height + y) * width + x] = sum;
            }
            """;

    static final Row ROW = KernelPair.row("held-out-2", HeldOut2.class, CUDA, 100, 9, HeldOut2::problem);

    private HeldOut2() {}

    record Atom(float x, float y, float z, float charge) {}

    @Kernel
    static void compute(
            @GlobalId int x,
            @GlobalId(Axis.Y) int y,
            @GlobalId(Axis.Z) int z,
            float spacing,
            float cutoff,
            int count,
            Atom[] atoms,
            float[][][] potential) {
        float sum = 0;
        for (int i = 0; i < count; i++) {
            Atom atom = atoms[i];
            float dx = atom.x() - x * spacing;
            float dy = atom.y() - y * spacing;
            float dz = atom.z() - z * spacing;
            float squared = dx * dx + dy * dy + dz * dz;
            if (squared < cutoff * cutoff) {
                float fade = 1 - squared / (cutoff * cutoff);
                sum += atom.charge() / (float) Math.sqrt(squared) * fade * fade;
            }
        }
        potential[z][y][x] = sum;
    }

    private static Problem problem(int n) {
        int height = n - n / 8;
        int depth = n - n / 4;
        float spacing = 0.5f;
        Atom[] atoms = Inputs.filled(
                new Atom[12 * n],
                i -> new Atom(
                        (float) Inputs.between(1, i, 0, n * spacing),
                        (float) Inputs.between(2, i, 0, height * spacing),
                        (float) Inputs.between(3, i, 0, depth * spacing),
                        (float) Inputs.between(4, i, -1, 1)));
        float cutoff = Math.min(12, n * spacing / 2);
        return Problem.of(
                Domain.of(n, height, depth),
                spacing,
                cutoff,
                atoms.length,
                atoms,
                Output.written(new float[depth][height][n]));
    }
}
