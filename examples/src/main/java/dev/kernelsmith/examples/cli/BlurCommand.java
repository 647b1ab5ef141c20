package dev.kernelsmith.examples.cli;

import dev.kernelsmith.examples.pipeline.Step;
import java.util.List;
import picocli.CommandLine.Command;

@Command(name = "blur", description = "Runs the pipeline's first step alone")
final class BlurCommand extends FilterCommand {
    @Override
    public void run() {
        filter(List.of(Step.BLUR));
    }
}
