package dev.kernelsmith.runtime.wgpu;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.util.function.Predicate;

/**
 * Removes the temporary copies of the library, each of which has a folder of its own. Windows keeps the file of a loaded
 * library until its process has ended, so there a copy is marked, and a later run removes it.
 */
final class LibraryCopies {
    static final String FOLDER_PREFIX = "kernelsmith";

    /** An unmarked copy may be one that another process is about to load. */
    private static final String MARK = "loaded";

    private static final System.Logger LOG = System.getLogger("dev.kernelsmith");

    private LibraryCopies() {}

    /** @param delete deletes a file, and returns whether it could */
    static void discard(File copy, Predicate<File> delete) {
        File own = copy.getParentFile();
        if (remove(own, copy.getName(), delete)) {
            return;
        }
        File[] others = own.getParentFile().listFiles((parent, name) -> name.startsWith(FOLDER_PREFIX));
        for (File folder : others == null ? new File[0] : others) {
            if (Files.isDirectory(folder.toPath(), LinkOption.NOFOLLOW_LINKS) && new File(folder, MARK).isFile()) {
                remove(folder, copy.getName(), delete);
            }
        }
        try {
            Files.createFile(own.toPath().resolve(MARK));
        } catch (IOException e) {
            LOG.log(System.Logger.Level.WARNING, "No later run will remove " + copy + ": " + e);
        }
    }

    private static boolean remove(File folder, String name, Predicate<File> delete) {
        File copy = new File(folder, name);
        if (copy.exists() && !delete.test(copy)) {
            return false;
        }
        File mark = new File(folder, MARK);
        return (!mark.exists() || delete.test(mark)) && delete.test(folder);
    }
}
