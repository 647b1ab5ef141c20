package dev.kernelsmith.benchmarks;

import dev.kernelsmith.benchmarks.model.Peer;
import dev.kernelsmith.benchmarks.model.Row;
import dev.kernelsmith.benchmarks.rows.Rows;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalInt;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.Spec;

/** The command line of {@code ./benchmark}. */
@Command(
        name = "benchmark",
        sortOptions = false,
        showDefaultValues = true,
        description = "Times Kernelsmith beside CUDA C, Aparapi and parallel streams, and checks every result.")
public final class Main implements Callable<Integer> {
    private static final List<String> PEERS =
            List.of("cuda", "cub", "cublas", "cufft", "cusparse", "aparapi", "streams");
    private static final List<String> TARGETS =
            Peer.TARGETS.stream().map(Peer::toString).toList();

    @Spec
    @SuppressWarnings("NullAway.Init") // Picocli sets it.
    CommandSpec command;

    @Parameters(paramLabel = "ROW", description = "The rows or groups to run. A * stands for any text.")
    List<String> patterns =
            List.of("kernels", "plain", "held-out", "library", "programs", "divergence", "runtime", "jvm");

    @Option(
            names = "--peers",
            split = ",",
            paramLabel = "PEER",
            description = "Who runs beside Kernelsmith: cuda, cub, cublas, cufft, cusparse, aparapi, streams, or none.")
    List<String> peers = PEERS;

    @Option(names = "--targets", split = ",", paramLabel = "TARGET", description = "Which of ptx and wgsl run.")
    List<String> targets = TARGETS;

    @Option(names = "--small", description = "Tiny sizes, on software drivers if need be.")
    boolean small;

    @Option(names = "--size", paramLabel = "N", description = "This size for every peer.")
    @Nullable
    Integer size;

    @Option(names = "--crossover", description = "Find the size from which the GPU beats parallel streams instead.")
    boolean crossover;

    @Option(names = "--millis", paramLabel = "MS", description = "The length of an iteration; thrice that on the JVM.")
    int millis = 100;

    @Option(names = "--csv", paramLabel = "FILE", description = "Where the results go.")
    Path csv = Path.of("benchmark.csv");

    @Option(
            names = "--draw",
            paramLabel = "FILE",
            description = "Time nothing, and draw the results in --csv as an SVG.")
    @Nullable
    Path chart;

    @Option(names = "--verbose", description = "Show JMH's own output.")
    boolean verbose;

    @Option(names = "--list", description = "List the rows, with their groups and peers.")
    boolean list;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this text.")
    boolean help;

    public static void main(String[] args) {
        System.exit(new CommandLine(new Main()).execute(args));
    }

    @Override
    public Integer call() {
        if (millis <= 0) throw misuse("--millis must be positive");
        if (size != null && size <= 0) throw misuse("--size must be positive");
        if (size != null && crossover) throw misuse("--crossover chooses the sizes, so it takes no --size");
        if (chart != null) return draw(chart);
        List<Row> rows = chosenRows();
        PrintWriter out = command.commandLine().getOut();
        if (list) {
            rows.forEach(row -> out.printf("%-11s %-17s %s%n", Rows.groupOf(row), row.name(), row.peers()));
            return 0;
        }
        if (crossover && rows.stream().noneMatch(Crossover::applies))
            throw misuse("--crossover needs a row that runs on the GPU and on streams");
        try (Writer file = Files.newBufferedWriter(csv)) {
            Stopwatch stopwatch =
                    new Stopwatch(small, size == null ? OptionalInt.empty() : OptionalInt.of(size), millis, verbose);
            boolean sound = crossover
                    ? new Crossover(stopwatch, out, file).run(rows)
                    : new Comparison(stopwatch, out, file).run(rows);
            out.println("Wrote " + csv);
            return sound ? 0 : 1;
        } catch (IOException e) {
            command.commandLine().getErr().println("Cannot write " + csv + ": " + e);
            return 1;
        }
    }

    private int draw(Path svg) {
        ParseResult given = command.commandLine().getParseResult();
        if (given.matchedArgs().size() > (given.hasMatchedOption("--csv") ? 2 : 1))
            throw misuse("--draw times nothing, so it takes only --csv");
        try {
            SavedRun run = SavedRun.parse(Files.readAllLines(csv));
            Files.writeString(svg, new Chart(run.results()).svg(run.cudaDevice()));
            command.commandLine().getOut().println("Wrote " + svg);
            return 0;
        } catch (IOException | IllegalArgumentException e) {
            command.commandLine()
                    .getErr()
                    .println("Cannot draw " + csv + ": " + (e instanceof IOException ? e : e.getMessage()));
            return 1;
        }
    }

    private List<Row> chosenRows() {
        for (String pattern : patterns) {
            if (Rows.ALL.stream().noneMatch(row -> matches(pattern, row))) {
                throw misuse("No row is named '" + pattern + "'. The rows: "
                        + Rows.ALL.stream().map(Row::name).collect(Collectors.joining(", ")));
            }
        }
        for (String peer : peers) {
            if (!PEERS.contains(peer) && !peer.equals("none")) {
                throw misuse("No peer is named '" + peer + "'");
            }
        }
        for (String target : targets) {
            if (!TARGETS.contains(target)) throw misuse("No target is named '" + target + "'");
        }
        return Rows.ALL.stream()
                .filter(row -> patterns.stream().anyMatch(pattern -> matches(pattern, row)))
                .map(row -> row.keeping(this::isChosen))
                .toList();
    }

    private boolean isChosen(Peer peer) {
        if (Peer.TARGETS.contains(peer)) return targets.contains(peer.toString());
        return Peer.SUBJECTS.contains(peer) || peers.contains(peer.toString());
    }

    private static boolean matches(String pattern, Row row) {
        return pattern.equals(Rows.groupOf(row))
                || row.name().matches(Pattern.quote(pattern).replace("*", "\\E.*\\Q"));
    }

    private ParameterException misuse(String message) {
        return new ParameterException(command.commandLine(), message);
    }
}
