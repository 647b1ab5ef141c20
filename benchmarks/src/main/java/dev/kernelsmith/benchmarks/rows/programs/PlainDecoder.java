package dev.kernelsmith.benchmarks.rows.programs;

import dev.kernelsmith.benchmarks.rows.programs.Transformer.Matrix;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** The same transformer in plain Java and doubles, for the check. */
final class PlainDecoder {
    private final Transformer model;
    private final Weights weights;

    /** For each layer and each position so far: its queries, keys and values, in one row. */
    private final List<List<double[]>> seen = new ArrayList<>();

    /** The value of each weight. */
    interface Weights {
        float at(Matrix matrix, int index);
    }

    PlainDecoder(Transformer model, Weights weights) {
        this.model = model;
        this.weights = weights;
        for (int layer = 0; layer < model.layers(); layer++) seen.add(new ArrayList<>());
    }

    /** {@return each word's score as the one after this token and the earlier ones} */
    double[] next(int token) {
        double[] x = new double[model.width()];
        Arrays.setAll(x, i -> weights.at(Matrix.WORDS, token * x.length + i));
        for (int layer = 0; layer < model.layers(); layer++) {
            List<double[]> positions = seen.get(layer);
            positions.add(turned(times(Matrix.ATTENTION, layer, normalised(x, 2 * layer)), positions.size()));
            add(x, times(Matrix.MIXING, layer, attended(positions)));
            double[] expanded = times(Matrix.EXPANSION, layer, normalised(x, 2 * layer + 1));
            double[] hidden = new double[model.hidden()];
            Arrays.setAll(hidden, i -> expanded[hidden.length + i] * expanded[i] / (1 + Math.exp(-expanded[i])));
            add(x, times(Matrix.CONTRACTION, layer, hidden));
        }
        return times(Matrix.WORDS, 0, normalised(x, 2 * model.layers()));
    }

    private double[] times(Matrix matrix, int layer, double[] x) {
        int rows = model.rows(matrix);
        return IntStream.range(layer * rows, (layer + 1) * rows)
                .parallel()
                .mapToDouble(row -> {
                    double sum = 0;
                    for (int i = 0; i < x.length; i++) sum += weights.at(matrix, row * x.length + i) * x[i];
                    return sum;
                })
                .toArray();
    }

    private static double[] normalised(double[] x, int number) {
        double meanSquare = Arrays.stream(x).map(value -> value * value).sum() / x.length;
        return IntStream.range(0, x.length)
                .mapToDouble(i ->
                        x[i] / Math.sqrt(meanSquare + Transformer.EPSILON) * RandomWeights.gain(number * x.length + i))
                .toArray();
    }

    private double[] turned(double[] projected, int position) {
        double[] result = projected.clone();
        for (int i = 0; i < model.width() + model.keyWidth(); i += 2) {
            double angle =
                    position / Math.pow(Transformer.LONGEST_WAVE, (double) (i % model.headSize()) / model.headSize());
            result[i] = projected[i] * Math.cos(angle) - projected[i + 1] * Math.sin(angle);
            result[i + 1] = projected[i] * Math.sin(angle) + projected[i + 1] * Math.cos(angle);
        }
        return result;
    }

    private double[] attended(List<double[]> positions) {
        int size = model.headSize();
        double[] queries = positions.get(positions.size() - 1);
        double[] out = new double[model.width()];
        for (int head = 0; head < Transformer.HEADS; head++) {
            int key = model.width() + head * Transformer.KEY_HEADS / Transformer.HEADS * size;
            double total = 0;
            for (double[] earlier : positions) {
                double score = 0;
                for (int d = 0; d < size; d++) score += queries[head * size + d] * earlier[key + d];
                double weight = Math.exp(score / Math.sqrt(size));
                total += weight;
                for (int d = 0; d < size; d++) out[head * size + d] += weight * earlier[key + model.keyWidth() + d];
            }
            for (int d = 0; d < size; d++) out[head * size + d] /= total;
        }
        return out;
    }

    private static void add(double[] x, double[] change) {
        for (int i = 0; i < x.length; i++) x[i] += change[i];
    }
}
