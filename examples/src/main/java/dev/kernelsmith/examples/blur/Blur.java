package dev.kernelsmith.examples.blur;

import dev.kernelsmith.examples.image.PictureReader;
import dev.kernelsmith.examples.image.PictureWriter;
import dev.kernelsmith.examples.image.Pictures;
import dev.kernelsmith.runtime.Gpu;
import java.awt.image.BufferedImage;
import java.awt.image.Raster;
import java.awt.image.WritableRaster;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.Arrays;

/** Blurs a picture file, channel by channel. The result keeps the picture's alpha, greyness and bit depth. */
public final class Blur {
    /** A larger picture goes in strips, because WebGPU promises buffers of only 128 MiB. */
    private static final int STRIP_PIXELS = 1 << 24;

    private Blur() {}

    public static void run(Gpu gpu, Path input, Path output, PrintStream out) {
        PictureWriter writer = new PictureWriter(output);
        BufferedImage picture = PictureReader.read(input);
        writer.requireOtherThan(input);
        writer.requireRoomFor(picture);
        writer.write(blur(gpu, picture, STRIP_PIXELS));

        int width = picture.getWidth();
        int height = picture.getHeight();
        int side = Gaussian.GROUP_SIDE;
        out.printf("%s: %dx%d, %s%n", input, width, height, Pictures.describe(picture));
        out.printf(
                "With %dx%d workgroups that is %dx%d groups.%n",
                side, side, (width + side - 1) / side, (height + side - 1) / side);
        out.println("Checked against plain Java. Wrote " + output);
    }

    static BufferedImage blur(Gpu gpu, BufferedImage picture, int stripPixels) {
        int width = picture.getWidth();
        int height = picture.getHeight();
        BufferedImage result = Pictures.blankLike(picture, width, height);
        int stripRows = Math.max(1, stripPixels / width);
        for (int first = 0; first < height; first += stripRows) {
            int end = Math.min(height, first + stripRows);
            int top = Math.max(0, first - Gaussian.RADIUS);
            int bottom = Math.min(height, end + Gaussian.RADIUS);
            BufferedImage strip = blurWhole(gpu, picture.getSubimage(0, top, width, bottom - top));
            Raster inner = strip.getRaster().createChild(0, first - top, width, end - first, 0, 0, null);
            result.getRaster().setRect(0, first, inner);
        }
        return result;
    }

    /** Colours are weighted by alpha, or the colour of invisible pixels would bleed into their neighbours. */
    private static BufferedImage blurWhole(Gpu gpu, BufferedImage picture) {
        int width = picture.getWidth();
        int height = picture.getHeight();
        BufferedImage result = Pictures.blankLike(picture, width, height);
        int colours = picture.getColorModel().getNumColorComponents();
        boolean hasAlpha = picture.getColorModel().hasAlpha();
        float[] alpha = hasAlpha ? channel(picture, colours) : new float[0];
        float[] blurredAlpha = hasAlpha ? Gaussian.blur(gpu, alpha, width, height) : alpha;
        for (int band = 0; band < colours; band++) {
            float[] colour = channel(picture, band);
            for (int i = 0; i < alpha.length; i++) colour[i] *= alpha[i];
            float[] blurred = Gaussian.blur(gpu, colour, width, height);
            for (int i = 0; i < alpha.length; i++) blurred[i] = blurredAlpha[i] > 0 ? blurred[i] / blurredAlpha[i] : 0;
            setChannel(result.getRaster(), band, blurred);
        }
        if (hasAlpha) setChannel(result.getRaster(), colours, blurredAlpha);
        return result;
    }

    private static float[] channel(BufferedImage picture, int band) {
        float[] samples = new float[picture.getWidth() * picture.getHeight()];
        return picture.getRaster().getSamples(0, 0, picture.getWidth(), picture.getHeight(), band, samples);
    }

    private static void setChannel(WritableRaster raster, int band, float[] samples) {
        int[] rounded = new int[samples.length];
        Arrays.setAll(rounded, i -> Math.round(samples[i]));
        raster.setSamples(0, 0, raster.getWidth(), raster.getHeight(), band, rounded);
    }
}
