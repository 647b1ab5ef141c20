package dev.kernelsmith.examples.csv;

import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads columns as numbers. It throws at a cell that is none, or that could be two. */
final class Numbers {
    /** The squares of such numbers, and their sums, still fit a double. */
    private static final double LARGEST = 1e100;

    private final @Nullable DecimalMark named;
    private final @Nullable DecimalMark ofTheFile;
    private final boolean commasSeparate;
    private final Set<DecimalMark> used = EnumSet.noneOf(DecimalMark.class);

    Numbers(List<Column> columns, char separator, @Nullable DecimalMark named) {
        List<DecimalMark> proven = columns.stream()
                .flatMap(column -> column.provenMark().stream())
                .distinct()
                .toList();
        this.named = named;
        ofTheFile = proven.size() == 1 ? proven.get(0) : null;
        commasSeparate = separator == ',';
    }

    /** The column's values, with NaN for those that are missing. */
    double[] read(Column column) {
        column.refuse(Cell::isText, "is not a number. Correct it, or choose other --columns or another --header.");
        DecimalMark mark = markOf(column);
        column.refuse(
                cell -> cell.isNumber() && Double.isNaN(cell.value(mark)),
                "does not fit the column's decimal " + mark + ".");
        column.refuse(cell -> Math.abs(cell.value(mark)) > LARGEST, "is too large.");
        column.cells()
                .filter(Cell::isNumber)
                .map(Cell::currency)
                .filter(symbol -> !symbol.isEmpty())
                .findFirst()
                .ifPresent(first -> column.refuse(
                        cell -> cell.isNumber()
                                && !cell.currency().isEmpty()
                                && !cell.currency().equals(first),
                        "is not in " + first + ", as the rows above are."));
        if (column.cells().anyMatch(cell -> cell.proves(mark) || cell.isAmbiguous())) used.add(mark);
        return column.cells().mapToDouble(cell -> cell.value(mark)).toArray();
    }

    /** What the columns that were read have used. */
    String describeMarks() {
        return used.isEmpty()
                ? "whole numbers"
                : used.stream().map(mark -> "decimal " + mark + "s").collect(Collectors.joining(" and "));
    }

    private DecimalMark markOf(Column column) {
        if (named != null) return named;
        Optional<DecimalMark> proven = column.provenMark().or(() -> Optional.ofNullable(ofTheFile));
        if (proven.isPresent()) return proven.get();
        // Where commas separate the cells, 1.234 is a fraction. "1,234" is written for both.
        column.refuse(
                cell -> cell.isAmbiguous() && !(commasSeparate && cell.text().contains(".")),
                "may be a fraction or thousands. Say which mark is decimal, with --decimal point or --decimal comma.");
        return DecimalMark.POINT;
    }
}
