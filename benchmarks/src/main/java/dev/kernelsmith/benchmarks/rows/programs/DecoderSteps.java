package dev.kernelsmith.benchmarks.rows.programs;

import static dev.kernelsmith.benchmarks.rows.programs.Transformer.CONTEXT;
import static dev.kernelsmith.benchmarks.rows.programs.Transformer.HEADS;
import static dev.kernelsmith.benchmarks.rows.programs.Transformer.KEY_HEADS;

import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.annotation.LocalId;
import dev.kernelsmith.annotation.Shared;
import dev.kernelsmith.annotation.WorkgroupId;
import dev.kernelsmith.intrinsic.Half;
import dev.kernelsmith.intrinsic.Workgroup;

/** The kernels of a transformer that the library lacks. A graph repeats its scalars, so the position is in a buffer. */
final class DecoderSteps {
    static final int GROUP = 256;

    private DecoderSteps() {}

    @Kernel
    static void embedBytes(@GlobalId int i, int[] token, byte[] levels, float[] scales, float[] x) {
        int index = token[0] * x.length + i;
        x[i] = levels[index] * scales[index / RandomWeights.BLOCK];
    }

    @Kernel
    static void embedHalves(@GlobalId int i, int[] token, short[] halves, float[] x) {
        x[i] = Half.toFloat(halves[token[0] * x.length + i]);
    }

    /** Each workgroup finds the mean square for itself, which costs less than a second launch. */
    @Kernel(workgroupSize = GROUP)
    static void normalise(@GlobalId int i, @LocalId int lane, float[] x, float[] gains, float[] out) {
        float squares = 0;
        for (int j = lane; j < x.length; j += GROUP) squares += x[j] * x[j];
        float factor = 1 / (float) Math.sqrt(Workgroup.sum(squares) / x.length + Transformer.EPSILON);
        out[i] = x[i] * factor * gains[i];
    }

    /** Turns a pair of each of the queries and keys by the position, and keeps the keys and values. Keys lie along the positions. */
    @Kernel
    static void remember(
            @GlobalId int pair,
            int headSize,
            int[] position,
            float[] queries,
            float[] newKeys,
            float[] newValues,
            float[] keys,
            float[] values) {
        int i = 2 * pair;
        int at = position[0];
        float angle = at * (float) Math.pow(Transformer.LONGEST_WAVE, -(float) (i % headSize) / headSize);
        float cos = (float) Math.cos(angle);
        float sin = (float) Math.sin(angle);
        float first = queries[i];
        float second = queries[i + 1];
        queries[i] = first * cos - second * sin;
        queries[i + 1] = first * sin + second * cos;
        if (i < newKeys.length) {
            keys[i * CONTEXT + at] = newKeys[i] * cos - newKeys[i + 1] * sin;
            keys[(i + 1) * CONTEXT + at] = newKeys[i] * sin + newKeys[i + 1] * cos;
            values[at * newValues.length + i] = newValues[i];
            values[at * newValues.length + i + 1] = newValues[i + 1];
        }
    }

    /** A workgroup takes one head. Each invocation scores one position, and then sums a share of the positions for one element. */
    @Kernel(workgroupSize = CONTEXT)
    static void attend(
            @LocalId int lane,
            @WorkgroupId int head,
            @Shared(CONTEXT) float[] weights,
            @Shared(CONTEXT) float[] shares,
            int headSize,
            int[] position,
            float[] queries,
            float[] keys,
            float[] values,
            float[] out) {
        int last = position[0];
        int firstKey = head / (HEADS / KEY_HEADS) * headSize;
        float score = 0;
        for (int d = 0; d < headSize; d++)
            score += queries[head * headSize + d] * keys[(firstKey + d) * CONTEXT + lane];
        score = lane <= last ? score / (float) Math.sqrt((float) headSize) : Float.NEGATIVE_INFINITY;
        float weight = (float) Math.exp(score - Workgroup.max(score));
        weights[lane] = weight;
        float total = Workgroup.sum(weight);

        int sharers = CONTEXT / headSize;
        int element = firstKey + lane % headSize;
        float share = 0;
        for (int at = lane / headSize; at <= last; at += sharers)
            share += weights[at] * values[at * KEY_HEADS * headSize + element];
        shares[lane] = share;
        Workgroup.barrier();
        if (lane < headSize) {
            float sum = 0;
            for (int other = 0; other < sharers; other++) sum += shares[other * headSize + lane];
            out[head * headSize + lane] = sum / total;
        }
    }

    @Kernel
    static void gate(@GlobalId int i, float[] gates, float[] hidden) {
        hidden[i] *= gates[i] / (1 + (float) Math.exp(-gates[i]));
    }

    /** Notes the chosen token with its score, and moves on to the next position or sequence. */
    @Kernel
    static void advance(float[] scores, int[] token, int[] position, int[] chosen, float[] chosenScores) {
        int at = position[0];
        chosen[at] = token[0];
        chosenScores[at] = scores[token[0]];
        position[0] = (at + 1) % CONTEXT;
        if (at + 1 == CONTEXT) token[0] = Transformer.FIRST_TOKEN;
    }
}
