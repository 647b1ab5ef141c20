package dev.kernelsmith.conformance.language;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.kernelsmith.conformance.harness.Classes;
import dev.kernelsmith.conformance.harness.Device;
import dev.kernelsmith.conformance.harness.Extent;
import dev.kernelsmith.conformance.harness.Javac;
import dev.kernelsmith.conformance.harness.KernelMethod;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** A file means the same, and has the same line numbers, however it is encoded. */
class SourceFormsTest {
    private static final String SOURCE = """
            import dev.kernelsmith.annotation.*;
            public class Forms {
                /* größe */ static final String TEXT = \"""
                    @Kernel static void fake() { ÿ
                    \""";
                sealed interface Shape permits Dot {}
                record Dot(int x) implements Shape {}
                static boolean other(Object o) { return o instanceof Dot dot && dot.x() > 0; }
                @Kernel
                public static void run(@GlobalId int i, int[] out) {
                    int größe = 'é' + i; // ñ
                    out[i] = größe * 2
                        + '\\t';
                }
            }
            """;

    @TestFactory
    List<DynamicTest> givesJavasAnswerAndLine() {
        return List.of(
                form("CRLF", SOURCE.replace("\n", "\r\n"), StandardCharsets.UTF_8),
                form("CR", SOURCE.replace("\n", "\r"), StandardCharsets.UTF_8),
                form(
                        "tabs and form feeds",
                        SOURCE.replace("    ", "\t").replace("; //", ";\f//"),
                        StandardCharsets.UTF_8),
                form("Latin-1", SOURCE, StandardCharsets.ISO_8859_1),
                form("UTF-16 with a byte order mark", SOURCE, StandardCharsets.UTF_16),
                form(
                        "a name outside the basic plane",
                        SOURCE.replace("größe", Character.toString(0x1D465)),
                        StandardCharsets.UTF_8),
                form("unicode escapes", escaped("ößéñÿ*o"), StandardCharsets.US_ASCII),
                form(
                        "an escaped line end",
                        SOURCE.replace("// ñ", "// \\" + "u000a größe++;"),
                        StandardCharsets.UTF_8));
    }

    private static String escaped(String characters) {
        return SOURCE.chars()
                .mapToObj(c -> characters.indexOf(c) < 0 ? Character.toString(c) : "\\" + "u%04x".formatted(c))
                .collect(joining());
    }

    private static DynamicTest form(String name, String source, Charset encoding) {
        return dynamicTest(name, () -> {
            try (Classes classes = Classes.temporary()) {
                Path file = Files.writeString(classes.path().resolve("Forms.java"), source, encoding);
                assertThat(Javac.compile(classes.path(), file, encoding)).isEmpty();
                KernelMethod kernel = classes.kernel("Forms", "run");
                for (Device device : Device.selected()) {
                    kernel.assertMatchesJava(device, Extent.of(3), new int[3]);
                    kernel.assertFaultsLikeJava(device, "index 3 ", Extent.of(4), new int[3]);
                }
            }
        });
    }
}
