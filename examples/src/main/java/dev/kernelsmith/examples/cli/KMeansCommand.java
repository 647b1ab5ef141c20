package dev.kernelsmith.examples.cli;

import dev.kernelsmith.examples.InputFile;
import dev.kernelsmith.examples.OutputFile;
import dev.kernelsmith.examples.csv.CsvOptions;
import dev.kernelsmith.examples.csv.DecimalMark;
import dev.kernelsmith.examples.csv.Table;
import dev.kernelsmith.examples.image.PictureWriter;
import dev.kernelsmith.examples.kmeans.Clustering;
import dev.kernelsmith.examples.kmeans.SampleData;
import dev.kernelsmith.examples.kmeans.ScatterPlot;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "kmeans", description = "Clusters the rows of a CSV file")
final class KMeansCommand extends ExampleCommand {
    @Parameters(arity = "0..1", paramLabel = "IN", description = "A CSV file (default: generated points)")
    @Nullable
    Path input;

    @Option(
            names = {"-k", "--clusters"},
            paramLabel = "K",
            description = "How many to find (default: ${DEFAULT-VALUE})")
    int clusters = 5;

    @Option(names = "--output", paramLabel = "CSV", description = "Writes the rows, each with its cluster")
    @Nullable
    Path output;

    @Option(names = "--plot", paramLabel = "PNG", description = "Draws the first two columns that were used")
    @Nullable
    Path plot;

    @Option(
            names = "--columns",
            paramLabel = "COLUMN",
            split = ",",
            description = "Names, or numbers from 1 (default: those that hold measurements)")
    List<String> columns = new ArrayList<>();

    @Option(names = "--header", paramLabel = "ROW", description = "The row with the columns' names, or 0 for none")
    @Nullable
    Integer header;

    @Option(names = "--separator", paramLabel = "CHAR", description = "The character between cells, or 'tab'")
    @Nullable
    String separator;

    @Option(names = "--decimal", paramLabel = "MARK", description = "'point' or 'comma'")
    @Nullable
    DecimalMark decimal;

    @Option(names = "--encoding", paramLabel = "NAME", description = "Such as windows-1251 or Shift_JIS")
    @Nullable
    String encoding;

    @Option(names = "--unscaled", description = "Measures distance in the file's units, not in standard deviations")
    boolean unscaled;

    @Option(names = "--seed", paramLabel = "N", description = "Chooses the first centres (default: ${DEFAULT-VALUE})")
    int seed = 1;

    @Mixin
    Outputs outputs = new Outputs();

    @Override
    public void run() {
        requireWithin("--clusters", clusters, 1, 256);
        if (header != null) requireWithin("--header", header, 0, Integer.MAX_VALUE);
        CsvOptions options = new CsvOptions(charset(), separatorCharacter(), header, decimal, columns);
        Outputs.requireDifferent(input, output);
        Outputs.requireDifferent(input, plot);
        Optional<OutputFile> rows = Optional.ofNullable(output).map(outputs::named);
        if (rows.isPresent() && !rows.get().endsWith(".csv", ".tsv", ".txt")) {
            throw wrong(output + " must end in .csv, .tsv or .txt.");
        }
        Optional<PictureWriter> picture =
                Optional.ofNullable(plot).map(outputs::named).map(PictureWriter::new);

        Table table = Table.read(input == null ? SampleData.csv() : InputFile.read(input), options);
        onDevice(gpu -> {
            table.notes().forEach(out::println);
            int[] labels = Clustering.run(gpu, table, clusters, !unscaled, seed, out);
            rows.ifPresent(file -> {
                table.writeWithColumn(file, "cluster", point -> labels[point] + 1);
                out.println("Wrote " + file);
            });
            picture.ifPresent(writer -> {
                writer.write(ScatterPlot.draw(table.points(), labels));
                out.println("Wrote " + writer);
            });
        });
    }

    private @Nullable Charset charset() {
        try {
            return encoding == null ? null : Charset.forName(encoding);
        } catch (IllegalArgumentException unknown) {
            throw wrong("Java knows no encoding '" + encoding + "'.");
        }
    }

    private @Nullable Character separatorCharacter() {
        if (separator == null) return null;
        if (separator.equals("tab") || separator.equals("\\t")) return '\t';
        if (!separator.matches("[^\"\\r\\n]") || separator.length() > 1) {
            throw wrong("--separator must be 'tab' or one character other than a quote.");
        }
        return separator.charAt(0);
    }
}
