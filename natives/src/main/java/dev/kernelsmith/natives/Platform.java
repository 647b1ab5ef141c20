package dev.kernelsmith.natives;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** A system for which wgpu-native is built, with the names that each of its publishers uses. */
enum Platform {
    LINUX_X86_64("linux-x86_64", "linux-64", "libwgpu_native.so"),
    LINUX_AARCH64("linux-aarch64", "linux-aarch64", "libwgpu_native.so"),
    MACOS_X86_64("macos-x86_64", "osx-64", "libwgpu_native.dylib"),
    MACOS_AARCH64("macos-aarch64", "osx-arm64", "libwgpu_native.dylib"),
    WINDOWS_X86_64("windows-x86_64", "win-64", "wgpu_native.dll"),
    WINDOWS_AARCH64("windows-aarch64", "win-arm64", "wgpu_native.dll");

    final String id;
    final String condaSubdir;
    final String libraryName;

    Platform(String id, String condaSubdir, String libraryName) {
        this.id = id;
        this.condaSubdir = condaSubdir;
        this.libraryName = libraryName;
    }

    boolean isLinux() {
        return this == LINUX_X86_64 || this == LINUX_AARCH64;
    }

    boolean isWindows() {
        return this == WINDOWS_X86_64 || this == WINDOWS_AARCH64;
    }

    /** The platform that the JVM's {@code os.name} and {@code os.arch} describe, if wgpu-native is built for it. */
    static Optional<Platform> of(String osName, String osArch) {
        String name = osName.toLowerCase(Locale.ROOT);
        String os = name.startsWith("mac") ? "macos" : name.startsWith("windows") ? "windows" : name;
        String arch = switch (osArch) {
            case "amd64" -> "x86_64";
            case "arm64" -> "aarch64";
            default -> osArch;
        };
        return named(os + "-" + arch);
    }

    /** Reads a comma-separated list of ids, in which {@code host} and {@code all} may also stand. */
    static List<Platform> parse(String list, Settings settings) throws IOException {
        List<Platform> platforms = new ArrayList<>();
        for (String item : list.strip().split("\\s*,\\s*", -1)) {
            switch (item) {
                case "all" -> platforms.addAll(List.of(values()));
                case "host" -> platforms.add(settings.host().orElseThrow(() -> unknown(settings.describeHost())));
                default -> platforms.add(named(item).orElseThrow(() -> unknown(item)));
            }
        }
        return platforms.stream().distinct().toList();
    }

    private static Optional<Platform> named(String id) {
        return Arrays.stream(values()).filter(p -> p.id.equals(id)).findFirst();
    }

    private static IOException unknown(String name) {
        return new IOException("wgpu-native is not built for '" + name + "'. Set -Dwgpu.platforms to some of "
                + Arrays.toString(values()) + ".");
    }

    @Override
    public String toString() {
        return id;
    }
}
