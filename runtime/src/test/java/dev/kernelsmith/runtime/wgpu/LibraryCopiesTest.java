package dev.kernelsmith.runtime.wgpu;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LibraryCopiesTest {
    /** The files that Windows would refuse to delete. */
    private final Set<File> loaded = new HashSet<>();

    @TempDir
    Path temporary;

    private File unpack(String folder) throws IOException {
        return Files.createFile(Files.createDirectory(temporary.resolve(folder)).resolve("wgpu_native.dll"))
                .toFile();
    }

    private void discard(File copy) {
        LibraryCopies.discard(copy, file -> !loaded.contains(file) && file.delete());
    }

    private File run(String folder) throws IOException {
        File copy = unpack(folder);
        loaded.add(copy);
        discard(copy);
        return copy;
    }

    @Test
    void aCopyGoesAtOnceWhereItCan() throws IOException {
        discard(unpack("kernelsmith1"));
        assertThat(temporary).isEmptyDirectory();
    }

    @Test
    void elsewhereTheNextRunRemovesThoseOfEndedProcesses() throws IOException {
        File ended = run("kernelsmith1");
        run("kernelsmith2");
        unpack("kernelsmith3");
        loaded.remove(ended);
        run("kernelsmith4");
        assertThat(temporary.toFile().list()).containsExactlyInAnyOrder("kernelsmith2", "kernelsmith3", "kernelsmith4");

        loaded.clear();
        run("kernelsmith5");
        assertThat(temporary.toFile().list()).containsExactlyInAnyOrder("kernelsmith3", "kernelsmith5");
    }
}
