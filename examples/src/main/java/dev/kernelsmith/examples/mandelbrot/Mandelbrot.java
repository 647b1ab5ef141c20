package dev.kernelsmith.examples.mandelbrot;

import dev.kernelsmith.annotation.Axis;
import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.examples.ExampleException;
import dev.kernelsmith.examples.Timing;
import dev.kernelsmith.examples.image.PictureWriter;
import dev.kernelsmith.examples.image.Pictures;
import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.Grid;
import java.awt.image.BufferedImage;
import java.io.PrintStream;
import java.util.stream.IntStream;

/** Draws the Mandelbrot set on the device and in plain Java, with one and the same method. */
public final class Mandelbrot {
    private static final int LIMIT = 500;

    // A GPU may fuse a multiplication with an addition. Near the set's edge that last bit changes the count.
    private static final double SHARE_THAT_MAY_DIFFER = 0.01;

    private Mandelbrot() {}

    @Kernel
    static void draw(@GlobalId int x, @GlobalId(Axis.Y) int y, int width, int height, int[] pixels) {
        float scale = 3.2f / width;
        int steps = stepsToEscape((x - width / 2) * scale - 0.7f, (y - height / 2) * scale);
        pixels[y * width + x] = steps == LIMIT ? 0 : colour(steps);
    }

    private static int stepsToEscape(float real, float imaginary) {
        float re = 0;
        float im = 0;
        int steps = 0;
        while (steps < LIMIT && re * re + im * im <= 4) {
            float next = re * re - im * im + real;
            im = 2 * re * im + imaginary;
            re = next;
            steps++;
        }
        return steps;
    }

    private static int colour(int steps) {
        int red = Math.min(255, steps * steps / 8);
        int green = Math.min(255, steps * 7);
        int blue = Math.min(255, 60 + steps * 12);
        return (red << 16) | (green << 8) | blue;
    }

    public static BufferedImage picture(Gpu gpu, int width, int height) {
        int[] pixels = new int[width * height];
        new MandelbrotGpu(gpu).draw(Grid.of(width, height), width, height, pixels);
        return Pictures.ofRgb(width, height, pixels);
    }

    public static void run(Gpu gpu, int width, int height, PictureWriter writer, PrintStream out) {
        MandelbrotGpu kernels = new MandelbrotGpu(gpu);
        int[] pixels = new int[width * height];
        double deviceMillis = Timing.bestMillis(() -> kernels.draw(Grid.of(width, height), width, height, pixels));

        int[] expected = new int[width * height];
        double javaMillis = Timing.bestMillis(() -> {
            for (int y = 0; y < height; y++) {
                for (int x = 0; x < width; x++) draw(x, y, width, height, expected);
            }
        });

        long differing = IntStream.range(0, pixels.length)
                .filter(i -> pixels[i] != expected[i])
                .count();
        if (differing > SHARE_THAT_MAY_DIFFER * pixels.length) {
            throw new ExampleException(differing + " pixels differ from plain Java's.");
        }
        writer.write(Pictures.ofRgb(width, height, pixels));

        out.printf("Mandelbrot set, %dx%d, up to %d steps a pixel:%n%n", width, height, LIMIT);
        out.printf("  on the device, copies included  %8.1f ms%n", deviceMillis);
        out.printf("  plain Java, one thread          %8.1f ms%n%n", javaMillis);
        out.printf("Checked against plain Java: %d of %d pixels differ by rounding.%n", differing, pixels.length);
        out.println("Wrote " + writer);
    }
}
