package dev.kernelsmith.examples.cli;

import dev.kernelsmith.examples.image.GifWriter;
import dev.kernelsmith.examples.orbit.Orbit;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "orbit", description = "Lets two galaxies collide, and writes an animated GIF")
final class OrbitCommand extends ExampleCommand {
    @Parameters(arity = "0..1", paramLabel = "OUT", description = "A GIF file (default: orbit.gif)")
    @Nullable
    Path output;

    @Option(names = "--particles", paramLabel = "N", description = "In both galaxies (default: ${DEFAULT-VALUE})")
    int particles = 4096;

    @Option(names = "--frames", paramLabel = "N", description = "The length of the film (default: ${DEFAULT-VALUE})")
    int frames = 100;

    @Option(names = "--size", paramLabel = "WxH", description = "Pixels (default: ${DEFAULT-VALUE})")
    Size size = new Size(480, 320);

    @Mixin
    Outputs outputs = new Outputs();

    @Override
    public void run() {
        // Each invocation visits every particle, so the limit keeps a launch short.
        requireWithin("--particles", particles, 2, 32_768);
        requireWithin("--frames", frames, 1, 10_000);
        GifWriter writer = new GifWriter(outputs.namedOr(output, "orbit.gif"));
        onDevice(gpu -> Orbit.run(gpu, particles, frames, size.width(), size.height(), writer, out));
    }
}
