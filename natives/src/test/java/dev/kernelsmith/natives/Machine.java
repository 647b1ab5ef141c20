package dev.kernelsmith.natives;

import static org.junit.jupiter.api.Assumptions.assumeFalse;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.condition.OS;

/** A pretend Linux machine inside a folder, with its own cache and its own conda clients. */
final class Machine {
    final Path root;
    final Map<String, String> properties = new HashMap<>();
    final Map<String, String> environment = new HashMap<>();
    final Settings settings = new Settings(properties, environment);
    final List<String> log = new ArrayList<>();

    Machine(Path folder) throws IOException {
        root = Files.createDirectory(folder.resolve("a machine"));
        properties.putAll(Map.of("os.name", "Linux", "os.arch", "amd64", "user.home", root.toString()));
        environment.put("PATH", Files.createDirectory(root.resolve("bin")).toString());
    }

    /** The start of a shared library for {@code platform}, followed by {@code content}. */
    static byte[] library(Platform platform, String content) {
        ByteBuffer file = ByteBuffer.allocate(256).order(ByteOrder.LITTLE_ENDIAN);
        byte[] elf = {0x7F, 'E', 'L', 'F'};
        byte[] machO = {(byte) 0xCF, (byte) 0xFA, (byte) 0xED, (byte) 0xFE};
        switch (platform) {
            case LINUX_X86_64 -> file.put(elf).put(18, (byte) 0x3E);
            case LINUX_AARCH64 -> file.put(elf).put(18, (byte) 0xB7);
            case MACOS_X86_64 -> file.put(machO).put(new byte[] {7, 0, 0, 1});
            case MACOS_AARCH64 -> file.put(machO).put(new byte[] {12, 0, 0, 1});
            case WINDOWS_X86_64 ->
                file.put(new byte[] {'M', 'Z'}).putInt(60, 64).put(64, new byte[] {'P', 'E', 0, 0, 0x64, (byte) 0x86});
            case WINDOWS_AARCH64 ->
                file.put(new byte[] {'M', 'Z'}).putInt(60, 64).put(64, new byte[] {'P', 'E', 0, 0, 0x64, (byte) 0xAA});
        }
        return file.put(128, content.getBytes(StandardCharsets.US_ASCII)).array();
    }

    Path write(String path, byte[] content) throws IOException {
        Path file = root.resolve(path);
        Files.createDirectories(file.getParent());
        return Files.write(file, content);
    }

    Path write(String path, String content) throws IOException {
        return write(path, content.getBytes(StandardCharsets.UTF_8));
    }

    /** Installs a client that copies {@code channel/<subdir>} to the prefix that it is given. */
    Path installClient(String name) throws IOException {
        return installScript(name, "cp -R \"%s/channel/$CONDA_SUBDIR\" \"$4\"".formatted(root));
    }

    Path installScript(String name, String body) throws IOException {
        assumeFalse(OS.WINDOWS.isCurrentOs(), "The pretend conda clients are shell scripts");
        String record = "echo \"%s $CONDA_SUBDIR $*\" >> '%s/calls'".formatted(name, root);
        Path script = write("bin/" + name, "#!/bin/sh\n" + record + "\n" + body + "\n");
        if (!script.toFile().setExecutable(true)) throw new IOException("cannot make executable: " + script);
        return script;
    }

    List<String> clientCalls() throws IOException {
        Path calls = root.resolve("calls");
        return Files.exists(calls) ? Files.readAllLines(calls) : List.of();
    }
}
