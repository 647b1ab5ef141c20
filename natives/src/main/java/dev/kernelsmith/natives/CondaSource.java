package dev.kernelsmith.natives;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** conda-forge's build of wgpu-native. */
record CondaSource(Conda client, Map<Platform, Pin> pins) implements Source {

    /** One exact build of the package, and the SHA-256 of the library in it. */
    record Pin(String build, String sha256) {}

    /** Other platforms rest on the client's own check of the package against the channel's index. */
    static final Map<Platform, Pin> PINS = Map.of(
            Platform.LINUX_X86_64,
            new Pin("h10efecc_0", "77d34524b770ee1806b86a668cc9d8cbf85c7e8782478dfe2e1181bb0c2807d9"));

    private static final Pattern PACKAGE_FOLDER = Pattern.compile("\"extracted_package_dir\"\\s*:\\s*\"([^\"]+)\"");

    @Override
    public String describe(Platform platform) {
        return client.describe();
    }

    @Override
    public void fetch(Platform platform, Path destination, Path scratch) throws IOException {
        Pin pin = pins.get(platform);
        Path prefix = scratch.resolve("env");
        String spec = "wgpu-native=" + WgpuNative.VERSION + (pin == null ? "" : "=" + pin.build());
        client.create(prefix, platform, "--no-deps", spec);

        String folder = platform.isWindows() ? "Library/bin" : "lib";
        Path library = prefix.resolve(folder).resolve(platform.libraryName);
        if (!Files.isRegularFile(library)) {
            throw new IOException("the package has no " + folder + "/" + platform.libraryName);
        }
        if (pin != null) FileTrees.requireSha256(library, pin.sha256());
        Files.copy(library, destination.resolve(platform.libraryName));
        for (Path licence : licences(prefix)) {
            if (Files.isRegularFile(licence)) Files.copy(licence, destination.resolve(licence.getFileName()));
        }
    }

    /** Licences are not installed. They stay in the client's package cache, to which its record points. */
    private static List<Path> licences(Path prefix) throws IOException {
        for (Path record : FileTrees.list(prefix.resolve("conda-meta"))) {
            if (!record.getFileName().toString().startsWith("wgpu-native-")) continue;
            Matcher folder = PACKAGE_FOLDER.matcher(Files.readString(record));
            if (folder.find()) return FileTrees.list(Path.of(folder.group(1).replace("\\\\", "/"), "info", "licenses"));
        }
        return List.of();
    }
}
