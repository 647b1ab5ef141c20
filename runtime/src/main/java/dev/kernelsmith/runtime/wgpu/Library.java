package dev.kernelsmith.runtime.wgpu;

import com.sun.jna.Native;
import com.sun.jna.NativeLibrary;
import dev.kernelsmith.runtime.GpuException;
import dev.kernelsmith.runtime.jna.Jna;
import dev.kernelsmith.runtime.jna.JnaRoots;
import dev.kernelsmith.runtime.threads.Daemons;
import dev.kernelsmith.runtime.threads.Loaders;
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
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Finds wgpu-native among the resources, checks its version and links {@link Wgpu} to it. */
final class Library {
    private static final String FOLDER = "/dev/kernelsmith/runtime/natives/";
    private static final String PATH_PROPERTY = "kernelsmith.wgpu.library";
    private static final int VERSION = 0x1B000400;
    private static final String NEEDS = " It must be wgpu-native " + describe(VERSION) + " for " + platform() + ".";

    private static final String COPY = "wgpu-" + describe(VERSION);

    // The flags of dlopen on Linux.
    private static final int LAZY_AND_GLOBAL = 0x101;
    private static final int NO_LOAD = 0x4;
    private static final int NO_DELETE = 0x1000;

    private static @Nullable NativeLibrary loaded;
    private static boolean linked;
    private static int users;

    private Library() {}

    static boolean isPresent() {
        return System.getProperty(PATH_PROPERTY) != null || packed() != null;
    }

    /** Lets {@link Wgpu} be called until {@link #release}. */
    static synchronized void acquire() {
        users++;
        try {
            if (!linked) {
                // JNA leaves objects of its own in the thread that starts it, and gives its cleaner that thread's
                // context.
                linked = Daemons.call("kernelsmith-link", 0, Library::link);
            }
        } catch (RuntimeException | Error e) {
            release();
            throw e;
        }
    }

    static synchronized void release() {
        if (--users == 0 && Loaders.canUnloadRuntime() && Jna.hasStarted()) {
            linked = false;
            JnaRoots.release(Wgpu.class);
        }
    }

    static <T> T whileLinked(Supplier<T> calls) {
        acquire();
        try {
            return calls.get();
        } finally {
            release();
        }
    }

    /** Tells the loaded copy of the library from any other in the process. */
    static String identity() {
        return Long.toHexString(Abi.address(Objects.requireNonNull(loaded).getFunction("wgpuGetVersion")));
    }

    private static boolean link() {
        NativeLibrary library = loaded != null ? loaded : load();
        try {
            // Every struct's layout depends on the version, and a wrong layout crashes the process.
            int version = library.getFunction("wgpuGetVersion").invokeInt(new Object[0]);
            if (version != VERSION) {
                throw new GpuException(library.getFile() + " is wgpu-native " + describe(version)
                        + ", but this runtime needs " + describe(VERSION) + ".");
            }
            Native.register(Wgpu.class, library);
        } catch (UnsatisfiedLinkError e) {
            throw new GpuException("Cannot link " + library.getFile() + ": " + Jna.reason(e) + "." + NEEDS, e);
        }
        Abi.layOutStructs();
        loaded = library;
        return true;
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
        return Leftovers.find(COPY).flatMap(Library::findLoaded).orElseGet(() -> loadPacked(packed));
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
            throw new GpuException("Cannot load wgpu-native: " + named + " (" + Jna.reason(e) + ")." + NEEDS, e);
        }
    }

    /** A folder may be missing, full, read-only, or mounted so that nothing in it can run. */
    private static NativeLibrary loadPacked(URL packed) {
        List<String> failures = new ArrayList<>();
        if (packed.getProtocol().equals("file")) {
            try {
                return load(Path.of(packed.toURI()));
            } catch (URISyntaxException | IllegalArgumentException | UnsatisfiedLinkError e) {
                failures.add(packed + " (" + Jna.reason(e) + ")");
            }
        }
        List<Path> folders = new ArrayList<>(List.of(Path.of(System.getProperty("java.io.tmpdir"))));
        Jna.folder().filter(folder -> !folders.contains(folder)).ifPresent(folders::add);
        for (Path folder : folders) {
            try {
                return loadCopy(packed, folder);
            } catch (IOException | UnsatisfiedLinkError e) {
                failures.add(folder + " (" + Jna.reason(e) + ")");
            }
        }
        throw new GpuException("Cannot load wgpu-native for " + platform() + " from " + String.join(" or ", failures)
                + ". Set -Djava.io.tmpdir to a folder that can be written and is not mounted noexec, or name a copy"
                + " of the library with -D" + PATH_PROPERTY + "=FILE.");
    }

    private static NativeLibrary load(Path file) {
        String name = file.toAbsolutePath().toString();
        return Leftovers.ARE_SHARED ? open(name, NO_DELETE) : NativeLibrary.getInstance(name);
    }

    /** The copy that another class loader has left, whose file is gone. */
    private static Optional<NativeLibrary> findLoaded(String name) {
        try {
            return Optional.of(open(name, NO_LOAD));
        } catch (UnsatisfiedLinkError e) {
            return Optional.empty();
        }
    }

    private static NativeLibrary open(String name, int flags) {
        return NativeLibrary.getInstance(name, Map.of(com.sun.jna.Library.OPTION_OPEN_FLAGS, LAZY_AND_GLOBAL | flags));
    }

    /** Each loading has a copy of its own, so none waits for another or reads half a file. */
    private static NativeLibrary loadCopy(URL packed, Path parent) throws IOException {
        Path folder = Files.createTempDirectory(parent, LibraryCopies.FOLDER_PREFIX);
        Path copy = folder.resolve(fileName());
        try (InputStream bytes = packed.openStream()) {
            Files.copy(bytes, copy);
            NativeLibrary library = load(copy);
            Leftovers.note(COPY, copy.toAbsolutePath().toString());
            return library;
        } finally {
            LibraryCopies.discard(copy.toFile(), File::delete);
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
