package dev.kernelsmith.benchmarks.rows.plain.science;

import dev.kernelsmith.annotation.Axis;
import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.benchmarks.data.Inputs;
import dev.kernelsmith.benchmarks.model.Row;
import dev.kernelsmith.benchmarks.paired.Domain;
import dev.kernelsmith.benchmarks.paired.KernelPair;
import dev.kernelsmith.benchmarks.paired.Output;
import dev.kernelsmith.benchmarks.paired.Problem;

/** The temperature in the layers of a chip: a stencil in three dimensions whose neighbours stop at the faces. */
final class Hotspot {
    private static final String CUDA = """
            struct Conduction { float sideways, vertical, heating; };

            extern "C" __global__ void kernel(
                    int side, int layers, Conduction k, const float* __restrict__ power, const float* __restrict__ in,
                    float* __restrict__ out) {
                int x = blockIdx.x * blockDim.x + threadIdx.x;
                int y = blockIdx.y * blockDim.y + threadIdx.y;
                int z = blockIdx.z * blockDim.z + threadIdx.z;
                if (x >= side || y >= side || z >= layers) return;
                int at = (z * side + y) * side + x;
                float here = in[at];
                float west = in[x == 0 ? at : at - 1];
                float east = in[x == side - 1 ? at : at + 1];
                float north = in[y == 0 ? at : at - side];
                float south = in[y == side - 1 ? at : at + side];
                float below = in[z == 0 ? at : at - side * side];
                float above = in[z == layers - 1 ? at : at + side * side];
                out[at] = here + k.sideways * (west + east + north + south - 4 * here)
                        + k.vertical * (below + above - 2 * here) + k.heating * power[at];
            }
            """;

    static final Row ROW = KernelPair.row("hotspot-3d", Hotspot.class, CUDA, 640, 20, Hotspot::problem);

    private Hotspot() {}

    record Conduction(float sideways, float vertical, float heating) {}

    @Kernel
    static void step(
            @GlobalId int x,
            @GlobalId(Axis.Y) int y,
            @GlobalId(Axis.Z) int z,
            int side,
            int layers,
            Conduction k,
            float[] power,
            float[] in,
            float[] out) {
        int at = (z * side + y) * side + x;
        float here = in[at];
        float west = in[x == 0 ? at : at - 1];
        float east = in[x == side - 1 ? at : at + 1];
        float north = in[y == 0 ? at : at - side];
        float south = in[y == side - 1 ? at : at + side];
        float below = in[z == 0 ? at : at - side * side];
        float above = in[z == layers - 1 ? at : at + side * side];
        out[at] = here
                + k.sideways() * (west + east + north + south - 4 * here)
                + k.vertical() * (below + above - 2 * here)
                + k.heating() * power[at];
    }

    private static Problem problem(int n) {
        int layers = n / 10 + 1;
        int cells = n * n * layers;
        return Problem.of(
                Domain.of(n, n, layers),
                n,
                layers,
                new Conduction(0.1f, 0.05f, 2),
                Inputs.floats(1, cells, 0, 1),
                Inputs.floats(2, cells, 20, 90),
                Output.written(new float[cells]));
    }
}
