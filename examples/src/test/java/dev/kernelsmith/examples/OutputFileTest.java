package dev.kernelsmith.examples;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OutputFileTest {
    @TempDir
    Path folder;

    @Test
    void aFailureHalfWayLeavesTheOldFileAndNothingElse() throws IOException {
        Path file = Files.writeString(folder.resolve("out.gif"), "old");
        assertThatThrownBy(() -> new OutputFile(file, true).write(bytes -> {
                    bytes.write(new byte[100_000]);
                    throw new IOException("No space left on device");
                }))
                .hasMessageContaining("No space left");
        assertThat(file).hasContent("old");
        assertThat(folder.toFile().list()).containsExactly("out.gif");
    }

    @Test
    void aFileThatAppearsDuringTheWorkIsKept() throws IOException {
        OutputFile output = new OutputFile(folder.resolve("out.gif"), false);
        Path file = Files.writeString(folder.resolve("out.gif"), "theirs");
        assertThatThrownBy(() -> output.write(bytes -> bytes.write('x'))).hasMessageContaining("exists");
        assertThat(file).hasContent("theirs");
    }

    @Test
    void aTakenDefaultNameIsNumbered() throws IOException {
        for (char content = 'a'; content <= 'c'; content++) {
            char written = content;
            OutputFile.numbered(folder.resolve("orbit.gif")).write(bytes -> bytes.write(written));
        }
        assertThat(folder.resolve("orbit.gif")).hasContent("a");
        assertThat(folder.resolve("orbit-3.gif")).hasContent("c");
    }

    @Test
    void aBadPathIsRefusedAtOnce() {
        assertThatThrownBy(() -> new OutputFile(folder.resolve("absent/out.png"), true))
                .hasMessageContaining("absent does not exist");
        assertThatThrownBy(() -> new OutputFile(folder, true)).hasMessageContaining("is a folder");
    }
}
