package dev.kernelsmith.examples.pipeline;

import dev.kernelsmith.examples.image.Pictures;
import java.awt.image.BufferedImage;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A picture as one array for each channel, of samples from 0 to 1. It has one colour or three, and may have alpha. */
record Channels(Filters.Extent size, List<float[]> colours, Optional<float[]> alpha) {
    /** Takes the stored samples. {@code getRGB} would drop bits and brighten greys. */
    static Channels of(BufferedImage picture) {
        int width = picture.getWidth();
        int height = picture.getHeight();
        int maximum = Pictures.maximum(picture);
        List<float[]> bands = new ArrayList<>();
        for (int band = 0; band < picture.getRaster().getNumBands(); band++) {
            float[] samples = picture.getRaster().getSamples(0, 0, width, height, band, new float[width * height]);
            for (int i = 0; i < samples.length; i++) samples[i] /= maximum;
            bands.add(samples);
        }
        int colours = picture.getColorModel().getNumColorComponents();
        return new Channels(
                new Filters.Extent(width, height),
                bands.subList(0, colours),
                bands.stream().skip(colours).findFirst());
    }

    List<float[]> all() {
        return Stream.concat(colours.stream(), alpha.stream()).toList();
    }

    BufferedImage toPicture(boolean deep) {
        BufferedImage picture =
                Pictures.blank(size.width(), size.height(), colours.size() == 1, alpha.isPresent(), deep);
        int maximum = Pictures.maximum(picture);
        int[] rounded = new int[size.width() * size.height()];
        int band = 0;
        for (float[] samples : all()) {
            Arrays.setAll(rounded, i -> Math.min(maximum, Math.round(samples[i] * maximum)));
            picture.getRaster().setSamples(0, 0, size.width(), size.height(), band++, rounded);
        }
        return picture;
    }
}
