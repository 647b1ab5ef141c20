package dev.kernelsmith.examples.cli;

import dev.kernelsmith.examples.divergence.Divergence;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "divergence", description = "Shows a divergent branch and its cure")
final class DivergenceCommand extends ExampleCommand {
    @Option(names = "--items", paramLabel = "N", description = "How many to time (default: ${DEFAULT-VALUE})")
    int items = 1 << 20;

    @Override
    public void run() {
        requireWithin("--items", items, 1, 1 << 25);
        onDevice(gpu -> Divergence.run(gpu, items, out));
    }
}
