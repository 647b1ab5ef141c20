package dev.kernelsmith.examples.pathtracer;

import dev.kernelsmith.examples.ExampleException;
import dev.kernelsmith.examples.ProgressBar;
import dev.kernelsmith.examples.image.PictureWriter;
import dev.kernelsmith.examples.image.Pictures;
import dev.kernelsmith.intrinsic.Float3;
import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.GpuBuffer;
import dev.kernelsmith.runtime.Grid;
import java.io.PrintStream;
import java.util.IntSummaryStatistics;
import java.util.Random;
import java.util.stream.IntStream;

/** Renders the scene with one launch for each sample, into sums that stay on the device. */
public final class PathTracer {
    private static final int CHECKED_PATHS = 200_000;

    // Rounding sends a rare path another way. Other random numbers would differ by several levels of 255.
    private static final double TOLERANCE_IN_LEVELS = 0.5;

    private PathTracer() {}

    public static void run(Gpu gpu, int width, int height, int samples, PictureWriter writer, PrintStream out) {
        out.printf("%dx%d pixels, %d paths each:%n", width, height, samples);
        Camera camera = Scene.camera(width, height);
        Sphere[] scene = Scene.spheres();
        int[] pixels = render(gpu, camera, scene, width * height, samples, new ProgressBar(out, samples));
        IntSummaryStatistics differences = check(pixels, camera, scene, samples);
        writer.write(Pictures.ofRgb(width, height, pixels));
        out.printf(
                "Checked against plain Java: %d pixels differ by %.3f levels of 255 on average.%n",
                differences.getCount(), differences.getAverage());
        out.println("Wrote " + writer);
    }

    static int[] render(Gpu gpu, Camera camera, Sphere[] spheres, int count, int samples, ProgressBar progress) {
        TracerGpu tracer = new TracerGpu(gpu);
        try (GpuBuffer<Sphere[]> scene = gpu.upload(spheres);
                GpuBuffer<Float3[]> sums = gpu.allocate(Float3[].class, count);
                GpuBuffer<int[]> pixels = gpu.allocate(int[].class, count)) {
            for (int sample = 0; sample < samples; sample++) {
                tracer.addSample(Grid.of(count), sample, camera, scene, sums);
                gpu.finish(); // or the bar would show what is queued, not what is done
                progress.show(sample + 1);
            }
            tracer.develop(Grid.of(count), samples, sums, pixels);
            return pixels.read();
        }
    }

    /** Traces some pixels again by calling the kernels, and throws unless they agree. */
    static IntSummaryStatistics check(int[] pixels, Camera camera, Sphere[] scene, int samples) {
        Float3[] sums = new Float3[pixels.length];
        int[] expected = new int[pixels.length];
        IntSummaryStatistics differences = new IntSummaryStatistics();
        new Random(1)
                .ints(0, pixels.length)
                .distinct()
                .limit(Math.min(pixels.length / 2, CHECKED_PATHS / samples))
                .forEach(pixel -> {
                    sums[pixel] = new Float3(0, 0, 0);
                    for (int sample = 0; sample < samples; sample++)
                        Tracer.addSample(pixel, sample, camera, scene, sums);
                    Tracer.develop(pixel, samples, sums, expected);
                    differences.accept(largestDifference(pixels[pixel], expected[pixel]));
                });
        if (differences.getAverage() > TOLERANCE_IN_LEVELS) {
            throw new ExampleException("The pixels differ from plain Java's by %.1f levels on average."
                    .formatted(differences.getAverage()));
        }
        return differences;
    }

    private static int largestDifference(int first, int second) {
        return IntStream.of(0, 8, 16)
                .map(shift -> Math.abs(((first >> shift) & 255) - ((second >> shift) & 255)))
                .max()
                .orElseThrow();
    }
}
