package dev.kernelsmith.natives;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Obtains wgpu-native from a given path, else the cache, else the first source that has it, and lays it out. */
final class WgpuNative {
    static final String VERSION = "27.0.4.0";

    private static final String APACHE_LICENCE = "LICENSE.APACHE";
    private static final String NOTICE = """
            This folder holds wgpu-native %s (https://github.com/gfx-rs/wgpu-native), unmodified.
            Its authors offer it under the MIT licence or the Apache License 2.0. It is passed on here under the latter.
            """.formatted(VERSION);

    private final Settings settings;
    private final List<Source> sources;
    private final Consumer<String> log;

    WgpuNative(Settings settings, List<Source> sources, Consumer<String> log) {
        this.settings = settings;
        this.sources = sources;
        this.log = log;
    }

    static List<Source> standardSources(Settings settings) {
        List<Source> sources = new ArrayList<>();
        for (Conda client : Conda.find(settings)) sources.add(new CondaSource(client, CondaSource.PINS));
        String url = settings.property("wgpu.releaseUrl").orElse(ReleaseSource.UPSTREAM);
        sources.add(new ReleaseSource(url, ReleaseSource.CHECKSUMS));
        return sources;
    }

    /**
     * Gives each of {@code platforms} a folder under {@code directory}, and removes those of other platforms. The error
     * names every platform that is missing, and not only the first.
     */
    void pack(Path directory, List<Platform> platforms) throws IOException {
        List<IOException> failures = new ArrayList<>();
        for (Platform platform : Platform.values()) {
            Path folder = directory.resolve(platform.id);
            if (!platforms.contains(platform)) {
                FileTrees.delete(folder);
                continue;
            }
            try {
                pack(folder, platform);
            } catch (IOException e) {
                failures.add(e);
            }
        }
        if (failures.size() == 1) throw failures.get(0);
        if (!failures.isEmpty()) {
            throw new IOException(failures.stream().map(WgpuNative::reason).collect(Collectors.joining("\n")));
        }
    }

    private void pack(Path folder, Platform platform) throws IOException {
        Optional<Path> given = givenLibrary(platform);
        if (given.isPresent()) {
            FileTrees.delete(folder);
            Files.createDirectories(folder);
            Files.copy(given.get(), folder.resolve(platform.libraryName));
            addLicence(folder);
            return;
        }
        Path entry = new Cache(settings.cacheDirectory())
                .obtain("wgpu-native-" + VERSION + "-" + platform, staging -> fetch(platform, staging));
        Files.createDirectories(folder);
        for (Path old : FileTrees.list(folder)) {
            if (!Files.exists(entry.resolve(old.getFileName()))) FileTrees.delete(old);
        }
        for (Path file : FileTrees.list(entry)) FileTrees.copyIfDifferent(file, folder.resolve(file.getFileName()));
    }

    /** A path that is wrong is an error: the user asked for that file and no other. */
    private Optional<Path> givenLibrary(Platform platform) throws IOException {
        String property = "wgpu.library." + platform;
        if (settings.property(property).isEmpty() && settings.host().equals(Optional.of(platform))) {
            property = "wgpu.library";
        }
        Optional<Path> library = settings.property(property).map(Path::of);
        if (library.isEmpty()) return library;
        if (!Files.isRegularFile(library.get())) {
            throw new IOException(
                    "-D" + property + " names " + library.get().toAbsolutePath() + ", which is not a file");
        }
        LibraryCheck.verify(library.get(), platform);
        return library;
    }

    private List<Path> fetch(Platform platform, Path staging) throws IOException {
        List<String> tried = new ArrayList<>();
        tried.add("the cache " + settings.cacheDirectory() + ": it has no intact copy");
        if (sources.stream().noneMatch(CondaSource.class::isInstance)) tried.add(Conda.NONE_FOUND);
        for (Source source : sources) {
            log.accept("Obtaining wgpu-native " + VERSION + " for " + platform + " from " + source.describe(platform));
            Path scratch = Files.createDirectory(staging.resolve("scratch"));
            try {
                source.fetch(platform, staging, scratch);
                LibraryCheck.verify(staging.resolve(platform.libraryName), platform);
            } catch (IOException e) {
                tried.add(source.describe(platform) + ": " + reason(e));
                for (Path left : FileTrees.list(staging)) FileTrees.delete(left);
                continue;
            }
            FileTrees.delete(scratch);
            addLicence(staging);
            return FileTrees.list(staging);
        }
        throw new IOException("Cannot obtain wgpu-native " + VERSION + " for " + platform + ". Tried:\n  - "
                + String.join("\n  - ", tried) + "\nInstall micromamba, or name a mirror of the release with "
                + "-Dwgpu.releaseUrl=URL, or name the library itself with -Dwgpu.library." + platform + "=FILE.");
    }

    /** A subclass often has only a host or file name for its message. */
    private static String reason(IOException e) {
        return e.getClass() == IOException.class ? String.valueOf(e.getMessage()) : e.toString();
    }

    /** Upstream's archives carry no licence. */
    private static void addLicence(Path folder) throws IOException {
        Files.writeString(folder.resolve("NOTICE"), NOTICE);
        if (Files.exists(folder.resolve(APACHE_LICENCE))) return;
        try (InputStream text = Objects.requireNonNull(WgpuNative.class.getResourceAsStream("LICENSE"))) {
            Files.copy(text, folder.resolve(APACHE_LICENCE));
        }
    }
}
