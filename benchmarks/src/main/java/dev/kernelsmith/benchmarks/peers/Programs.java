package dev.kernelsmith.benchmarks.peers;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** Runs other programs. */
final class Programs {
    private Programs() {}

    /** Returns what the program printed, or throws it if the program fails. */
    static String run(List<String> command) throws IOException {
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        int status = process.onExit().join().exitValue();
        if (status != 0) throw new IOException(command.get(0) + " exited with status " + status + ": " + output);
        return output;
    }
}
