package dev.kernelsmith.examples.cli;

import dev.kernelsmith.examples.image.PictureWriter;
import dev.kernelsmith.examples.pathtracer.PathTracer;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "pathtracer", description = "Renders spheres of glass, metal and paint")
final class PathTracerCommand extends ExampleCommand {
    @Parameters(arity = "0..1", paramLabel = "OUT", description = "A PNG or JPEG file (default: pathtracer.png)")
    @Nullable
    Path output;

    @Option(names = "--size", paramLabel = "WxH", description = "Pixels (default: ${DEFAULT-VALUE})")
    Size size = new Size(640, 360);

    @Option(names = "--samples", paramLabel = "N", description = "Paths for each pixel (default: ${DEFAULT-VALUE})")
    int samples = 32;

    @Mixin
    Outputs outputs = new Outputs();

    @Override
    public void run() {
        requireWithin("--samples", samples, 1, 100_000);
        PictureWriter writer = new PictureWriter(outputs.namedOr(output, "pathtracer.png"));
        onDevice(gpu -> PathTracer.run(gpu, size.width(), size.height(), samples, writer, out));
    }
}
