package dev.kernelsmith.processor;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A kernel's Javadoc in its launcher, which must pass javac's strictest checks wherever the kernel does. */
class JavadocTest {
    @TempDir
    Path folder;

    private String launcher(String above) {
        String source = "package p; import java.util.List;" + Build.IMPORTS + """
                public class K {
                    static final int OPEN = 3;
                    private static final int SECRET = 41;
                    private record Hidden() {}
                    static <T extends Number> void helper(List<T> list, T[] more) {}
                %s
                    @Kernel static void k(@GlobalId int i, float a, float[] x) { x[i] = a; }
                }""".formatted(above);
        return strictly(source).file("p/KGpu.java");
    }

    private Build strictly(String source) {
        return Build.of(folder, source, "-Xlint:all", "-Xdoclint:all,-missing", "-Werror");
    }

    @Test
    void bothLaunchMethodsHaveItsWords() {
        String launcher = launcher("""
                /**
                 * Fills an array: größe &lt; 100%.
                 * <pre>
                 *   indented
                 * </pre>
                 *
                 * @param i the index
                 * @param x the target,
                 * of any length
                 * @throws ArrayIndexOutOfBoundsException if it is short
                 * @since 2
                 */""");
        String start = """
                /**
                 * Fills an array: gr\\u00f6\\u00dfe &lt; 100%.
                 * <pre>
                 *   indented
                 * </pre>
                 *
                """.indent(4);
        String end = """
                 * @param a as in the kernel
                 * @param x the target,
                 * of any length
                 * @since 2
                 */
                void k(""".indent(4).stripTrailing();

        assertThat(launcher)
                .contains(start + "     * <p>Uploads", start + "     * <p>Queues", end)
                .doesNotContain("the index", "@throws");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "{@link List} | {@link java.util.List}",
                "{@linkplain List#size() its size} | {@linkplain java.util.List#size() its size}",
                "{@link #helper(List, Number[])} | {@link p.K#helper(java.util.List, java.lang.Number[])}",
                "{@link #helper} | {@link p.K#helper}",
                "{@link java.util} | {@link java.util}",
                "{@value #OPEN} | {@value p.K#OPEN}",
                "{@value #SECRET} | {@code 41}",
                "{@link Hidden} | {@code Hidden}",
                "{@link #SECRET the secret} | the secret",
                "@see Workgroup#barrier() | @see dev.kernelsmith.intrinsic.Workgroup#barrier()",
                "@see Hidden | @see \"Hidden\"",
                "@param a as {@link List} has it | @param a as {@link java.util.List} has it",
                "C:\\u005cusers | C:\\u005cusers"
            })
    void referencesStillResolve(String written, String generated) {
        assertThat(launcher("/** Fills.\n * " + written + "\n */")).contains("* " + generated + "\n");
    }

    @Test
    void deprecationCarriesOver() {
        assertThat(launcher("/** @deprecated Use another. */ @Deprecated(since = \"2\", forRemoval = true)"))
                .contains(
                        "@deprecated Use another.", "@java.lang.Deprecated(since=\"2\", forRemoval=true)\n    void k(");
    }

    @Test
    void anAuxiliaryClassDrawsNoWarning() {
        assertThat(strictly(Build.IMPORTS + "class Other { @Kernel static void k(int[] x) {} }")
                        .messages())
                .isEmpty();
    }

    @Test
    @EnabledForJreRange(minVersion = 23)
    void markdownStaysMarkdown() {
        assertThat(launcher("/// Fills *all* of `x`, as a [List] would: */\n/// @param x the **target**"))
                .contains("/// Fills *all* of `x`", "java.util.List", "/// @param x the **target**");
    }
}
