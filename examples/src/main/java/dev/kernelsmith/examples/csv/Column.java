package dev.kernelsmith.examples.csv;

import dev.kernelsmith.examples.ExampleException;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One column of the rows of data. Its title is empty if the file gives none. */
record Column(int index, String title, List<Row> rows) {
    private static final Pattern IDENTIFIER =
            Pattern.compile("(?i:(.*[ _.-])?id|index|row|nr\\.?|no\\.|#)|.*[a-z]I[Dd]");
    private static final Pattern CODE = Pattern.compile("0\\d{2,}");

    String name() {
        return title.isEmpty() ? "column " + (index + 1) : title;
    }

    Stream<Cell> cells() {
        return rows.stream().map(row -> row.cell(index));
    }

    /** Why this column is no measurement, if it is none. */
    Optional<String> flaw() {
        long numbers = cells().filter(Cell::isNumber).count();
        long texts = cells().filter(Cell::isText).count();
        if (numbers == 0) return Optional.of(texts == 0 ? "empty" : "text");
        if (numbers < texts) return Optional.of("mostly text");
        if (2 * (numbers + texts) < rows.size()) return Optional.of("mostly empty");
        if (IDENTIFIER.matcher(title).matches()
                || countsTheRows()
                || cells().anyMatch(cell -> CODE.matcher(cell.text()).matches())) {
            return Optional.of("identifiers");
        }
        return Optional.empty();
    }

    /** As the nameless first column that data frames are saved with does. */
    private boolean countsTheRows() {
        double first = rows.get(0).cell(index).withPoint();
        return index == 0
                && title.isEmpty()
                && rows.get(0).extent() > 1
                && rows.size() > 2
                && (first == 0 || first == 1)
                && IntStream.range(0, rows.size())
                        .allMatch(i -> rows.get(i).cell(index).withPoint() == first + i);
    }

    /** The mark of the first number that can be read in only one way. */
    Optional<DecimalMark> provenMark() {
        return cells().flatMap(cell -> Stream.of(DecimalMark.values()).filter(cell::proves))
                .findFirst();
    }

    /** Throws at the first cell of that kind. */
    void refuse(Predicate<Cell> kind, String problem) {
        for (Row row : rows) {
            if (kind.test(row.cell(index))) {
                throw new ExampleException("Row %d, column %d%s: '%s' %s"
                        .formatted(
                                row.number(),
                                index + 1,
                                title.isEmpty() ? "" : " (" + title + ")",
                                row.cell(index).shown(),
                                problem));
            }
        }
    }
}
