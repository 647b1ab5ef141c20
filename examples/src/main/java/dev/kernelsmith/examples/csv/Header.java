package dev.kernelsmith.examples.csv;

import dev.kernelsmith.examples.ExampleException;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds the row of names, which may be missing, or have titles above it and units below. */
final class Header {
    private Header() {}

    static Optional<Row> find(List<Row> rows, @Nullable Integer named) {
        if (named != null) {
            if (named == 0) return Optional.empty();
            return Optional.of(rows.stream()
                    .filter(row -> row.number() == named)
                    .findFirst()
                    .orElseThrow(
                            () -> new ExampleException("Row " + named + " is blank, so it cannot be the header.")));
        }
        int first = firstRowOfData(rows);
        Optional<Row> header = namesAbove(rows, first);
        boolean unlikeTheNext = first + 1 < rows.size() && !looksLikeNames(rows.get(first + 1));
        boolean allNamed =
                header.isPresent() && different(header.get()) >= rows.get(first).count(Cell::isNumber);
        if (looksLikeNames(rows.get(first)) && unlikeTheNext && !allNamed) {
            throw new ExampleException("Row %1$d may be names or data. Say which, with --header %1$d or --header 0."
                    .formatted(rows.get(first).number()));
        }
        return header;
    }

    /** The first row with more than half as many numbers as is usual. */
    private static int firstRowOfData(List<Row> rows) {
        int[] numbers = rows.stream().mapToInt(row -> row.count(Cell::isNumber)).toArray();
        int[] sorted =
                Arrays.stream(numbers).filter(count -> count > 0).sorted().toArray();
        if (sorted.length == 0) {
            throw new ExampleException(
                    "No cell of the file holds a number. If it has an unusual separator, name that with --separator.");
        }
        return IntStream.range(0, numbers.length)
                .filter(i -> 2 * numbers[i] > sorted[sorted.length / 2])
                .findFirst()
                .orElseThrow();
    }

    /** The row with most different words, and of those the first that adjoins the data. One cell is a title. */
    private static Optional<Row> namesAbove(List<Row> rows, int first) {
        Row data = rows.get(first);
        return IntStream.range(0, first)
                .filter(i -> rows.get(i).count(Cell::isText) > 0)
                .filter(i -> rows.get(i).extent() >= Math.min(2, data.extent()))
                .boxed()
                .min(Comparator.comparing((Integer i) -> -different(rows.get(i)))
                        .thenComparing(i -> data.number() - rows.get(i).number() != first - i))
                .map(rows::get);
    }

    private static int different(Row row) {
        return (int) row.cells().stream()
                .filter(cell -> !cell.isBlank())
                .map(Cell::text)
                .distinct()
                .count();
    }

    /** Columns are often named by rising years, or counted from 0. */
    private static boolean looksLikeNames(Row row) {
        List<String> numbers =
                row.cells().stream().filter(Cell::isNumber).map(Cell::text).toList();
        boolean years = numbers.stream().allMatch(text -> text.matches("(19|20)\\d\\d"))
                && numbers.equals(numbers.stream().distinct().sorted().toList());
        boolean counted =
                IntStream.range(0, numbers.size()).allMatch(i -> numbers.get(i).equals(Integer.toString(i)));
        return numbers.size() > 1 && (years || counted);
    }
}
