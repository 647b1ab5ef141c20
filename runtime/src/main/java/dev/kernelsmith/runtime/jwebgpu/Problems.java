package dev.kernelsmith.runtime.jwebgpu;

import dev.kernelsmith.runtime.GpuException;
import org.jspecify.annotations.Nullable;

/** One device's errors, which arrive inside the call that fails. Used on the {@link Owner}'s thread. */
final class Problems {
    private @Nullable String first;

    void add(String message) {
        if (first == null) {
            first = message.strip();
        }
    }

    /** Throws the first error since the last check, after undoing what the failed call made. */
    void check(Runnable undo) {
        String error = first;
        first = null;
        if (error != null) {
            undo.run();
            throw new GpuException(error);
        }
    }

    void check() {
        check(() -> {});
    }
}
