package dev.kernelsmith.examples.solver;

import cn.hutool.core.io.IoUtil;
import dev.kernelsmith.examples.ExampleException;
import dev.kernelsmith.examples.InputFile;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The entries of a Matrix Market file of real numbers, as a sparse or a dense matrix. */
final class MatrixMarket {
    private static final Pattern SPACE = Pattern.compile("[\\s\\h]+");

    /** Fortran writes D for the exponent of a double. */
    private static final Pattern NUMBER = Pattern.compile("[-+]?(\\d+\\.?\\d*|\\.\\d+)([eEdD][-+]?\\d+)?");

    /** The row and the column count from 0. */
    record Entry(int row, int column, double value) {}

    private final Path file;
    private final BufferedReader text;
    private final List<Entry> entries = new ArrayList<>();
    private int line;
    private boolean isDense;
    private boolean isPattern;
    private boolean isSymmetric;
    private int rows;
    private int columns;

    /** In a symmetric file, 1 once an entry lies below the diagonal, and -1 once one lies above it. */
    private int triangle;

    MatrixMarket(Path file) {
        this.file = file;
        text = new BufferedReader(IoUtil.getBomReader(new ByteArrayInputStream(InputFile.read(file))));
        readBanner();
        readEntries(readSize());
    }

    int rows() {
        return rows;
    }

    int columns() {
        return columns;
    }

    boolean isPattern() {
        return isPattern;
    }

    /** Returns them with the half that a symmetric file leaves out. Several may have the same place. */
    List<Entry> entries() {
        return entries;
    }

    private void readBanner() {
        String[] words = nextLine();
        if (words == null || !words[0].matches("(?i)%%?MatrixMarket")) {
            throw new ExampleException(file + " does not begin with a line such as"
                    + " '%%MatrixMarket matrix coordinate real general'. If it is compressed, unpack it first.");
        }
        if (words.length != 5)
            throw wrong("the header needs four words after %%MatrixMarket, such as 'matrix coordinate real general'");
        oneOf(words[1], "matrix");
        isDense = oneOf(words[2], "coordinate", "array").equals("array");
        isPattern = oneOf(words[3], "real", "double", "integer", "pattern").equals("pattern");
        isSymmetric = !oneOf(words[4], "general", "symmetric", "hermitian").equals("general");
        if (isDense && isPattern) throw wrong("a pattern must have the format 'coordinate'");
    }

    private String oneOf(String word, String... known) {
        return Stream.of(known)
                .filter(word::equalsIgnoreCase)
                .findFirst()
                .orElseThrow(() ->
                        wrong("the header says '" + word + "', and the solver takes " + String.join(" or ", known)));
    }

    /** Returns how many entries follow. */
    private long readSize() {
        String[] words = nextData();
        if (words == null) throw new ExampleException(file + " ends before the line with the matrix's size.");
        requireWords(words, isDense ? List.of("rows", "columns") : List.of("rows", "columns", "entries"));
        rows = whole(words[0], "number of rows", 1, Integer.MAX_VALUE - 1);
        columns = whole(words[1], "number of columns", 1, Integer.MAX_VALUE - 1);
        if (isSymmetric && rows != columns) throw wrong("a symmetric matrix must be square");
        if (!isDense) return whole(words[2], "number of entries", 0, Integer.MAX_VALUE);
        return isSymmetric ? rows * (rows + 1L) / 2 : (long) rows * columns;
    }

    private void readEntries(long count) {
        int row = 0;
        int column = 0;
        for (long read = 0; read < count; read++) {
            String[] words = nextData();
            if (words == null)
                throw new ExampleException("%s ends after %d of its %d entries.".formatted(file, read, count));
            if (isDense) {
                requireWords(words, List.of("value"));
                add(row, column, number(words[0]));
                if (++row == rows) {
                    column++;
                    row = isSymmetric ? column : 0;
                }
            } else {
                requireWords(words, isPattern ? List.of("row", "column") : List.of("row", "column", "value"));
                add(
                        whole(words[0], "row", 1, rows) - 1,
                        whole(words[1], "column", 1, columns) - 1,
                        isPattern ? 1 : number(words[2]));
            }
        }
        if (nextData() != null) throw wrong("there are more than the " + count + " entries that the size announces");
    }

    private void add(int row, int column, double value) {
        entries.add(new Entry(row, column, value));
        if (!isSymmetric || row == column) return;
        if (triangle == Integer.compare(column, row)) {
            throw wrong("a symmetric file holds one triangle, and this one has entries on both sides of the diagonal."
                    + " If it holds the whole matrix, write 'general' in its header");
        }
        triangle = Integer.compare(row, column);
        entries.add(new Entry(column, row, value));
    }

    private void requireWords(String[] words, List<String> wanted) {
        if (words.length != wanted.size()) {
            throw wrong("expected '%s' with spaces between, but found '%s'"
                    .formatted(String.join(" ", wanted), String.join(" ", words)));
        }
    }

    private int whole(String word, String what, int least, int most) {
        double value = number(word);
        if (value != Math.rint(value) || value < least || value > most) {
            throw wrong("the %s is %s, but must be a whole number from %d to %d".formatted(what, word, least, most));
        }
        return (int) value;
    }

    private double number(String word) {
        double value = NUMBER.matcher(word).matches()
                ? Double.parseDouble(word.replace('d', 'e').replace('D', 'e'))
                : Double.NaN;
        if (!Double.isFinite(value)) throw wrong("'" + word + "' is not a finite number such as -1.5 or 2e-3");
        return value;
    }

    private String @Nullable [] nextData() {
        String[] words = nextLine();
        while (words != null && words[0].startsWith("%")) words = nextLine();
        return words;
    }

    /** Returns the words of the next line that has some, or null at the end. */
    private String @Nullable [] nextLine() {
        try {
            for (String next = text.readLine(); next != null; next = text.readLine()) {
                line++;
                String[] words = SPACE.splitAsStream(next)
                        .filter(word -> !word.isEmpty())
                        .toArray(String[]::new);
                if (words.length > 0) return words;
            }
            return null;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private ExampleException wrong(String problem) {
        return new ExampleException(file + ", line " + line + ": " + problem + ".");
    }
}
