package dev.kernelsmith.examples.csv;

import dev.kernelsmith.examples.ExampleException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Picks the rows of data out from the titles, units, totals and notes around them. */
final class Body {
    private static final Pattern TOTAL = Pattern.compile(
            "(?iu)((grand |sub-?)?totals?|sum|average|mean|summe|gesamt(summe|ergebnis)?|totale|totaal|somme):?");
    private static final Pattern FIGURE = Pattern.compile("(?<![\\p{L}\\p{Nd}^-])\\p{Nd}");
    private static final Pattern WHOLE = Pattern.compile("[-+]?\\d+");

    private Body() {}

    static List<Row> find(Sheet sheet, Optional<Row> header, Omissions omissions) {
        List<Row> rows = new ArrayList<>();
        for (Row row : sheet.rows()) {
            int below = row.number() - header.map(Row::number).orElse(0);
            if (below == 0) continue;
            if (below < 0) omissions.row(row, "above the header");
            else if (rows.isEmpty() && isHeading(row, header.isPresent())) omissions.row(row, "no numbers");
            else if (header.isPresent() && row.cells().equals(header.get().cells()))
                omissions.row(row, "the header again");
            else if (isCalledTotal(row)) omissions.row(row, "totals");
            else rows.add(row);
        }
        if (rows.isEmpty()) throw new ExampleException("The file has no rows of numbers.");
        int size = Row.usualSize(rows);
        while (size > 1 && isNote(rows.get(rows.size() - 1))) omissions.row(rows.remove(rows.size() - 1), "no numbers");
        if (lastSumsTheRest(rows)) omissions.row(rows.remove(rows.size() - 1), "totals");
        requireEvenRows(rows, header, sheet.separator());
        return rows;
    }

    /** A title, or units below the header. There, digits other than those of m2 mark a mistyped row of data. */
    private static boolean isHeading(Row row, boolean belowHeader) {
        return row.count(cell -> cell.isNumber()
                        || (belowHeader && FIGURE.matcher(cell.text()).find()))
                == 0;
    }

    private static boolean isCalledTotal(Row row) {
        return row.cells().stream()
                .filter(cell -> !cell.isBlank())
                .limit(1)
                .anyMatch(cell -> TOTAL.matcher(cell.text()).matches());
    }

    private static boolean isNote(Row row) {
        return row.count(Cell::isNumber) == 0 && row.count(Cell::isText) <= 1;
    }

    /** Finds totals under any name or none. A few small numbers could add up by chance. */
    private static boolean lastSumsTheRest(List<Row> rows) {
        Row last = rows.get(rows.size() - 1);
        List<Row> rest = rows.subList(0, rows.size() - 1);
        if (rest.size() < 3 || rest.size() * last.count(Cell::isNumber) < 6) return false;
        return Stream.of(DecimalMark.values())
                .anyMatch(mark -> last.count(cell -> Math.abs(cell.value(mark)) > 0) > 0
                        && IntStream.range(0, last.extent())
                                .filter(column -> last.cell(column).isNumber())
                                .allMatch(column -> {
                                    double sum = rest.stream()
                                            .mapToDouble(row -> row.cell(column).value(mark))
                                            .filter(Double::isFinite)
                                            .sum();
                                    return Math.abs(sum - last.cell(column).value(mark)) <= 1e-3 * Math.abs(sum);
                                }));
    }

    /** A separator in a cell without quotes shifts the cells after it into the wrong columns. */
    private static void requireEvenRows(List<Row> rows, Optional<Row> header, char separator) {
        int size = header.map(row -> row.cells().size()).orElse(Row.usualSize(rows));
        int usual = Math.max(size, Row.usualSize(rows));
        // A spare separator at a row's end is harmless, unless it may be a blank last cell that was pushed out.
        boolean lastMayBeBlank = rows.stream().anyMatch(row -> row.extent() < size);
        for (Row row : rows) {
            if (row.extent() > size || (lastMayBeBlank && row.cells().size() > usual)) {
                throw new ExampleException(
                        "Row %d has %d cells, but %s %d. Put quotes around a cell that holds '%s', or name another --separator or --header."
                                .formatted(
                                        row.number(),
                                        row.cells().size(),
                                        header.isPresent() ? "the header has" : "most rows have",
                                        size,
                                        separator));
            }
        }
    }

    /** One named column of numbers such as 1,5 looks just like a title above two columns. */
    static void requireNoDecimalCommas(Row top, List<Row> rows) {
        if (top.cells().size() == 1
                && top.cell(0).isText()
                && rows.stream()
                        .allMatch(row -> row.cells().size() <= 2
                                && row.cells().stream()
                                        .allMatch(cell ->
                                                WHOLE.matcher(cell.text()).matches()))) {
            throw new ExampleException(
                    "From row %d on, the file may have one column with commas in its numbers, or two columns. Add --separator ';' for one, or --header 0 for two."
                            .formatted(rows.get(0).number()));
        }
    }
}
