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
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Finds wgpu-native among the resources, checks its version and links {@link Wgpu} to it. */
final class Library {
    private static final String FOLDER = "/dev/kernelsmith/runtime/natives/";
    private static final String PATH_PROPERTY = "kernelsmith.wgpu.library";
    private static final int VERSION = 0x1B000400;
    private static final String NEEDS = " It must be wgpu-native " + describe(VERSION) + " for " + platform() + ".";

    private static boolean linked;

    private Library() {}

    static boolean isPresent() {
        return System.getProperty(PATH_PROPERTY) != null || packed() != null;
    }

    static synchronized void link() {
        if (linked) {
            return;
        }
        NativeLibrary library = load();
        try {
            // Every struct's layout depends on the version, and a wrong layout crashes the process.
            int version = library.getFunction("wgpuGetVersion").invokeInt(new Object[0]);
            if (version != VERSION) {
                throw new GpuException(library.getFile() + " is wgpu-native " + describe(version)
                        + ", but this runtime needs " + describe(VERSION) + ".");
            }
            Native.register(Wgpu.class, library);
        } catch (UnsatisfiedLinkError e) {
            throw new GpuException("Cannot link " + library.getFile() + ": " + reason(e) + "." + NEEDS, e);
        }
        linked = true;
    }

    private static NativeLibrary load() {
        String given = System.getProperty(PATH_PROPERTY);
        if (given != null) {
            return loadGiven(given);
        }
        URL packed = packed();
        if (packed == null) {
            throw new GpuException("This kernelsmith-runtime jar has no wgpu-native for " + platform()
                    + ". Build it on this platform or with the profile all-platforms, or name the library with -D"
                    + PATH_PROPERTY + "=FILE. A jar that repackages the runtime must keep " + FOLDER + ".");
        }
        Jna.start();
        return loadPacked(packed);
    }

    private static NativeLibrary loadGiven(String given) {
        File file = new File(given);
        String named = "-D" + PATH_PROPERTY + " names " + given;
        if (!file.isFile()) {
            throw new GpuException(named + ", which is not a file.");
        }
        Jna.start();
        try {
            return load(file.toPath());
        } catch (UnsatisfiedLinkError e) {
            throw new GpuException("Cannot load wgpu-native: " + named + " (" + reason(e) + ")." + NEEDS, e);
        }
    }

    /** A folder may be missing, full, read-only, or mounted so that nothing in it can run. */
    private static NativeLibrary loadPacked(URL packed) {
        List<String> failures = new ArrayList<>();
        if (packed.getProtocol().equals("file")) {
            try {
                return load(Path.of(packed.toURI()));
            } catch (URISyntaxException | IllegalArgumentException | UnsatisfiedLinkError e) {
                failures.add(packed + " (" + reason(e) + ")");
            }
        }
        List<Path> folders = new ArrayList<>(List.of(Path.of(System.getProperty("java.io.tmpdir"))));
        Jna.folder().filter(folder -> !folders.contains(folder)).ifPresent(folders::add);
        for (Path folder : folders) {
            try {
                return loadCopy(packed, folder);
            } catch (IOException | UnsatisfiedLinkError e) {
                failures.add(folder + " (" + reason(e) + ")");
            }
        }
        throw new GpuException("Cannot load wgpu-native for " + platform() + " from " + String.join(" or ", failures)
                + ". Set -Djava.io.tmpdir to a folder that can be written and is not mounted noexec, or name a copy"
                + " of the library with -D" + PATH_PROPERTY + "=FILE.");
    }

    private static NativeLibrary load(Path file) {
        return NativeLibrary.getInstance(file.toAbsolutePath().toString());
    }

    /** Each class loader of each JVM has a copy of its own, so none waits for another or reads half a file. */
    private static NativeLibrary loadCopy(URL packed, Path parent) throws IOException {
        Path folder = Files.createTempDirectory(parent, "kernelsmith");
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

    /** JNA gives the system's reason on the line after its own heading, and then lists its other attempts. */
    private static String reason(Throwable failure) {
        if (!(failure instanceof UnsatisfiedLinkError)) {
            return failure.toString();
        }
        List<String> lines = String.valueOf(failure.getMessage()).lines().toList();
        return lines.get(Math.min(1, lines.size() - 1));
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
