package dev.kernelsmith.natives;

import static dev.kernelsmith.natives.Platform.LINUX_AARCH64;
import static dev.kernelsmith.natives.Platform.LINUX_X86_64;
import static dev.kernelsmith.natives.Platform.MACOS_AARCH64;
import static dev.kernelsmith.natives.Platform.WINDOWS_X86_64;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class WgpuNativeTest {
    private final Map<Platform, String> checksums = new EnumMap<>(ReleaseSource.CHECKSUMS);
    private final Map<Platform, CondaSource.Pin> pins = new EnumMap<>(Platform.class);
    private Machine machine;
    private ReleaseServer server;
    private Path out;

    @BeforeEach
    void setUp(@TempDir Path folder) throws IOException {
        machine = new Machine(folder);
        server = new ReleaseServer();
        machine.properties.put("wgpu.releaseUrl", server.url());
        out = folder.resolve("out");
    }

    @AfterEach
    void stopServer() {
        server.close();
    }

    private static byte[] wgpu(Platform platform, String origin) {
        return Machine.library(platform, "wgpuGetVersion " + origin);
    }

    private void release(Platform platform) throws IOException {
        release(platform, ReleaseServer.zip("lib/" + platform.libraryName, wgpu(platform, "release")));
    }

    private void release(Platform platform, byte[] archive) throws IOException {
        server.files.put(ReleaseSource.archiveName(platform), archive);
        checksums.put(platform, FileTrees.sha256(machine.write("archive", archive)));
    }

    private void publishOnConda(Platform platform) throws IOException {
        String prefix = "channel/" + platform.condaSubdir;
        String folder = platform.id.startsWith("windows") ? "/Library/bin/" : "/lib/";
        machine.write(prefix + folder + platform.libraryName, wgpu(platform, "conda"));
        machine.write("package/info/licenses/LICENSE.MIT", "the MIT licence");
        machine.write(
                prefix + "/conda-meta/wgpu-native-27.0.4.0-0.json",
                "{\"extracted_package_dir\": \"" + machine.root.resolve("package") + "\"}");
    }

    private void pack(Platform... platforms) throws IOException {
        List<Source> sources = new ArrayList<>();
        for (Conda client : Conda.find(machine.settings)) sources.add(new CondaSource(client, pins));
        sources.add(new ReleaseSource(server.url(), checksums));
        new WgpuNative(machine.settings, sources, machine.log::add).pack(out, List.of(platforms));
    }

    private void assertPacked(Platform platform, String origin) {
        assertThat(out.resolve(platform.id).resolve(platform.libraryName)).hasBinaryContent(wgpu(platform, origin));
        assertThat(out.resolve(platform.id).resolve("LICENSE.APACHE")).content().contains("Apache License");
        assertThat(out.resolve(platform.id).resolve("NOTICE")).content().contains("wgpu-native 27.0.4.0");
    }

    @Test
    void aGivenPathComesBeforeTheCacheAndStaysOutOfIt() throws IOException {
        release(LINUX_X86_64);
        pack(LINUX_X86_64);
        machine.properties.put(
                "wgpu.library",
                machine.write("mine.so", wgpu(LINUX_X86_64, "mine")).toString());
        pack(LINUX_X86_64);
        assertPacked(LINUX_X86_64, "mine");

        machine.properties.remove("wgpu.library");
        pack(LINUX_X86_64);
        assertPacked(LINUX_X86_64, "release");
        assertThat(server.requests).hasSize(1);
    }

    @Test
    void eachPlatformHasItsOwnPathProperty() throws IOException {
        machine.properties.put(
                "wgpu.library", machine.write("a", wgpu(LINUX_X86_64, "a")).toString());
        machine.properties.put(
                "wgpu.library.macos-aarch64",
                machine.write("b", wgpu(MACOS_AARCH64, "b")).toString());
        pack(LINUX_X86_64, MACOS_AARCH64);
        assertPacked(LINUX_X86_64, "a");
        assertPacked(MACOS_AARCH64, "b");
    }

    @Test
    void aWrongPathIsAnErrorEvenIfAnotherRouteWouldWork() throws IOException {
        release(LINUX_X86_64);
        machine.properties.put("wgpu.library", machine.root.resolve("absent.so").toString());
        assertThatIOException()
                .isThrownBy(() -> pack(LINUX_X86_64))
                .withMessageContaining("absent.so, which is not a file");

        machine.write("absent.so", Machine.library(LINUX_X86_64, "zlibVersion"));
        assertThatIOException().isThrownBy(() -> pack(LINUX_X86_64)).withMessageContaining("is not wgpu-native");
        assertThat(server.requests).isEmpty();
    }

    @ParameterizedTest
    @EnumSource
    void aLibraryPassesOnlyForItsOwnPlatform(Platform platform) throws IOException {
        Path library = machine.write("library", wgpu(platform, ""));
        Path empty = machine.write("empty", "");
        LibraryCheck.verify(library, platform);
        assertThatIOException().isThrownBy(() -> LibraryCheck.verify(empty, platform));
        for (Platform other : Platform.values()) {
            if (other == platform) continue;
            assertThatIOException()
                    .isThrownBy(() -> LibraryCheck.verify(library, other))
                    .withMessageEndingWith("is not a shared library for " + other);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"micromamba", "mamba", "conda"})
    void condaForgeComesBeforeTheRelease(String client) throws IOException {
        machine.installClient(client);
        publishOnConda(LINUX_X86_64);
        release(LINUX_X86_64);
        pack(LINUX_X86_64);
        assertPacked(LINUX_X86_64, "conda");
        assertThat(out.resolve("linux-x86_64/LICENSE.MIT")).hasContent("the MIT licence");
        assertThat(machine.clientCalls())
                .singleElement()
                .asString()
                .startsWith(client + " linux-64 create")
                .endsWith("--override-channels --channel conda-forge --no-deps wgpu-native=27.0.4.0");
        assertThat(server.requests).isEmpty();
    }

    @Test
    void aClientOffThePathIsFoundThroughItsVariable() throws IOException {
        machine.environment.put("CONDA_EXE", machine.installClient("hidden").toString());
        publishOnConda(LINUX_X86_64);
        pack(LINUX_X86_64);
        assertPacked(LINUX_X86_64, "conda");
    }

    @Test
    void aFailingClientGivesWayToTheNext() throws IOException {
        machine.installScript("micromamba", "mkdir \"$4\"; exit 1");
        machine.installClient("conda");
        publishOnConda(LINUX_X86_64);
        pack(LINUX_X86_64);
        assertPacked(LINUX_X86_64, "conda");
        assertThat(machine.clientCalls()).hasSize(2);
    }

    @Test
    void aCondaLibraryThatDiffersFromItsPinIsNotUsed() throws IOException {
        machine.installClient("conda");
        publishOnConda(LINUX_X86_64);
        release(LINUX_X86_64);
        pins.put(LINUX_X86_64, new CondaSource.Pin("h1_0", "0".repeat(64)));
        pack(LINUX_X86_64);
        assertPacked(LINUX_X86_64, "release");
        assertThat(machine.clientCalls().get(0)).endsWith("wgpu-native=27.0.4.0=h1_0");
    }

    @Test
    void allPlatformsComeFromCondaForge() throws IOException {
        machine.installClient("mamba");
        for (Platform platform : Platform.values()) publishOnConda(platform);
        pack(Platform.values());
        for (Platform platform : Platform.values()) assertPacked(platform, "conda");
    }

    @Test
    void allPlatformsComeFromTheReleaseAndLeaveWhenNoLongerWanted() throws IOException {
        for (Platform platform : Platform.values()) release(platform);
        pack(Platform.values());
        for (Platform platform : Platform.values()) assertPacked(platform, "release");
        assertThat(server.requests)
                .contains(
                        "wgpu-macos-aarch64-release.zip",
                        "wgpu-windows-x86_64-msvc-release.zip",
                        "wgpu-windows-aarch64-msvc-release.zip");

        pack(LINUX_AARCH64);
        assertThat(FileTrees.list(out)).containsExactly(out.resolve("linux-aarch64"));
    }

    @Test
    void everyMissingPlatformIsNamed() throws IOException {
        for (Platform platform : Platform.values()) release(platform);
        server.files.keySet().removeIf(name -> name.contains("aarch64"));
        assertThatIOException()
                .isThrownBy(() -> pack(Platform.values()))
                .withMessageContainingAll("for linux-aarch64.", "for macos-aarch64.", "for windows-aarch64.")
                .withMessageNotContaining("x86_64");
    }

    @Test
    void everyPlatformsArchiveIsPinned() {
        assertThat(ReleaseSource.CHECKSUMS).containsOnlyKeys(Platform.values());
    }

    @Test
    void aTruncatedDownloadIsRefusedAndNotCached() throws IOException {
        release(LINUX_X86_64);
        server.files.replaceAll((name, archive) -> Arrays.copyOf(archive, archive.length / 2));
        assertThatIOException().isThrownBy(() -> pack(LINUX_X86_64)).withMessageContaining("has SHA-256");
        assertThat(FileTrees.list(machine.settings.cacheDirectory())).noneMatch(Files::isDirectory);

        release(LINUX_X86_64);
        pack(LINUX_X86_64);
        assertPacked(LINUX_X86_64, "release");
    }

    @Test
    void anArchiveWithoutTheLibraryIsRefused() throws IOException {
        release(LINUX_X86_64, ReleaseServer.zip("include/wgpu.h", new byte[1]));
        assertThatIOException()
                .isThrownBy(() -> pack(LINUX_X86_64))
                .withMessageContaining("has no lib/libwgpu_native.so");
    }

    @Test
    void theCacheServesLaterBuildsUntilItIsDamaged() throws IOException {
        release(LINUX_X86_64);
        pack(LINUX_X86_64);
        FileTrees.delete(out);
        pack(LINUX_X86_64);
        assertPacked(LINUX_X86_64, "release");
        assertThat(server.requests).hasSize(1);

        machine.write(".cache/kernelsmith/build/wgpu-native-27.0.4.0-linux-x86_64/libwgpu_native.so", "damaged");
        pack(LINUX_X86_64);
        assertPacked(LINUX_X86_64, "release");
        assertThat(server.requests).hasSize(2);
    }

    @Test
    void aCacheThatCannotBeWrittenNamesTheWayOut() throws IOException {
        machine.properties.put("kernelsmith.cache", machine.write("a-file", "").toString());
        assertThatIOException().isThrownBy(() -> pack(LINUX_X86_64)).withMessageContaining("-Dkernelsmith.cache=");
    }

    @Test
    void theErrorListsEverythingTried() throws IOException {
        String[] command = {"pack", out.toString(), "host"};
        assertThatIOException()
                .isThrownBy(() -> Main.run(machine.settings, machine.log::add, command))
                .withMessageContainingAll(
                        "no intact copy",
                        "no micromamba, mamba or conda",
                        server.url() + "/wgpu-linux-x86_64-release.zip: the server answered HTTP 404",
                        "-Dwgpu.library.linux-x86_64=FILE");

        machine.installScript("mamba", "echo nothing provides it; exit 3");
        assertThatIOException()
                .isThrownBy(() -> Main.run(machine.settings, machine.log::add, command))
                .withMessageContainingAll("mamba: it exited with status 3", "nothing provides it", "HTTP 404");
    }

    @Test
    void platformsAreNamedByIdOrByWord() throws IOException {
        assertThat(Platform.parse("host, macos-aarch64,linux-x86_64", machine.settings))
                .containsExactly(LINUX_X86_64, MACOS_AARCH64);
        assertThat(Platform.parse("all", machine.settings)).hasSize(6);
        assertThat(Platform.of("Mac OS X", "aarch64")).contains(MACOS_AARCH64);
        assertThat(Platform.of("Windows 11", "amd64")).contains(WINDOWS_X86_64);
        assertThat(Platform.of("Windows 11", "aarch64")).contains(Platform.WINDOWS_AARCH64);

        machine.properties.put("os.arch", "riscv64");
        assertThatIOException()
                .isThrownBy(() -> Platform.parse("host", machine.settings))
                .withMessageContaining("not built for 'Linux on riscv64'");
    }
}
