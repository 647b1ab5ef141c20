package dev.kernelsmith.processor;

import static dev.kernelsmith.processor.StageListings.count;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Which elements of a local array are cleared, and how often. */
class ClearingTest {
    private static final String ARRAY = "float[] t = new float[100];";
    private static final String FILL = ARRAY + "for (int k = 0; k < n; k++) t[k] = x[k];";

    @TempDir
    Path folder;

    private Build build(String body) {
        return Build.ofMembers(
                folder,
                "@Kernel static void k(@GlobalId int i, int n, float[] x) {" + body + "}",
                "-Akernelsmith.printIr=share-storage");
    }

    private String lowered(String body) {
        String listing = build(body).file("KGpu.k.ir");
        int start = listing.indexOf("// after share-storage (ptx)\n");
        return listing.substring(start, listing.indexOf("\n}", start));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "float[] t = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17}; x[i] = t[n];",
                ARRAY + "for (int k = 0; k < 100; k++) t[k] = x[k]; x[i] = t[n];",
                FILL + "for (int k = 1; k < n; k++) x[i] += t[k] * t[k - 1];",
                FILL + "x[i] = t[n - 1];"
            })
    void anArrayThatIsWrittenFirstIsNotCleared(String body) {
        assertThat(lowered(body)).contains(" uncleared").doesNotContain("] = 0.0f");
        assertThat(build(body).file("KGpu.k.ptx")).contains(".local").doesNotContain("{0, 0, 0, 0}");
    }

    @Test
    void aFewElementsAreClearedOneByOne() {
        String code = lowered(ARRAY + "for (int k = 1; k <= n; k++) t[k] = t[k - 1] + x[k]; x[i] = t[n] + t[7];");
        assertThat(code).contains(" uncleared", "[0] = 0.0f", "[7] = 0.0f");
        assertThat(count(code, "] = 0.0f")).isEqualTo(2);
    }

    @Test
    void anyOtherArrayIsClearedOnce() {
        assertThat(lowered(FILL + "x[i] = t[n];")).doesNotContain(" uncleared", "] = 0.0f");
        assertThat(lowered("for (int j = 0; j < n; j++) {" + FILL + "x[i] += t[n]; }"))
                .contains(" uncleared", "] = 0.0f");
    }
}
