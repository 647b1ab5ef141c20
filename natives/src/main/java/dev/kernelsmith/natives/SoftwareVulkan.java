package dev.kernelsmith.natives;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Gives a Linux machine without a GPU a Vulkan device: conda-forge's lavapipe. It fills two folders, {@code lib} for
 * {@code LD_LIBRARY_PATH} and {@code drivers} for {@code VK_ADD_DRIVER_FILES}, and leaves them empty wherever the
 * system's own Vulkan is to be used. So callers can always set the same two variables.
 */
final class SoftwareVulkan {
    private static final String MESA = "26";
    private static final String LOADER = "env/lib/libvulkan.so.1";
    private static final String DRIVER = "env/lib/libvulkan_lvp.so";

    private final Settings settings;
    private final Path systemRoot;
    private final Consumer<String> log;

    SoftwareVulkan(Settings settings, Path systemRoot, Consumer<String> log) {
        this.settings = settings;
        this.systemRoot = systemRoot;
        this.log = log;
    }

    void provide(Path directory) throws IOException {
        Path loader = Files.createDirectories(directory.resolve("lib")).resolve("libvulkan.so.1");
        Path manifest = Files.createDirectories(directory.resolve("drivers")).resolve("lavapipe.json");
        Optional<Path> lavapipe = choose();
        if (lavapipe.isEmpty()) {
            Files.deleteIfExists(loader);
            Files.deleteIfExists(manifest);
            return;
        }
        // Only the loader goes on the library path: conda's other libraries must not replace the system's.
        FileTrees.copyIfDifferent(lavapipe.get().resolve(LOADER), loader);
        String driver =
                lavapipe.get().resolve(DRIVER).toString().replace("\\", "\\\\").replace("\"", "\\\"");
        String json = """
                {"file_format_version": "1.0.0", "ICD": {"api_version": "1.3.0", "library_path": "%s"}}
                """.formatted(driver);
        if (!Files.exists(manifest) || !Files.readString(manifest).equals(json)) Files.writeString(manifest, json);
    }

    private Optional<Path> choose() throws IOException {
        String mode = settings.property("vulkan").orElse("auto");
        Optional<Platform> linux = settings.host().filter(Platform::isLinux);
        return switch (mode) {
            case "system" -> Optional.empty();
            case "lavapipe" ->
                Optional.of(obtain(linux.orElseThrow(() -> new IOException("-Dvulkan=lavapipe needs Linux"))));
            case "auto" -> linux.isEmpty() || hasGpuWithDriver() ? Optional.empty() : obtainIfPossible(linux.get());
            default -> throw new IOException("-Dvulkan must be auto, system or lavapipe, not '" + mode + "'");
        };
    }

    private Optional<Path> obtainIfPossible(Platform platform) {
        try {
            return Optional.of(obtain(platform));
        } catch (IOException e) {
            log.accept(e.getMessage() + "\nUsing the system's Vulkan instead. On Debian and Ubuntu, its packages "
                    + "are mesa-vulkan-drivers and libvulkan1.");
            return Optional.empty();
        }
    }

    private boolean hasGpuWithDriver() throws IOException {
        return (has("dev", "nvidia\\d+|dxg") || has("dev/dri", "renderD\\d+"))
                && (has("usr/share/vulkan/icd.d", ".*\\.json") || has("etc/vulkan/icd.d", ".*\\.json"));
    }

    private boolean has(String folder, String namePattern) throws IOException {
        return FileTrees.list(systemRoot.resolve(folder)).stream()
                .anyMatch(file -> file.getFileName().toString().matches(namePattern));
    }

    private Path obtain(Platform platform) throws IOException {
        return new Cache(settings.cacheDirectory())
                .obtain("lavapipe-" + MESA + "-" + platform, staging -> install(platform, staging));
    }

    // The environment survives the move into the cache because its libraries find each other by relative paths.
    private List<Path> install(Platform platform, Path staging) throws IOException {
        List<String> tried = new ArrayList<>();
        List<Path> files = List.of(staging.resolve(LOADER), staging.resolve(DRIVER));
        for (Conda client : Conda.find(settings)) {
            log.accept("Obtaining lavapipe, a Vulkan driver that runs on the CPU, from " + client.describe());
            try {
                client.create(staging.resolve("env"), platform, "mesa-lavapipe=" + MESA, "libvulkan-loader");
                if (files.stream().allMatch(Files::isRegularFile)) return files;
                tried.add(client.describe() + ": the packages lack the loader or the driver");
            } catch (IOException e) {
                tried.add(client.describe() + ": " + e.getMessage());
            }
            FileTrees.delete(staging.resolve("env"));
        }
        if (tried.isEmpty()) tried.add(Conda.NONE_FOUND);
        throw new IOException("Cannot obtain lavapipe. Tried:\n  - " + String.join("\n  - ", tried));
    }
}
