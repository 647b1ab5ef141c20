package dev.kernelsmith.examples.pipeline;

import java.util.Arrays;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/** The steps without a device: the kernels called as the methods they are, and loops in place of the library. */
final class PlainJava {
    private PlainJava() {}

    /** May change the picture's arrays. */
    static Channels apply(Step step, double sigma, Channels picture) {
        return switch (step) {
            case BLUR -> blur(picture, Filters.bell(sigma));
            case SOBEL -> sobel(picture);
            case EQUALISE -> equalise(picture);
        };
    }

    private static Channels blur(Channels picture, float[] weights) {
        Filters.Extent size = picture.size();
        float[] half = new float[size.width() * size.height()];
        withAlpha(picture, (alpha, colour) -> each(size, i -> Filters.multiply(i, alpha, colour)));
        for (float[] channel : picture.all()) {
            each(size, i -> Filters.blur(i % size.width(), i / size.width(), size, true, weights, channel, half));
            each(size, i -> Filters.blur(i % size.width(), i / size.width(), size, false, weights, half, channel));
        }
        withAlpha(picture, (alpha, colour) -> each(size, i -> Filters.divide(i, alpha, colour)));
        return picture;
    }

    private static Channels sobel(Channels picture) {
        Filters.Extent size = picture.size();
        withAlpha(picture, (alpha, colour) -> each(size, i -> Filters.multiply(i, alpha, colour)));
        for (float[] channel : picture.all()) {
            float[] before = channel.clone();
            each(size, i -> Filters.sobel(i % size.width(), i / size.width(), size, before, channel));
        }
        withAlpha(picture, (outline, colour) -> each(size, i -> Filters.raiseTo(i, outline, colour)));
        return new Channels(size, picture.colours(), Optional.empty());
    }

    private static Channels equalise(Channels picture) {
        Filters.Extent size = picture.size();
        float[] brightness = new float[size.width() * size.height()];
        for (float[] colour : picture.colours()) each(size, i -> Filters.raiseTo(i, colour, brightness));
        float[] brightest = {0};
        for (float value : brightness) brightest[0] = Math.max(brightest[0], value);
        int[] levels = new int[brightness.length];
        each(size, i -> Filters.level(i, brightness, brightest, levels));
        picture.alpha().ifPresent(alpha -> each(size, i -> Filters.hide(i, alpha, levels)));
        int[] darkest = {Arrays.stream(levels).min().orElseThrow()};
        int[] counts = new int[Filters.HIDDEN + 1];
        for (int level : levels) counts[level]++;
        Arrays.parallelPrefix(counts, Integer::sum);
        for (float[] colour : picture.colours()) {
            each(size, i -> Filters.equalise(i, levels, darkest, counts, brightness, colour));
        }
        return picture;
    }

    private static void withAlpha(Channels picture, BiConsumer<float[], float[]> action) {
        picture.alpha().ifPresent(alpha -> picture.colours().forEach(colour -> action.accept(alpha, colour)));
    }

    private static void each(Filters.Extent size, IntConsumer pixel) {
        IntStream.range(0, size.width() * size.height()).parallel().forEach(pixel);
    }
}
