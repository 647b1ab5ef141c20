package dev.kernelsmith.benchmarks.rows.programs;

import dev.kernelsmith.algorithms.Floats;
import dev.kernelsmith.benchmarks.rows.programs.Transformer.Matrix;
import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.GpuBuffer;
import dev.kernelsmith.runtime.Grid;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;

/** A transformer on the device. All its state is there too, so a token needs no wait. */
final class Decoder {
    private final Gpu gpu;
    private final Transformer model;
    private final DecoderStepsGpu steps;
    private final Map<Matrix, DeviceWeights> weights = new EnumMap<>(Matrix.class);
    private final GpuBuffer<float[]> gains;
    private final GpuBuffer<int[]> token;
    private final GpuBuffer<int[]> position;
    private final GpuBuffer<float[]> keys;
    private final GpuBuffer<float[]> values;
    private final GpuBuffer<float[]> x;
    private final GpuBuffer<float[]> input;
    private final GpuBuffer<float[]> projected;
    private final GpuBuffer<float[]> expanded;
    private final GpuBuffer<float[]> scores;

    Decoder(Gpu gpu, Transformer model, Function<Matrix, DeviceWeights> weightsOf) {
        this.gpu = gpu;
        this.model = model;
        steps = new DecoderStepsGpu(gpu);
        for (Matrix matrix : Matrix.values()) weights.put(matrix, weightsOf.apply(matrix));
        float[] allGains = new float[(2 * model.layers() + 1) * model.width()];
        for (int i = 0; i < allGains.length; i++) allGains[i] = RandomWeights.gain(i);
        gains = gpu.upload(allGains);
        token = gpu.upload(new int[] {Transformer.FIRST_TOKEN});
        position = gpu.allocate(int[].class, 1);
        keys = gpu.allocate(float[].class, model.layers() * cacheLength());
        values = gpu.allocate(float[].class, keys.length());
        x = gpu.allocate(float[].class, model.width());
        input = gpu.allocate(float[].class, model.width());
        projected = gpu.allocate(float[].class, model.rows(Matrix.ATTENTION));
        expanded = gpu.allocate(float[].class, model.rows(Matrix.EXPANSION));
        scores = gpu.allocate(float[].class, model.words());
    }

    /** Queues the choice of the likeliest next token, which goes with its score to its position in the two buffers. */
    void decode(GpuBuffer<int[]> chosen, GpuBuffer<float[]> chosenScores) {
        weights(Matrix.WORDS).embed(token, x);
        for (int layer = 0; layer < model.layers(); layer++) {
            attend(layer);
            feedForward(layer);
        }
        normalise(2 * model.layers());
        weights(Matrix.WORDS).multiply(0, input, 0, scores);
        new Floats(gpu).argMax(scores, token);
        steps.advance(Grid.of(1), scores, token, position, chosen, chosenScores);
    }

    private void attend(int layer) {
        int width = model.width();
        int keyWidth = model.keyWidth();
        GpuBuffer<float[]> queries = projected.slice(0, width);
        GpuBuffer<float[]> newKeys = projected.slice(width, keyWidth);
        GpuBuffer<float[]> newValues = projected.slice(width + keyWidth, keyWidth);
        GpuBuffer<float[]> ownKeys = keys.slice(layer * cacheLength(), cacheLength());
        GpuBuffer<float[]> ownValues = values.slice(layer * cacheLength(), cacheLength());
        normalise(2 * layer);
        weights(Matrix.ATTENTION).multiply(layer, input, 0, projected);
        steps.remember(Grid.of(width / 2), model.headSize(), position, queries, newKeys, newValues, ownKeys, ownValues);
        steps.attend(
                Grid.workgroups(Transformer.HEADS), model.headSize(), position, queries, ownKeys, ownValues, input);
        weights(Matrix.MIXING).multiply(layer, input, 1, x);
    }

    private void feedForward(int layer) {
        GpuBuffer<float[]> hidden = expanded.slice(model.hidden(), model.hidden());
        normalise(2 * layer + 1);
        weights(Matrix.EXPANSION).multiply(layer, input, 0, expanded);
        steps.gate(Grid.of(model.hidden()), expanded.slice(0, model.hidden()), hidden);
        weights(Matrix.CONTRACTION).multiply(layer, hidden, 1, x);
    }

    private void normalise(int number) {
        steps.normalise(Grid.of(model.width()), x, gains.slice(number * model.width(), model.width()), input);
    }

    private DeviceWeights weights(Matrix matrix) {
        return Objects.requireNonNull(weights.get(matrix));
    }

    private int cacheLength() {
        return Transformer.CONTEXT * model.keyWidth();
    }
}
