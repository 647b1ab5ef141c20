package dev.kernelsmith.processor;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** How a file is stored does not change the shader. */
class SourceFormsTest {
    private static final String SOURCE = Build.IMPORTS + """
            class K {
                // Größe
                @Kernel static void k(@GlobalId int i, int[] x) {
                    int größe = 'é' + x[i];
                    x[i] = größe
                            / x[0];
                }
            }
            """;

    @TempDir
    Path folder;

    static Stream<Arguments> forms() {
        return Stream.of(
                Arguments.of("CRLF", SOURCE.replace("\n", "\r\n"), "UTF-8"),
                Arguments.of("CR", SOURCE.replace("\n", "\r"), "UTF-8"),
                Arguments.of("tabs", SOURCE.replace("    ", "\t"), "UTF-8"),
                Arguments.of(
                        "escapes",
                        SOURCE.replace("ö", "\\u00f6")
                                .replace("é", "\\uu00e9")
                                .replace("{", "\\u007b")
                                .replace("/ x", "\\u002f x"),
                        "UTF-8"),
                Arguments.of("Latin-1", SOURCE, "ISO-8859-1"),
                Arguments.of("UTF-16 with a BOM", SOURCE, "UTF-16"));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("forms")
    void givesTheSameShader(String name, String source, String encoding) {
        Map<String, byte[]> files = Map.of("K.java", source.getBytes(Charset.forName(encoding)));
        Build build = Build.of(folder, files, List.of(new KernelProcessor()), "-encoding", encoding);

        assertThat(build.file("KGpu.k.wgsl")).isEqualTo(Build.of(folder, SOURCE).file("KGpu.k.wgsl"));
    }
}
