package dev.kernelsmith.examples.orbit;

import dev.kernelsmith.examples.ExampleException;
import dev.kernelsmith.examples.ProgressBar;
import dev.kernelsmith.examples.image.GifWriter;
import dev.kernelsmith.intrinsic.Float3;
import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.GpuBuffer;
import dev.kernelsmith.runtime.Grid;
import java.io.PrintStream;
import java.util.stream.IntStream;

/** Films two galaxies as they collide. The particles stay on the device from the first frame to the last. */
public final class Orbit {
    private static final float TOLERANCE = 1e-4f;

    private Orbit() {}

    public static void run(Gpu gpu, int count, int frames, int width, int height, GifWriter writer, PrintStream out) {
        out.printf("%d particles, %d steps of %d pulls each:%n", count, 2 * frames, (long) count * count);
        GravityGpu gravity = new GravityGpu(gpu);
        TelescopeGpu telescope = new TelescopeGpu(gpu);
        ProgressBar progress = new ProgressBar(out, frames);
        try (GpuBuffer<Particle[]> particles = gpu.upload(Galaxies.create(count));
                GpuBuffer<Particle[]> spare = gpu.allocate(Particle[].class, count);
                GpuBuffer<int[]> counts = gpu.allocate(int[].class, 2 * width * height);
                GpuBuffer<byte[]> frame = gpu.allocate(byte[].class, width * height)) {
            writer.write(width, height, Telescope.palette(), frames, number -> {
                gravity.step(Grid.of(count), particles, spare);
                gravity.step(Grid.of(count), spare, particles);
                counts.fill(0);
                telescope.expose(Grid.of(count), width, height, particles, counts);
                telescope.develop(Grid.of(width * height), counts, frame);
                byte[] pixels = frame.read();
                if (number == 0 || number == frames - 1) checkStep(spare.read(), particles.read());
                progress.show(number + 1);
                return pixels;
            });
        }
        out.println("Checked against plain Java: one step of every particle, in the first frame and in the last.");
        out.println("Wrote " + writer);
    }

    /** Orbits are chaotic: over many steps a difference in rounding grows without limit. One step can be compared. */
    static void checkStep(Particle[] before, Particle[] after) {
        Particle[] expected = new Particle[before.length];
        IntStream.range(0, before.length).parallel().forEach(i -> Gravity.step(i, before, expected));
        for (int i = 0; i < before.length; i++) {
            if (!isClose(after[i].position(), expected[i].position())
                    || !isClose(after[i].velocity(), expected[i].velocity())) {
                throw new ExampleException("The device gave " + after[i] + " where plain Java gives " + expected[i]);
            }
        }
    }

    private static boolean isClose(Float3 value, Float3 expected) {
        return value.minus(expected).length() <= TOLERANCE * (1 + expected.length());
    }
}
