package dev.kernelsmith.natives;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.concurrent.locks.ReentrantLock;

/** Folders kept between builds. An entry appears whole or not at all, and a damaged one is obtained again. */
final class Cache {
    private static final String CHECKSUMS = "SHA256SUMS";
    private static final int DIGEST_LENGTH = 64;

    // A file lock excludes other processes only.
    private static final ReentrantLock THREADS = new ReentrantLock();

    /** Fills an entry. */
    interface Filler {
        /** Writes into an empty folder, and returns the files whose damage should void the entry. */
        List<Path> fill(Path directory) throws IOException;
    }

    private final Path root;

    Cache(Path root) {
        this.root = root;
    }

    Path obtain(String name, Filler filler) throws IOException {
        Path entry = root.resolve(name);
        if (isIntact(entry)) return entry;
        THREADS.lock();
        try (FileChannel lock = openLock(name)) {
            lock.lock();
            if (!isIntact(entry)) replace(entry, filler);
            return entry;
        } finally {
            THREADS.unlock();
        }
    }

    private FileChannel openLock(String name) throws IOException {
        try {
            Files.createDirectories(root);
            return FileChannel.open(root.resolve(name + ".lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        } catch (IOException e) {
            throw new IOException(
                    "Cannot write the cache " + root + " (" + e + "). Name another with -Dkernelsmith.cache=FOLDER.",
                    e);
        }
    }

    private static void replace(Path entry, Filler filler) throws IOException {
        Path staging = entry.resolveSibling(entry.getFileName() + ".partial");
        FileTrees.delete(staging);
        Files.createDirectory(staging);
        try {
            StringBuilder checksums = new StringBuilder();
            for (Path file : filler.fill(staging)) {
                checksums.append(FileTrees.sha256(file) + "  " + staging.relativize(file) + "\n");
            }
            Files.writeString(staging.resolve(CHECKSUMS), checksums);
            FileTrees.delete(entry);
            Files.move(staging, entry, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            FileTrees.delete(staging);
        }
    }

    private static boolean isIntact(Path entry) {
        try {
            List<String> lines = Files.readAllLines(entry.resolve(CHECKSUMS));
            for (String line : lines) {
                if (line.length() <= DIGEST_LENGTH + 2) return false;
                FileTrees.requireSha256(
                        entry.resolve(line.substring(DIGEST_LENGTH + 2)), line.substring(0, DIGEST_LENGTH));
            }
            return !lines.isEmpty();
        } catch (IOException missingOrChanged) {
            return false;
        }
    }
}
