package dev.kernelsmith.benchmarks.rows.plain.signals;

import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.benchmarks.data.Inputs;
import dev.kernelsmith.benchmarks.model.Row;
import dev.kernelsmith.benchmarks.paired.Domain;
import dev.kernelsmith.benchmarks.paired.KernelPair;
import dev.kernelsmith.benchmarks.paired.Output;
import dev.kernelsmith.benchmarks.paired.Problem;

/** Adds an echo to sound in 16-bit samples, and clips the result. */
final class Echo {
    private static final String CUDA = """
            extern "C" __global__ void kernel(
                    int delay, int percent, const short* __restrict__ dry, short* __restrict__ wet, int samples) {
                int i = blockIdx.x * blockDim.x + threadIdx.x;
                if (i >= samples) return;
                int sample = dry[i];
                if (i >= delay) sample += dry[i - delay] * percent / 100;
                wet[i] = max(-32768, min(32767, sample));
            }
            """;

    static final Row ROW = KernelPair.row("echo", Echo.class, CUDA, 48_000_000, 1001, Echo::problem);

    private Echo() {}

    @Kernel
    static void echo(@GlobalId int i, int delay, int percent, short[] dry, short[] wet) {
        int sample = dry[i];
        if (i >= delay) sample += dry[i - delay] * percent / 100;
        wet[i] = (short) Math.max(Short.MIN_VALUE, Math.min(Short.MAX_VALUE, sample));
    }

    private static Problem problem(int n) {
        return Problem.of(Domain.of(n), 441, 60, Inputs.shorts(1, n), Output.written(new short[n]));
    }
}
