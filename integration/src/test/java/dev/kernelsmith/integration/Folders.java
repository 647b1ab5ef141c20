package dev.kernelsmith.integration;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** Files and folders, without checked exceptions. */
final class Folders {
    /** An operation on files. */
    interface Operation<T> {
        T run() throws IOException;
    }

    private Folders() {}

    static <T> T unchecked(Operation<T> operation) {
        try {
            return operation.run();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static String read(Path file) {
        return unchecked(() -> Files.readString(file));
    }

    static Path write(Path file, String text) {
        create(file.getParent());
        return unchecked(() -> Files.writeString(file, text));
    }

    static void replace(Path file, String before, String after) {
        assertThat(read(file)).contains(before);
        write(file, read(file).replace(before, after));
    }

    static Path create(Path folder) {
        return unchecked(() -> Files.createDirectories(folder));
    }

    /** {@return nothing if there is no such folder} */
    static List<Path> list(Path folder) {
        if (!Files.isDirectory(folder)) return List.of();
        try (Stream<Path> entries = unchecked(() -> Files.list(folder))) {
            return entries.sorted().toList();
        }
    }

    /** {@return the files at any depth whose names end so} */
    static List<Path> find(Path folder, String ending) {
        return walk(folder).stream()
                .filter(file -> Files.isRegularFile(file) && file.toString().endsWith(ending))
                .toList();
    }

    /** Copies a file, or a folder with all in it. */
    static Path copy(Path source, Path target) {
        for (Path file : find(source, "")) {
            Path copy = target.resolve(source.relativize(file));
            create(copy.getParent());
            unchecked(() -> Files.copy(file, copy));
        }
        return target;
    }

    /** Follows no link. */
    static void delete(Path folder) {
        if (!Files.exists(folder)) return;
        walk(folder).stream()
                .sorted(Comparator.reverseOrder())
                .forEach(entry -> unchecked(() -> Files.deleteIfExists(entry)));
    }

    static List<String> entries(Path jar) {
        return unchecked(() -> {
            try (ZipFile zip = new ZipFile(jar.toFile())) {
                return zip.stream().map(ZipEntry::getName).toList();
            }
        });
    }

    static String read(Path jar, String entry) {
        return unchecked(() -> {
            try (FileSystem zip = FileSystems.newFileSystem(jar)) {
                return Files.readString(zip.getPath(entry));
            }
        });
    }

    private static List<Path> walk(Path folder) {
        try (Stream<Path> entries = unchecked(() -> Files.walk(folder))) {
            return entries.sorted().toList();
        }
    }
}
