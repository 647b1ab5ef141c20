package dev.kernelsmith.examples.kmeans;

import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.Random;

/** A file to cluster for those who bring none: made-up parcels of five kinds. */
public final class SampleData {
    private static final int ROWS = 3000;
    private static final double[][] KINDS = {{24, 4}, {36, 14}, {58, 7}, {72, 19}, {92, 9}};

    private SampleData() {}

    public static byte[] csv() {
        Random random = new Random(1);
        StringBuilder text = new StringBuilder("parcel,length (cm),weight (kg)\n");
        for (int row = 1; row <= ROWS; row++) {
            double[] kind = KINDS[random.nextInt(KINDS.length)];
            double shared = random.nextGaussian();
            double length = kind[0] + 5.5 * shared;
            double weight = kind[1] * (1 + 0.07 * shared) + 1.1 * random.nextGaussian();
            text.append(String.format(Locale.ROOT, "P%04d,%.1f,%.2f\n", row, length, Math.abs(weight)));
        }
        return text.toString().getBytes(StandardCharsets.UTF_8);
    }
}
