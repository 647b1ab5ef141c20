package dev.kernelsmith.processor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kernelsmith.processor.diagnostic.Problem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each file in {@code diagnostics/} has a comment with the number in front of every piece of code that must be reported. */
class DiagnosticsTest {
    private static final Path CASES = Path.of("src/test/resources/diagnostics");
    private static final Pattern MARK = Pattern.compile("/\\*(KS\\d{3})\\*/ ?");

    @TempDir
    Path folder;

    static List<Path> cases() throws IOException {
        try (Stream<Path> files = Files.list(CASES)) {
            return files.sorted().toList();
        }
    }

    @ParameterizedTest
    @MethodSource("cases")
    void reportsExactlyWhatIsMarked(Path file) throws IOException {
        String source = Build.IMPORTS + Files.readString(file);
        List<String> expected = MARK.matcher(source)
                .results()
                .map(mark -> mark.group(1) + " at " + excerpt(source, mark.end()))
                .toList();

        List<String> reported = Build.of(folder, source).diagnostics().stream()
                .map(each -> each.getMessage(Locale.ROOT).replaceFirst("(?s)^\\[(KS\\d+)].*", "$1") + " at "
                        + excerpt(source, (int) each.getStartPosition()))
                .toList();

        assertThat(expected).isNotEmpty();
        assertThat(reported).containsExactlyInAnyOrderElementsOf(expected);
    }

    private static String excerpt(String source, int start) {
        return start + ": "
                + source.substring(Math.max(start, 0)).lines().findFirst().orElse("");
    }

    @ParameterizedTest
    @EnumSource(Problem.class)
    void hasATestAndADocsEntry(Problem problem) throws IOException {
        StringBuilder tests = new StringBuilder();
        try (Stream<Path> files = Files.walk(Path.of("src/test"))) {
            for (Path file : files.filter(Files::isRegularFile).toList()) tests.append(Files.readString(file));
        }
        assertThat(tests.indexOf(problem.code()))
                .as("a test of " + problem.code())
                .isNotNegative();
        assertThat(Files.readString(Path.of("../docs/diagnostics.md"))).contains("| " + problem.code() + " |");
    }

    @Test
    void namesTheCallChain() {
        Build build = Build.ofMembers(folder, """
                @Kernel static void k(@GlobalId int i, long[] x) { x[i] = outer(); }
                static long outer() { return inner(); }
                static long inner() { return System.nanoTime(); }""");

        assertThat(build.messages())
                .singleElement()
                .asString()
                .contains("System.nanoTime() cannot run on a GPU")
                .containsPattern("K.k \\(K.java:\\d+\\) -> K.outer \\(K.java:\\d+\\) -> K.inner");
    }

    @Test
    void anEarlyReturnIsNamedAsTheCauseOfADivergentBarrier() {
        Build build = Build.ofMembers(folder, """
                @Kernel static void k(@GlobalId int i, int n) {
                    if (i >= n)
                        return;
                    Workgroup.barrier();
                }""");

        assertThat(build.messages().get(0)).contains("under which some leave at", "need no early return");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "@Kernel static void k(float[] x) { Vector v = Vector.load(x); }",
                "@Kernel static void k(float[] x) { x[0] = new Vector(1).x(); }",
                "@Kernel static void k(float[] x) { x[0] = Vector.sum(x); }",
                "@Kernel static void k(Vector[] x) {}",
                "record P(Vector v) {} @Kernel static void k(P[] x) {}",
                "static final Vector UP = null; @Kernel static void k(float[] x) { x[0] = UP.x(); }",
                "static int f(Vector v) { return 0; } @Kernel static void k(int[] x) { x[0] = f(v -> v); }"
            })
    void aForgottenImportIsNotBlamedOnTheGpu(String members) {
        assertThat(Build.ofMembers(folder, members).messages())
                .filteredOn(message -> message.startsWith("[KS"))
                .singleElement()
                .asString()
                .contains("KS021", "cannot find symbol `Vector`", "Import");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "float[] | sum[0] | Atomics.add(sum, index, value)",
                "int[][] | sum[0][0] | Atomics.add(sum[row], index, value)",
                "long[] | sum[0] | Atomics.add(sum, index, value)",
                "double[] | sum[0] | Atomics.add(sum, index, value)`, which on doubles needs the device feature atomics64",
                "short[] | sum[0] | Atomics cannot update a short[], so otherwise combine"
            })
    void theAdviceOnARaceFitsTheArray(String type, String element, String advice) {
        assertThat(Build.ofMembers(
                                folder,
                                "@Kernel static void k(@GlobalId int i, %s sum) { %s += i; }".formatted(type, element))
                        .messages())
                .singleElement()
                .asString()
                .contains("KS023", "reduce = Reduce.SUM", advice);
    }

    @Test
    void refusesAnUnknownPass() {
        assertThat(Build.ofMembers(folder, "@Kernel static void k() {}", "-Akernelsmith.disablePasses=ranges,unrol")
                        .messages())
                .singleElement()
                .asString()
                .contains("KS028", "`unrol`", "unroll-open");
    }

    @Test
    void refusesAnUnknownStageOrSwitch() {
        assertThat(Build.ofMembers(folder, "@Kernel static void k() {}", "-Akernelsmith.printIr=gard")
                        .messages())
                .singleElement()
                .asString()
                .contains("KS028", "`gard`", "guard");
        assertThat(Build.ofMembers(folder, "@Kernel static void k() {}", "-Akernelsmith.verify=yes")
                        .messages())
                .singleElement()
                .asString()
                .contains("KS028", "`yes`", "`true`");
    }

    @Test
    void reportsAHelperThatHasNoCode() {
        Build build = Build.ofMembers(folder, "static native int f(); @Kernel static void k(int[] x) { x[0] = f(); }");

        assertThat(build.messages()).singleElement().asString().contains("KS016", "K.f()");
    }
}
