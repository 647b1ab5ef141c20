package dev.kernelsmith.examples.solver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kernelsmith.examples.ExampleException;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** In the files here a semicolon stands for the end of a line, and {@code MM} for the header's first two words. */
class SystemFilesTest {
    private static final double[][] MATRIX = {{4, -1, 0}, {-1, 3, 2}, {0, 2, 5}};
    private static final String LOWER = "MM coordinate real symmetric;3 3 5;1 1 4;2 1 -1;2 2 3;3 2 2;3 3 5;";

    @TempDir
    Path folder;

    private final List<String> notes = new ArrayList<>();

    private Path file(String text, String lineEnd, Charset charset) throws IOException {
        return Files.writeString(
                folder.resolve("a.mtx"),
                text.replace("MM", "%%MatrixMarket matrix").replace(";", lineEnd),
                charset);
    }

    private Path file(String text) throws IOException {
        return file(text, "\n", StandardCharsets.UTF_8);
    }

    private double[][] read(Path file) {
        Csr matrix = SystemFiles.readMatrix(file, notes::add);
        double[][] dense = new double[matrix.rows()][matrix.rows()];
        for (int row = 0; row < dense.length; row++) {
            for (int column = 0; column < dense.length; column++) dense[row][column] = matrix.at(row, column);
        }
        return dense;
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                LOWER,
                "MM coordinate integer symmetric;3 3 5;3 3 5;2 3 2;1 2 -1;2 2 3;1 1 4",
                "MM coordinate real general;3 3 7;1 1 4;2 1 -1;1 2 -1;2 2 3;3 2 2;2 3 2;3 3 5;",
                ";%%matrixmarket MATRIX Coordinate Real Symmetric ;% by hand;;%;  3\t3  5 ;1 1 .4D+01;% next;2 1 -1.;;2 2 +3e0;3.0 2 2;3 3 5;;",
                "MM array real general;3 3;4;-1;0;-1;3;2;0;2;5;",
                "MM array real symmetric;3 3;4;-1;0;3;2;5;"
            })
    void eachFormGivesTheSameMatrix(String text) throws IOException {
        assertThat(read(file(text))).isDeepEqualTo(MATRIX);
        assertThat(notes).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
    void windowsMayHaveSavedIt(String charset) throws IOException {
        assertThat(read(file("\uFEFF" + LOWER, "\r\n", Charset.forName(charset))))
                .isDeepEqualTo(MATRIX);
    }

    @Test
    void duplicatesAreAddedUp() throws IOException {
        assertThat(read(file("MM coordinate real symmetric;3 3 7;1 1 1;3 2 0.5;2 1 -1;2 2 3;3 2 1.5;3 3 5;1 1 3")))
                .isDeepEqualTo(MATRIX);
        assertThat(notes).singleElement().asString().contains("added up");
    }

    @Test
    void aPatternHasOnes() throws IOException {
        assertThat(read(file("MM coordinate pattern symmetric;2 2 3;1 1;2 1;2 2")))
                .isDeepEqualTo(new double[][] {{1, 1}, {1, 1}});
        assertThat(notes).singleElement().asString().contains("counts as 1");
    }

    @Test
    void aRightHandSideIsDenseOrSparse() throws IOException {
        assertThat(SystemFiles.readVector(file("MM array real general;3 1;7;0;9"), 3))
                .containsExactly(7, 0, 9);
        Path sparse = file("MM coordinate real general;1 3 2;1 3 9;1 1 7");
        assertThat(SystemFiles.readVector(sparse, 3)).containsExactly(7, 0, 9);
        assertThatThrownBy(() -> SystemFiles.readVector(sparse, 4)).hasMessageContaining("must be 4 by 1");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            ""                                                     | does not begin with
            1 1 1;1 1 4                                            | does not begin with
            MM coordinate real;1 1 1;1 1 4                         | line 1: the header needs four words
            MM coordinate complex general;1 1 1;1 1 4 0            | the header says 'complex'
            MM coordinate real skew-symmetric;2 2 1;2 1 4          | the header says 'skew-symmetric'
            MM coordinate real general;% nothing                   | ends before the line with the matrix's size
            MM coordinate real general;2 3 1;1 1 4                 | must be square
            MM coordinate real general;2 2 2;1 1 4                 | ends after 1 of its 2 entries
            MM coordinate real general;1 1 1;1 1 4;1 1 4           | line 4: there are more than the 1 entries
            MM coordinate real general;2 2 2;0 0 4;1 1 4           | line 3: the row is 0, but must be a whole number from 1 to 2
            MM coordinate real general;1 1 1;1 1 4,5               | line 3: '4,5' is not a finite number
            MM coordinate real general;1 1 1;1 1 NaN               | 'NaN' is not a finite number
            MM coordinate real general;1 1 1;1,1,4                 | expected 'row column value' with spaces between
            MM coordinate pattern general;1 1 1;1 1 4              | expected 'row column' with
            MM coordinate real symmetric;2 2 4;1 1 4;2 1 1;1 2 1;2 2 4 | line 5: a symmetric file holds one triangle
            MM coordinate real general;2 2 3;1 1 4;2 1 1;2 2 4     | row 2, column 1 is 1.0, and row 1, column 2 is 0.0
            MM coordinate pattern symmetric;2 2 2;1 1;2 1          | no positive value on the diagonal in row 2
            MM coordinate real general;2000000000 2000000000 1;1 1 4 | no positive value on the diagonal in row 2
            """)
    void aFileThatCannotBeSolvedIsRefusedWithTheCause(String text, String cause) throws IOException {
        Path file = file(text);
        assertThatThrownBy(() -> read(file))
                .isInstanceOf(ExampleException.class)
                .hasMessageContaining(cause);
    }
}
