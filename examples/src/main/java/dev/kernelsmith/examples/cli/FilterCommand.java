package dev.kernelsmith.examples.cli;

import dev.kernelsmith.examples.image.PictureReader;
import dev.kernelsmith.examples.image.PictureWriter;
import dev.kernelsmith.examples.mandelbrot.Mandelbrot;
import dev.kernelsmith.examples.pipeline.Pipeline;
import dev.kernelsmith.examples.pipeline.Step;
import java.awt.image.BufferedImage;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** A command that takes a picture through steps of the pipeline. */
abstract class FilterCommand extends ExampleCommand {
    @Parameters(
            index = "0",
            arity = "0..1",
            paramLabel = "IN",
            description = "A PNG or JPEG file (default: the Mandelbrot set)")
    @Nullable
    Path input;

    @Parameters(
            index = "1",
            arity = "0..1",
            paramLabel = "OUT",
            description = "A PNG or JPEG file (default: ${COMMAND-NAME}.png)")
    @Nullable
    Path output;

    @Option(
            names = "--sigma",
            paramLabel = "PIXELS",
            description = "The blur's standard deviation (default: ${DEFAULT-VALUE})")
    double sigma = 2;

    @Mixin
    Outputs outputs = new Outputs();

    final void filter(List<Step> steps) {
        requireWithin("--sigma", sigma, 0.5, 50);
        Outputs.requireDifferent(input, output);
        PictureWriter writer = new PictureWriter(outputs.namedOr(output, spec.name() + ".png"));
        Optional<BufferedImage> given = Optional.ofNullable(input).map(PictureReader::read);
        Size size = MandelbrotCommand.SIZE;
        onDevice(gpu -> {
            BufferedImage picture = given.orElseGet(() -> Mandelbrot.picture(gpu, size.width(), size.height()));
            Pipeline.run(gpu, picture, steps, sigma, writer, out);
        });
    }
}
