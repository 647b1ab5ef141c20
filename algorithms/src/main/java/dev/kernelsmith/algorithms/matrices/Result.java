package dev.kernelsmith.algorithms.matrices;

import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.GpuBuffer;
import dev.kernelsmith.runtime.Grid;
import java.util.function.Consumer;

/** Where a product goes: {@code buffer = alpha * product + beta * buffer}. */
public record Result<A>(Class<A> type, GpuBuffer<A> buffer, double alpha, double beta, Adder<A> adder) {
    /** Launches the kernel that adds up parts of this type. */
    interface Adder<A> {
        void add(PartsGpu kernels, Grid grid, int count, GpuBuffer<A> parts);
    }

    public static Result<float[]> of(float alpha, float beta, GpuBuffer<float[]> buffer) {
        return new Result<>(
                float[].class,
                buffer,
                alpha,
                beta,
                (kernels, grid, count, parts) -> kernels.floats(grid, count, parts, alpha, beta, buffer));
    }

    public static Result<double[]> of(double alpha, double beta, GpuBuffer<double[]> buffer) {
        return new Result<>(
                double[].class,
                buffer,
                alpha,
                beta,
                (kernels, grid, count, parts) -> kernels.doubles(grid, count, parts, alpha, beta, buffer));
    }

    /** What a kernel writes to. */
    record Target<A>(GpuBuffer<A> buffer, double alpha, double beta) {}

    /** Has a launch write so many parts of the product, one after another. Only a single one goes straight to the buffer. */
    void inParts(Gpu gpu, int count, Consumer<Target<A>> launch) {
        if (count == 1) {
            launch.accept(new Target<>(buffer, alpha, beta));
            return;
        }
        try (GpuBuffer<A> parts = gpu.allocate(type, count * buffer.length())) {
            if (count > 0) launch.accept(new Target<>(parts, 1, 0));
            adder.add(new PartsGpu(gpu), Grid.of(buffer.length()), count, parts);
        }
    }
}
