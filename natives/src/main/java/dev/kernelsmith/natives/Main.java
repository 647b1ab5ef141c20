package dev.kernelsmith.natives;

import java.io.IOException;
import java.nio.file.Path;
import java.util.function.Consumer;

/** The command line that the build and the scripts call. docs/natives.md lists the properties that steer it. */
public final class Main {
    private Main() {}

    /** Runs one command. It throws rather than exits, because Maven calls it inside its own JVM. */
    public static void main(String[] args) throws IOException {
        run(Settings.ofThisProcess(), System.err::println, args);
    }

    static void run(Settings settings, Consumer<String> log, String... args) throws IOException {
        if (args.length == 3 && args[0].equals("pack")) {
            new WgpuNative(settings, WgpuNative.standardSources(settings), log)
                    .pack(Path.of(args[1]), Platform.parse(args[2], settings));
        } else if (args.length == 2 && args[0].equals("vulkan")) {
            new SoftwareVulkan(settings, Path.of("/"), log).provide(Path.of(args[1]));
        } else {
            throw new IllegalArgumentException("Usage: pack FOLDER PLATFORMS | vulkan FOLDER");
        }
    }
}
