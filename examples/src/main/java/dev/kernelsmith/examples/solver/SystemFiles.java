package dev.kernelsmith.examples.solver;

import dev.kernelsmith.examples.ExampleException;
import dev.kernelsmith.examples.OutputFile;
import dev.kernelsmith.examples.solver.MatrixMarket.Entry;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Reads a system of equations from Matrix Market files, refuses one that the method cannot solve, and writes a solution. */
public final class SystemFiles {
    /** The halves of a symmetric matrix may have been added up in different orders. */
    private static final double ROUNDING = 1e-12;

    private SystemFiles() {}

    /** @param notes is told of each choice that the file has left open */
    public static Csr readMatrix(Path file, Consumer<String> notes) {
        MatrixMarket read = new MatrixMarket(file);
        if (read.rows() != read.columns()) {
            throw new ExampleException("%s has %d rows and %d columns, but the matrix must be square."
                    .formatted(file, read.rows(), read.columns()));
        }
        if (read.isPattern()) notes.accept("The file is a pattern without values, so each entry counts as 1.");
        List<Entry> entries = merged(read.entries());
        if (entries.size() < read.entries().size())
            notes.accept("Entries that have the same row and column were added up.");
        requirePositiveDiagonal(file, read.rows(), entries);
        int[] rowStart = new int[read.rows() + 1];
        entries.forEach(entry -> rowStart[entry.row() + 1]++);
        Arrays.parallelPrefix(rowStart, Integer::sum);
        Csr matrix = new Csr(
                rowStart,
                entries.stream().mapToInt(Entry::column).toArray(),
                entries.stream().mapToDouble(Entry::value).toArray());
        entries.forEach(entry -> requireMirrored(file, matrix, entry));
        return matrix;
    }

    /** Reads a matrix of one column, or of one row. */
    public static double[] readVector(Path file, int length) {
        MatrixMarket read = new MatrixMarket(file);
        if (Math.min(read.rows(), read.columns()) != 1 || Math.max(read.rows(), read.columns()) != length) {
            throw new ExampleException("%s is %d by %d, but the right-hand side must be %d by 1."
                    .formatted(file, read.rows(), read.columns(), length));
        }
        double[] vector = new double[length];
        read.entries().forEach(entry -> vector[entry.row() + entry.column()] += entry.value());
        return vector;
    }

    public static void writeVector(OutputFile file, double[] vector) {
        String text = Arrays.stream(vector)
                .mapToObj(Double::toString)
                .collect(Collectors.joining(
                        "\n", "%%MatrixMarket matrix array real general\n" + vector.length + " 1\n", "\n"));
        file.write(bytes -> bytes.write(text.getBytes(StandardCharsets.UTF_8)));
    }

    /** Returns one entry for each place, in the order of rows and then columns. */
    private static List<Entry> merged(List<Entry> entries) {
        Comparator<Entry> byPlace = Comparator.comparingInt(Entry::row).thenComparingInt(Entry::column);
        List<Entry> merged = new ArrayList<>();
        for (Entry entry : entries.stream().sorted(byPlace).toList()) {
            int last = merged.size() - 1;
            if (last < 0 || byPlace.compare(merged.get(last), entry) != 0) merged.add(entry);
            else
                merged.set(
                        last,
                        new Entry(entry.row(), entry.column(), merged.get(last).value() + entry.value()));
        }
        return merged;
    }

    private static void requirePositiveDiagonal(Path file, int rows, List<Entry> sorted) {
        int next = 0;
        for (Entry entry : sorted) {
            if (entry.row() == next && entry.column() == next && entry.value() > 0) next++;
        }
        if (next < rows) {
            throw new ExampleException(
                    ("%s has no positive value on the diagonal in row %d, so the matrix is not positive definite."
                                    + " The conjugate gradient method cannot solve it.")
                            .formatted(file, next + 1));
        }
    }

    private static void requireMirrored(Path file, Csr matrix, Entry entry) {
        double mirrored = matrix.at(entry.column(), entry.row());
        double scale =
                Math.sqrt(matrix.at(entry.row(), entry.row())) * Math.sqrt(matrix.at(entry.column(), entry.column()));
        if (Math.abs(entry.value() - mirrored) > ROUNDING * scale) {
            throw new ExampleException(
                    ("%s is not symmetric, as the conjugate gradient method needs: row %d, column %d is %s, and row %3$d,"
                                    + " column %2$d is %5$s. If the file holds one triangle, write 'symmetric' in its header.")
                            .formatted(file, entry.row() + 1, entry.column() + 1, entry.value(), mirrored));
        }
    }
}
