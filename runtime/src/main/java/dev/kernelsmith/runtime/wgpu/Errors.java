package dev.kernelsmith.runtime.wgpu;

import dev.kernelsmith.runtime.GpuException;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Collects one device's errors, which wgpu-native reports from inside the call that fails. */
final class Errors {
    private @Nullable String first;
    private @Nullable String lost;

    private final Abi.ErrorCallback onError = (device, type, message) -> {
        if (first == null) {
            first = message.text().strip();
        }
    };
    private final Abi.ErrorCallback onLost =
            (device, reason, message) -> lost = message.text().strip();

    Abi.ErrorCallback onError() {
        return onError;
    }

    Abi.ErrorCallback onLost() {
        return onLost;
    }

    boolean isLost() {
        return lost != null;
    }

    /** Throws the first error since the last check. */
    void check() {
        String error = first;
        first = null;
        if (lost != null) {
            throw new GpuException("The device was lost: " + lost);
        }
        if (error != null) {
            throw new GpuException(error);
        }
    }

    /** Returns a new handle, or releases it and throws: a call that fails still gives one, which is invalid. */
    long checked(long handle, LongConsumer release) {
        try {
            check();
            return handle;
        } catch (GpuException e) {
            release.accept(handle);
            throw e;
        }
    }
}
