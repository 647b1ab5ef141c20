package dev.kernelsmith.examples.csv;

import dev.kernelsmith.examples.ExampleException;
import dev.kernelsmith.examples.OutputFile;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;

/** The measurements in a CSV file, as a point for each row that has all of them. */
public final class Table {
    private final char separator;
    private final List<Column> columns;
    private final List<Row> rows;
    private final List<String> names;
    private final List<String> notes = new ArrayList<>();

    /** For each point, its index in {@link #rows}. */
    private final int[] complete;

    private final double[][] points;

    /** Throws an {@link ExampleException} that names the row and the column, where a file could be misread. */
    public static Table read(byte[] file, CsvOptions options) {
        return new Table(CsvText.decode(file, options.encoding()), options);
    }

    private Table(CsvText text, CsvOptions options) {
        Omissions omissions = new Omissions();
        Sheet sheet = Sheet.split(text.text(), options.separator());
        separator = sheet.separator();
        Optional<Row> header = Header.find(sheet.rows(), options.header());
        rows = Body.find(sheet, header, omissions);
        if (header.isEmpty() && options.header() == null && separator == ',')
            Body.requireNoDecimalCommas(sheet.rows().get(0), rows);
        columns = Columns.all(header, rows);
        List<Column> used = Columns.choose(columns, options.columns(), omissions);
        names = used.stream().map(Column::name).toList();

        Numbers numbers = new Numbers(used, separator, options.decimal());
        List<double[]> values = used.stream().map(numbers::read).toList();
        IntStream.Builder kept = IntStream.builder();
        for (int i = 0; i < rows.size(); i++) {
            Row row = rows.get(i);
            Optional<Column> gap = used.stream()
                    .filter(column -> !row.cell(column.index()).isNumber())
                    .findFirst();
            if (gap.isPresent()) omissions.row(row, "no value for " + gap.get().name());
            else kept.add(i);
        }
        complete = kept.build().toArray();
        if (complete.length == 0) {
            throw new ExampleException(
                    "No row has a value for each of " + String.join(", ", names) + ". Choose fewer --columns.");
        }
        points = Arrays.stream(complete)
                .mapToObj(row ->
                        values.stream().mapToDouble(column -> column[row]).toArray())
                .toArray(double[][]::new);

        notes.add("Read as %s, with %s, %s and %s."
                .formatted(
                        text.encoding(),
                        sheet.describeSeparator(),
                        numbers.describeMarks(),
                        header.map(row -> "the header in row " + row.number()).orElse("no header")));
        notes.add("Used %s and %s: %s"
                .formatted(
                        Omissions.counted(points.length, "row"),
                        Omissions.counted(names.size(), "column"),
                        String.join(", ", names)));
        notes.addAll(omissions.lines());
    }

    /** The names of the points' coordinates. */
    public List<String> names() {
        return names;
    }

    public double[][] points() {
        return points;
    }

    /** Lines that say how the file was read, what was used and what was left out. */
    public List<String> notes() {
        return List.copyOf(notes);
    }

    /** Writes the rows of data with one more column, which has a value for each point and is blank in other rows. */
    public void writeWithColumn(OutputFile file, String name, IntUnaryOperator valueOfPoint) {
        file.write(bytes -> {
            Writer text = new OutputStreamWriter(bytes, StandardCharsets.UTF_8);
            text.write('\uFEFF'); // or Excel takes the file for Windows-1252
            CSVPrinter printer =
                    CSVFormat.EXCEL.builder().setDelimiter(separator).get().print(text);
            printer.printRecord(Stream.concat(columns.stream().map(Column::name), Stream.of(name))
                    .toList());
            for (int i = 0; i < rows.size(); i++) {
                for (Column column : columns)
                    printer.print(rows.get(i).cell(column.index()).text());
                int point = Arrays.binarySearch(complete, i);
                printer.print(point < 0 ? "" : valueOfPoint.applyAsInt(point));
                printer.println();
            }
            printer.flush();
        });
    }
}
