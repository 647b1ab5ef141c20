package dev.kernelsmith.examples;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Locale;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Stream;

/** A file that appears whole or not at all, and replaces another only when that was asked for. */
public final class OutputFile {
    /** What goes into the file. */
    public interface Content {
        void writeTo(OutputStream bytes) throws IOException;
    }

    private final Path path;
    private final Path folder;
    private final boolean replace;

    /** Refuses a bad path at once, before any work is done for it. */
    public OutputFile(Path path, boolean replace) {
        this.path = path;
        this.replace = replace;
        if (Files.isDirectory(path)) throw new ExampleException(path + " is a folder. Name a file in it.");
        if (isTaken(path) && !Files.isRegularFile(path)) throw new ExampleException(path + " is no ordinary file.");
        if (isTaken(path) && !replace) throw exists();
        folder = Objects.requireNonNull(path.toAbsolutePath().getParent());
        if (!Files.isDirectory(folder)) throw new ExampleException("The folder " + folder + " does not exist.");
        if (!Files.isWritable(folder) || (isTaken(path) && !Files.isWritable(path))) {
            throw cannotWrite(new AccessDeniedException(path.toString()));
        }
    }

    /** The first of {@code orbit.gif}, {@code orbit-2.gif} and so on that is free. */
    public static OutputFile numbered(Path wish) {
        Path path = wish;
        for (int number = 2; isTaken(path); number++) {
            path = Path.of(wish.toString().replaceFirst("\\.\\w+$", "-" + number + "$0"));
        }
        return new OutputFile(path, false);
    }

    public boolean endsWith(String... extensions) {
        return Stream.of(extensions).anyMatch(path.toString().toLowerCase(Locale.ROOT)::endsWith);
    }

    public void write(Content content) {
        Path partial = folder.resolve("." + UUID.randomUUID() + ".partial");
        partial.toFile().deleteOnExit(); // for Ctrl-C
        try {
            try {
                try (OutputStream bytes = new BufferedOutputStream(Files.newOutputStream(partial))) {
                    content.writeTo(bytes);
                }
                if (replace) Files.move(partial, path, StandardCopyOption.ATOMIC_MOVE);
                else Files.move(partial, path);
            } finally {
                Files.deleteIfExists(partial);
            }
        } catch (FileAlreadyExistsException e) {
            throw exists();
        } catch (IOException e) {
            throw cannotWrite(e);
        }
    }

    @Override
    public String toString() {
        return path.toString();
    }

    private static boolean isTaken(Path path) {
        return Files.exists(path, LinkOption.NOFOLLOW_LINKS);
    }

    private ExampleException exists() {
        return new ExampleException(path + " exists. Name another file, or add --force to replace it.");
    }

    private ExampleException cannotWrite(IOException cause) {
        String reason = cause instanceof AccessDeniedException ? "permission denied" : cause.getMessage();
        return new ExampleException("Cannot write " + path + " (" + reason + ").", cause);
    }
}
