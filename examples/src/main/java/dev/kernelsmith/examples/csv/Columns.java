package dev.kernelsmith.examples.csv;

import dev.kernelsmith.examples.ExampleException;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Chooses the columns to use: those that the user names, or else all that hold measurements. */
final class Columns {
    private Columns() {}

    static List<Column> all(Optional<Row> header, List<Row> rows) {
        int count = Stream.concat(header.stream(), rows.stream())
                .mapToInt(Row::extent)
                .max()
                .orElseThrow();
        return IntStream.range(0, count)
                .mapToObj(index -> new Column(
                        index,
                        header.map(row -> row.cell(index).text().replaceAll("[\\s\\p{Cc}]+", " "))
                                .orElse(""),
                        rows))
                .toList();
    }

    static List<Column> choose(List<Column> columns, List<String> wanted, Omissions omissions) {
        List<Column> chosen = wanted.stream()
                .map(name -> find(columns, name.strip()))
                .collect(Collectors.toCollection(ArrayList::new));
        if (chosen.stream().map(Column::index).distinct().count() < chosen.size()) {
            throw new ExampleException("--columns names a column twice.");
        }
        for (Column column : columns) {
            if (wanted.isEmpty())
                column.flaw().ifPresentOrElse(flaw -> omissions.column(column, flaw), () -> chosen.add(column));
            else if (!chosen.contains(column)) omissions.column(column, "not in --columns");
        }
        if (chosen.isEmpty()) {
            throw new ExampleException("No column holds measurements. " + String.join(". ", omissions.lines())
                    + ". Name those to use with --columns.");
        }
        return chosen;
    }

    /** A title wins over a number, so that a column may be called 2. */
    private static Column find(List<Column> columns, String name) {
        List<Column> found = columns.stream()
                .filter(column -> folded(column.name()).equals(folded(name)))
                .toList();
        if (found.size() > 1) throw new ExampleException("Several columns are called '" + name + "'. Give a number.");
        return Stream.concat(
                        found.stream(),
                        columns.stream().filter(column -> name.equals(Integer.toString(column.index() + 1))))
                .findFirst()
                .orElseThrow(() -> new ExampleException("There is no column '" + name + "'. The file has: "
                        + columns.stream().map(Column::name).collect(Collectors.joining(", "))));
    }

    private static String folded(String name) {
        return Normalizer.normalize(name, Normalizer.Form.NFC).toLowerCase(Locale.ROOT);
    }
}
