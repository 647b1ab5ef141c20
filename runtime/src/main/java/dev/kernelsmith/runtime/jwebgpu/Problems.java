package dev.kernelsmith.runtime.jwebgpu;

import dev.kernelsmith.runtime.GpuException;
import org.jspecify.annotations.Nullable;

/** One device's errors, which arrive inside the call that fails. Used on the {@link Owner}'s thread. */
final class Problems {
    private @Nullable String first;
    private boolean lost;

    boolean isLost() {
        return lost;
    }

    void add(String message) {
        // jWebGPU has no callback for a loss, so only those that arrive as errors are seen.
        lost |= message.contains("device is lost");
        if (first == null) {
            first = message.strip();
        }
    }

    /** Throws the first error since the last check, after undoing what the failed call made. */
    void check(Runnable undo) {
        String error = first;
        first = lost ? error : null;
        if (error != null) {
            undo.run();
            throw new GpuException(error);
        }
    }

    void check() {
        check(() -> {});
    }
}
