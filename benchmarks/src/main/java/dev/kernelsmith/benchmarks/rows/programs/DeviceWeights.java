package dev.kernelsmith.benchmarks.rows.programs;

import dev.kernelsmith.algorithms.Matrices;
import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.GpuBuffer;
import dev.kernelsmith.runtime.Grid;

/** One kind of a transformer's weights on the device, for all layers. A layer's matrix is a slice. */
interface DeviceWeights {
    /** Queues {@code y = matrix * x + beta * y}. */
    void multiply(int layer, GpuBuffer<float[]> x, float beta, GpuBuffer<float[]> y);

    /** Queues a copy of the row that the buffer's one element names. */
    void embed(GpuBuffer<int[]> token, GpuBuffer<float[]> x);

    /** Block-scaled bytes. */
    record OfBytes(Gpu gpu, GpuBuffer<byte[]> levels, GpuBuffer<float[]> scales) implements DeviceWeights {
        static DeviceWeights random(Gpu gpu, int seed, int count, float usual) {
            OfBytes weights = new OfBytes(
                    gpu, gpu.allocate(byte[].class, count), gpu.allocate(float[].class, count / RandomWeights.BLOCK));
            RandomWeightsGpu kernels = new RandomWeightsGpu(gpu);
            kernels.levels(Grid.of(count), seed, weights.levels);
            kernels.scales(Grid.of(weights.scales.length()), seed, usual, weights.scales);
            return weights;
        }

        @Override
        public void multiply(int layer, GpuBuffer<float[]> x, float beta, GpuBuffer<float[]> y) {
            int size = y.length() * x.length();
            int blocks = size / RandomWeights.BLOCK;
            new Matrices(gpu)
                    .gemvBytes(
                            y.length(),
                            x.length(),
                            1,
                            levels.slice(layer * size, size),
                            scales.slice(layer * blocks, blocks),
                            x,
                            beta,
                            y);
        }

        @Override
        public void embed(GpuBuffer<int[]> token, GpuBuffer<float[]> x) {
            new DecoderStepsGpu(gpu).embedBytes(Grid.of(x.length()), token, levels, scales, x);
        }
    }

    /** Halves. */
    record OfHalves(Gpu gpu, GpuBuffer<short[]> halves) implements DeviceWeights {
        static DeviceWeights random(Gpu gpu, int seed, int count, float usual) {
            GpuBuffer<short[]> halves = gpu.allocate(short[].class, count);
            new RandomWeightsGpu(gpu).halves(Grid.of(count), seed, usual, halves);
            return new OfHalves(gpu, halves);
        }

        @Override
        public void multiply(int layer, GpuBuffer<float[]> x, float beta, GpuBuffer<float[]> y) {
            int size = y.length() * x.length();
            new Matrices(gpu).gemvHalves(y.length(), x.length(), 1, halves.slice(layer * size, size), x, beta, y);
        }

        @Override
        public void embed(GpuBuffer<int[]> token, GpuBuffer<float[]> x) {
            new DecoderStepsGpu(gpu).embedHalves(Grid.of(x.length()), token, halves, x);
        }
    }
}
