package dev.kernelsmith.examples.cli;

import dev.kernelsmith.examples.workgroups.Workgroups;
import picocli.CommandLine.Command;

@Command(name = "workgroups", description = "Prints the ids that 3 workgroups of 4 invocations see")
final class WorkgroupsCommand extends ExampleCommand {
    @Override
    public void run() {
        onDevice(gpu -> Workgroups.run(gpu, out));
    }
}
