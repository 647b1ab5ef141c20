package dev.kernelsmith.benchmarks.rows.programs;

import dev.kernelsmith.benchmarks.data.Check;
import dev.kernelsmith.benchmarks.data.Data;
import dev.kernelsmith.benchmarks.model.Row;
import dev.kernelsmith.benchmarks.model.Workload;
import dev.kernelsmith.benchmarks.peers.KernelsmithSession;
import dev.kernelsmith.benchmarks.rows.programs.Transformer.Matrix;
import dev.kernelsmith.intrinsic.Half;
import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.GpuBuffer;
import dev.kernelsmith.runtime.GpuGraph;
import java.util.Arrays;

/**
 * A transformer with random weights decodes one token in each launch of a graph. It reads every weight once for that, so its
 * rate is in bytes of weights, and is compared with a copy's. The size is its width.
 */
final class Decoding implements Workload {
    static final Row BYTES = row("decode-bytes", false, 1 + (double) Float.BYTES / RandomWeights.BLOCK);
    static final Row HALVES = row("decode-halves", true, Short.BYTES);

    /** Plain Java decodes as many tokens as take so many multiplications: a whole sequence at a small size, and two at the largest. */
    private static final long CHECKED_PRODUCTS = 2_100_000_000;

    /** Scores are about 1 in size. */
    private static final double TOLERANCE = 1e-3;

    private final Transformer model;
    private final boolean hasHalves;
    private final float[] usualScales = new float[Matrix.values().length];
    private final int[] tokens = new int[Transformer.CONTEXT];
    private final float[] scores = Data.unwritten(Transformer.CONTEXT);

    private Decoding(int width, boolean hasHalves) {
        this.hasHalves = hasHalves;
        model = new Transformer(width);
        for (Matrix matrix : Matrix.values())
            usualScales[seed(matrix)] = RandomWeights.usualScale(model.columns(matrix));
    }

    private static Row row(String name, boolean hasHalves, double bytesInWeight) {
        Row.Work work = new Row.Work("GB/s", width -> 1e-9 * bytesInWeight * new Transformer(width).weights());
        return Row.of(name, width -> new Decoding(width, hasHalves), new Row.Sizes(2048, 256, 128), work)
                .withPeers()
                .withBatch(32)
                .withBaseline(Copy.ROW);
    }

    @SuppressWarnings("EnumOrdinal") // Any distinct small numbers would do.
    private static int seed(Matrix matrix) {
        return matrix.ordinal();
    }

    @Override
    public Runnable on(KernelsmithSession session) {
        Gpu gpu = session.gpu();
        Decoder decoder = new Decoder(
                gpu,
                model,
                matrix -> hasHalves
                        ? DeviceWeights.OfHalves.random(
                                gpu, seed(matrix), model.weights(matrix), usualScales[seed(matrix)])
                        : DeviceWeights.OfBytes.random(
                                gpu, seed(matrix), model.weights(matrix), usualScales[seed(matrix)]));
        GpuBuffer<int[]> chosen = session.output(tokens);
        GpuBuffer<float[]> chosenScores = session.output(scores);
        GpuGraph token = gpu.capture(() -> decoder.decode(chosen, chosenScores));
        return token::launch;
    }

    /** Plain Java is fed the device's tokens, since rounding may decide between two that score alike. */
    @Override
    public void check(long launches) {
        int decoded = (int) Math.min(launches, Transformer.CONTEXT);
        Check.every("scores", scores.length, at -> Float.isFinite(scores[at]) == (at < decoded));
        PlainDecoder plain = new PlainDecoder(model, this::weight);
        for (int at = 0; at < Math.min(decoded, CHECKED_PRODUCTS / model.weights()); at++) {
            double[] expected = plain.next(at == 0 ? Transformer.FIRST_TOKEN : tokens[at - 1]);
            double best = Arrays.stream(expected).max().orElseThrow();
            if (!(best - expected[tokens[at]] <= TOLERANCE && Math.abs(best - scores[at]) <= TOLERANCE)) {
                throw Check.wrong("token " + at + " is " + tokens[at] + " with the score " + scores[at]
                        + ", but that word scores " + expected[tokens[at]] + ", and the best " + best);
            }
        }
    }

    private float weight(Matrix matrix, int index) {
        int seed = seed(matrix);
        return hasHalves
                ? Half.toFloat(RandomWeights.half(seed, index, usualScales[seed]))
                : RandomWeights.scaledByte(seed, index, usualScales[seed]);
    }
}
