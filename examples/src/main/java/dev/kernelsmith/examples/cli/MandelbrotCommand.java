package dev.kernelsmith.examples.cli;

import dev.kernelsmith.examples.image.PictureWriter;
import dev.kernelsmith.examples.mandelbrot.Mandelbrot;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "mandelbrot", description = "Draws the Mandelbrot set, and times it beside plain Java")
final class MandelbrotCommand extends ExampleCommand {
    static final String FILE = "mandelbrot.png";
    static final Size SIZE = new Size(1280, 960);

    @Parameters(arity = "0..1", paramLabel = "OUT", description = "A PNG or JPEG file (default: " + FILE + ")")
    @Nullable
    Path output;

    @Option(names = "--size", paramLabel = "WxH", description = "Pixels (default: ${DEFAULT-VALUE})")
    Size size = SIZE;

    @Mixin
    Outputs outputs = new Outputs();

    @Override
    public void run() {
        PictureWriter writer = new PictureWriter(outputs.namedOr(output, FILE));
        onDevice(gpu -> Mandelbrot.run(gpu, size.width(), size.height(), writer, out));
    }
}
