package dev.kernelsmith.examples.pipeline;

import dev.kernelsmith.examples.ExampleException;
import dev.kernelsmith.examples.image.PictureWriter;
import dev.kernelsmith.examples.image.Pictures;
import dev.kernelsmith.runtime.Gpu;
import java.awt.image.BufferedImage;
import java.io.PrintStream;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** Uploads a picture once, takes it through the steps on the device, and reads it back once. */
public final class Pipeline {
    // The bits are Java's, except where a device flushes a subnormal.
    private static final float TOLERANCE = 1e-6f;

    private Pipeline() {}

    public static void run(
            Gpu gpu, BufferedImage picture, List<Step> steps, double sigma, PictureWriter writer, PrintStream out) {
        int width = picture.getWidth();
        int height = picture.getHeight();
        int side = Filters.GROUP_SIDE;
        out.printf("The picture is %dx%d, %s.%n", width, height, Pictures.describe(picture));
        out.printf(
                "With %dx%d workgroups that is %dx%d groups.%n",
                side, side, (width + side - 1) / side, (height + side - 1) / side);
        long mostPixels = gpu.info().maxBufferBytes() / Float.BYTES;
        if ((long) width * height > mostPixels) {
            throw new ExampleException("A buffer of this device holds " + mostPixels
                    + " pixels. Scale the picture down, or set JAVA_OPTS=-Dkernelsmith.device=jvm.");
        }

        Channels input = Channels.of(picture);
        Channels result = onDevice(gpu, input, steps, sigma);
        Channels expected = input;
        for (Step step : steps) expected = PlainJava.apply(step, sigma, expected);
        requireSame(result, expected);

        writer.write(result.toPicture(Pictures.isDeep(picture)));
        out.println("Checked against plain Java: every sample agrees after "
                + steps.stream()
                        .map(step -> step.name().toLowerCase(Locale.ROOT))
                        .collect(Collectors.joining(", ")) + ".");
        out.println("Wrote " + writer);
    }

    static Channels onDevice(Gpu gpu, Channels input, List<Step> steps, double sigma) {
        try (DevicePicture picture = new DevicePicture(gpu, input)) {
            for (Step step : steps) {
                switch (step) {
                    case BLUR -> picture.blur(sigma);
                    case SOBEL -> picture.sobel();
                    case EQUALISE -> picture.equalise();
                }
            }
            return picture.read();
        }
    }

    private static void requireSame(Channels result, Channels expected) {
        for (int band = 0; band < expected.all().size(); band++) {
            float[] device = result.all().get(band);
            float[] java = expected.all().get(band);
            for (int i = 0; i < java.length; i++) {
                if (!(Math.abs(device[i] - java[i]) <= TOLERANCE)) {
                    throw new ExampleException("The device gave " + device[i] + " where plain Java gives " + java[i]);
                }
            }
        }
    }
}
