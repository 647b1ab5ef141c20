package dev.kernelsmith.examples.csv;

import dev.kernelsmith.examples.ExampleException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.jspecify.annotations.Nullable;

/** A file split into cells, without its blank rows. */
record Sheet(char separator, List<Row> rows) {
    /** Commas come last, because they also stand in the numbers of files that use the others. */
    private static final String SEPARATORS = "\t;|,";

    private static final Pattern DECLARATION = Pattern.compile("(?i)\"?sep=([^\"\\r\\n])\"?[,;\\t]*(?=[\\r\\n])");
    private static final int SAMPLED_ROWS = 200;

    static Sheet split(String text, @Nullable Character named) {
        Matcher declaration = DECLARATION.matcher(text);
        boolean declared = declaration.lookingAt();
        String rest = declared ? text.substring(declaration.end()) : text;
        char separator = named != null ? named : declared ? declaration.group(1).charAt(0) : likeliest(rest);
        List<Row> rows = new ArrayList<>();
        int brokenRow = parse(rest, separator, Integer.MAX_VALUE, rows);
        if (brokenRow > 0) {
            throw new ExampleException("Row " + brokenRow + " has a quote that is not closed at the end of its cell.");
        }
        if (rows.isEmpty()) throw new ExampleException("The file is empty.");
        return new Sheet(separator, rows);
    }

    String describeSeparator() {
        if (Row.usualSize(rows) == 1) return "one cell a row";
        return separator == '\t' ? "tabs between cells" : "'" + separator + "' between cells";
    }

    /** The separator that makes a table with numbers in it, and of those the one with most rows of one length. */
    private static char likeliest(String text) {
        char best = SEPARATORS.charAt(0);
        int bestScore = 0;
        for (int i = 0; i < SEPARATORS.length(); i++) {
            List<Row> rows = new ArrayList<>();
            parse(text, SEPARATORS.charAt(i), SAMPLED_ROWS, rows);
            int size = Row.usualSize(rows);
            List<Row> even =
                    rows.stream().filter(row -> row.cells().size() == size).toList();
            int score = even.size() + (even.stream().anyMatch(row -> row.count(Cell::isNumber) > 0) ? SAMPLED_ROWS : 0);
            if (size > 1 && score > bestScore) {
                best = SEPARATORS.charAt(i);
                bestScore = score;
            }
        }
        return best;
    }

    /** Adds rows up to the limit, and returns the number of the row that stopped the parser, or 0. */
    private static int parse(String text, char separator, int limit, List<Row> rows) {
        CSVFormat format = CSVFormat.EXCEL
                .builder()
                .setDelimiter(separator)
                .setIgnoreSurroundingSpaces(true)
                .setLenientEof(false)
                .setTrailingData(false)
                .get();
        int number = 0;
        try (CSVParser parser = CSVParser.parse(text, format)) {
            for (CSVRecord cells : parser) {
                Row row = new Row(++number, cells.stream().map(Cell::of).toList());
                if (row.extent() > 0) rows.add(row);
                if (rows.size() == limit) break;
            }
            return 0;
        } catch (IOException | UncheckedIOException badQuote) {
            return number + 1;
        }
    }
}
