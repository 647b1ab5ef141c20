package dev.kernelsmith.examples.csv;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** A row of the file, numbered from 1. Past its last cell it is blank. */
record Row(int number, List<Cell> cells) {
    Cell cell(int column) {
        return column < cells.size() ? cells.get(column) : Cell.BLANK;
    }

    int count(Predicate<Cell> kind) {
        return (int) cells.stream().filter(kind).count();
    }

    /** The number of cells up to the last that is not blank. */
    int extent() {
        int extent = cells.size();
        while (extent > 0 && cells.get(extent - 1).isBlank()) extent--;
        return extent;
    }

    /** The number of cells that most of the rows have. Of two that are as common, it is the larger. */
    static int usualSize(List<Row> rows) {
        Map<Integer, Long> often =
                rows.stream().collect(Collectors.groupingBy(row -> row.cells.size(), Collectors.counting()));
        return often.keySet().stream()
                .max(Comparator.comparing((Integer size) -> often.get(size)).thenComparing(size -> size))
                .orElse(0);
    }
}
