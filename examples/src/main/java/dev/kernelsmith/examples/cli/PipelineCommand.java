package dev.kernelsmith.examples.cli;

import dev.kernelsmith.examples.pipeline.Step;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "pipeline", description = "Blurs a picture, finds its edges and equalises its histogram")
final class PipelineCommand extends FilterCommand {
    @Option(
            names = "--steps",
            paramLabel = "STEP",
            split = ",",
            defaultValue = "blur,sobel,equalise",
            description = "Any of these, in any order (default: ${DEFAULT-VALUE})")
    List<Step> steps = new ArrayList<>();

    @Override
    public void run() {
        if (steps.isEmpty()) throw wrong("--steps must name a step.");
        filter(steps);
    }
}
