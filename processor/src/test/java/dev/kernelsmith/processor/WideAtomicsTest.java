package dev.kernelsmith.processor;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Which atomic operations need {@code atomics64}, and what an atomic read makes of its array. */
class WideAtomicsTest {
    private static final String REQUIRES = "requires(\"atomics64\"";

    @TempDir
    Path folder;

    private Build build(String body) {
        return Build.ofMembers(
                folder,
                "static final int[] TABLE = {1, 2};"
                        + "@Kernel static void k(@GlobalId int i, int[] x, long[] a, long[] b, double[] d) {" + body
                        + "}");
    }

    @Test
    void anUnseenSumOfLongsDoesNotNeedTheFeature() {
        assertThat(build("long unused = Atomics.add(a, 0, i);").file("KGpu.java"))
                .contains("requires(\"i64\"")
                .doesNotContain(REQUIRES);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "b[i] = Atomics.add(a, 0, 1);",
                "b[i] = Atomics.get(a, 0);",
                "Atomics.max(a, 0, i);",
                "Atomics.add(d, 0, i);"
            })
    void allElseDoes(String body) {
        assertThat(build(body).file("KGpu.java")).contains(REQUIRES);
    }

    @Test
    void anArrayThatIsOnlyReadAtomicallyIsNotWritten() {
        assertThat(build("a[i] = Atomics.get(x, i);").file("KGpu.java"))
                .contains("array(\"x\", int[].class, \"read\")");
    }

    @Test
    void aTableIsReadPlainly() {
        assertThat(build("x[i] = Atomics.get(TABLE, i);").messages())
                .singleElement()
                .asString()
                .contains("KS014", "read it without Atomics");
    }
}
