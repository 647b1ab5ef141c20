package dev.kernelsmith.natives;

import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** The archives of wgpu-native's own release, or of a mirror of it. */
record ReleaseSource(String baseUrl, Map<Platform, String> checksums) implements Source {
    static final String UPSTREAM = "https://github.com/gfx-rs/wgpu-native/releases/download/v" + WgpuNative.VERSION;

    static final Map<Platform, String> CHECKSUMS = Map.of(
            Platform.LINUX_X86_64, "271481ef76fbf3ea09631a6079e9493636ecf813cd9c92306c44a1a452991ba1",
            Platform.LINUX_AARCH64, "a2f22248200997b69373273b10d50a58164f6ed840877289f3e46bff317b134e",
            Platform.MACOS_X86_64, "660fe9be59b555ec1d7c839e5cf8b6c71762938af61ab444a7a58dd87970dba2",
            Platform.MACOS_AARCH64, "15367c26fdbe6892db35007d39f3883593384e777360b70e6bd704cb5dedde53",
            Platform.WINDOWS_X86_64, "f14ca334b4d253881bde2605bd147f332178d705f56fbd74f81458797c77fce1",
            Platform.WINDOWS_AARCH64, "71271c3671bbcbb8935211dc18bfc1f765326d72f6d1710c93afb0d597000aa9");

    private static final int TIMEOUT_MILLIS = 30_000;

    static String archiveName(Platform platform) {
        return "wgpu-" + platform.id + (platform.isWindows() ? "-msvc" : "") + "-release.zip";
    }

    @Override
    public String describe(Platform platform) {
        return url(platform);
    }

    private String url(Platform platform) {
        return baseUrl + (baseUrl.endsWith("/") ? "" : "/") + archiveName(platform);
    }

    @Override
    public void fetch(Platform platform, Path destination, Path scratch) throws IOException {
        Path archive = scratch.resolve(archiveName(platform));
        download(url(platform), archive);
        FileTrees.requireSha256(archive, Objects.requireNonNull(checksums.get(platform)));
        try (ZipFile zip = new ZipFile(archive.toFile())) {
            ZipEntry entry = zip.getEntry("lib/" + platform.libraryName);
            if (entry == null) throw new IOException("the archive has no lib/" + platform.libraryName);
            try (InputStream in = zip.getInputStream(entry)) {
                Files.copy(in, destination.resolve(platform.libraryName));
            }
        }
    }

    // HttpURLConnection, unlike HttpClient, can time out in the middle of a body.
    private static void download(String url, Path file) throws IOException {
        HttpURLConnection connection = open(url);
        connection.setConnectTimeout(TIMEOUT_MILLIS);
        connection.setReadTimeout(TIMEOUT_MILLIS);
        try {
            int status = connection.getResponseCode();
            if (status != HttpURLConnection.HTTP_OK) throw new IOException("the server answered HTTP " + status);
            try (InputStream in = connection.getInputStream()) {
                Files.copy(in, file);
            }
        } finally {
            connection.disconnect();
        }
    }

    private static HttpURLConnection open(String url) throws IOException {
        try {
            if (new URI(url).toURL().openConnection() instanceof HttpURLConnection http) return http;
        } catch (URISyntaxException | IllegalArgumentException e) {
            throw new IOException("that is not a URL", e);
        }
        throw new IOException("that is not an http or https URL");
    }
}
