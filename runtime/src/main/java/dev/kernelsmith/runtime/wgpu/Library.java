package dev.kernelsmith.runtime.wgpu;

import com.sun.jna.Native;
import com.sun.jna.NativeLibrary;
import dev.kernelsmith.runtime.GpuException;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Finds wgpu-native among the resources, checks its version and links {@link Wgpu} to it. */
final class Library {
    private static final String FOLDER = "/dev/kernelsmith/runtime/natives/";
    private static final String PATH_PROPERTY = "kernelsmith.wgpu.library";
    private static final int VERSION = 0x1B000400;

    private static boolean linked;

    private Library() {}

    static boolean isPresent() {
        return System.getProperty(PATH_PROPERTY) != null || packed() != null;
    }

    static synchronized void link() {
        if (linked) {
            return;
        }
        try {
            NativeLibrary library = load();
            // Every struct's layout depends on the version, and a wrong layout crashes the process.
            int version = library.getFunction("wgpuGetVersion").invokeInt(new Object[0]);
            if (version != VERSION) {
                throw new GpuException(library.getFile() + " is wgpu-native " + describe(version)
                        + ", but this runtime needs " + describe(VERSION) + ".");
            }
            Native.register(Wgpu.class, library);
            linked = true;
        } catch (IOException | URISyntaxException | LinkageError e) {
            throw new GpuException(
                    "Cannot load wgpu-native for " + platform() + ": " + e + ". Where java.io.tmpdir"
                            + " cannot hold a library, name a copy with -D" + PATH_PROPERTY + "=FILE.",
                    e);
        }
    }

    private static NativeLibrary load() throws IOException, URISyntaxException {
        String given = System.getProperty(PATH_PROPERTY);
        if (given != null) {
            Path file = Path.of(given);
            if (!Files.isRegularFile(file)) {
                throw new GpuException("-D" + PATH_PROPERTY + " names " + given + ", which is not a file.");
            }
            return load(file);
        }
        URL packed = packed();
        if (packed == null) {
            throw new GpuException("This kernelsmith-runtime jar has no wgpu-native for " + platform()
                    + ". Build it on this platform or with the profile all-platforms, or name the library with -D"
                    + PATH_PROPERTY + "=FILE.");
        }
        return packed.getProtocol().equals("file") ? load(Path.of(packed.toURI())) : loadCopy(packed);
    }

    private static NativeLibrary load(Path file) {
        return NativeLibrary.getInstance(file.toAbsolutePath().toString());
    }

    private static NativeLibrary loadCopy(URL packed) throws IOException {
        Path folder = Files.createTempDirectory("kernelsmith");
        Path copy = folder.resolve(fileName());
        try (InputStream bytes = packed.openStream()) {
            Files.copy(bytes, copy);
            return load(copy);
        } finally {
            // Windows keeps a loaded library's file.
            for (File file : List.of(copy.toFile(), folder.toFile())) {
                if (!file.delete()) {
                    file.deleteOnExit();
                }
            }
        }
    }

    private static @Nullable URL packed() {
        return Library.class.getResource(FOLDER + platform() + "/" + fileName());
    }

    private static String fileName() {
        return System.mapLibraryName("wgpu_native");
    }

    private static String platform() {
        String name = System.getProperty("os.name", "").toLowerCase(Locale.ROOT);
        String arch = System.getProperty("os.arch", "");
        String os = name.startsWith("mac") ? "macos" : name.startsWith("windows") ? "windows" : name;
        return os + "-" + (arch.equals("amd64") ? "x86_64" : arch.equals("arm64") ? "aarch64" : arch);
    }

    private static String describe(int version) {
        return (version >>> 24) + "." + (version >>> 16 & 0xFF) + "." + (version >>> 8 & 0xFF) + "." + (version & 0xFF);
    }
}
