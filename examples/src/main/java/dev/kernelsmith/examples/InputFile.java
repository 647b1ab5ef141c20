package dev.kernelsmith.examples;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** Reads a user's file, or says in a line why not. */
public final class InputFile {
    private InputFile() {}

    public static byte[] read(Path file) {
        if (Files.isDirectory(file)) throw new ExampleException(file + " is a folder. Name a file in it.");
        try {
            if (Files.size(file) >= Integer.MAX_VALUE) throw new ExampleException(file + " is larger than 2 GB.");
            return Files.readAllBytes(file);
        } catch (NoSuchFileException e) {
            throw new ExampleException(file + " does not exist.", e);
        } catch (IOException e) {
            String reason = e instanceof AccessDeniedException ? "permission denied" : e.getMessage();
            throw new ExampleException("Cannot read " + file + " (" + reason + ").", e);
        }
    }
}
