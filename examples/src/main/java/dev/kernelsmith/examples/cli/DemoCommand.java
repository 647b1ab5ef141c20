package dev.kernelsmith.examples.cli;

import dev.kernelsmith.examples.OutputFile;
import dev.kernelsmith.examples.image.PictureWriter;
import dev.kernelsmith.examples.mandelbrot.Mandelbrot;
import dev.kernelsmith.examples.workgroups.Workgroups;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** {@code ./demo} itself, with the examples as its subcommands. */
@Command(
        name = "./demo",
        synopsisSubcommandLabel = "[EXAMPLE]",
        description = "With no example it runs the first two. ./demo EXAMPLE --help lists an example's options.",
        commandListHeading = "%nExamples:%n",
        footer = "%nJAVA_OPTS=-Dkernelsmith.device=gpu (or software, jvm, checked) chooses the device.")
public final class DemoCommand extends ExampleCommand {
    private static final int HELP_WIDTH = 100;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Shows this help")
    boolean help;

    private DemoCommand() {}

    public static CommandLine commandLine(PrintStream out) {
        CommandLine demo = new CommandLine(new DemoCommand().printingTo(out));
        List.of(
                        new WorkgroupsCommand(),
                        new MandelbrotCommand(),
                        new DivergenceCommand(),
                        new PipelineCommand(),
                        new BlurCommand(),
                        new OrbitCommand(),
                        new PathTracerCommand(),
                        new PricingCommand(),
                        new KMeansCommand(),
                        new SolveCommand(),
                        new DevicesCommand(),
                        new CheckCommand())
                .forEach(example -> demo.addSubcommand(example.printingTo(out)));
        demo.getSubcommands()
                .values()
                .forEach(example -> example.getCommandSpec()
                        .usageMessage()
                        .sortOptions(false)
                        .abbreviateSynopsis(true));
        return demo.registerConverter(Size.class, Size::parse)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExpandAtFiles(false)
                .setUsageHelpWidth(HELP_WIDTH);
    }

    @Override
    public void run() {
        PictureWriter writer = new PictureWriter(OutputFile.numbered(Path.of(MandelbrotCommand.FILE)));
        onDevice(gpu -> {
            Workgroups.run(gpu, out);
            out.println();
            Mandelbrot.run(gpu, MandelbrotCommand.SIZE.width(), MandelbrotCommand.SIZE.height(), writer, out);
        });
    }
}
