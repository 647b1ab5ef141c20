package dev.kernelsmith.runtime.wgpu;

import dev.kernelsmith.runtime.GpuException;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Collects one device's errors, which wgpu-native reports from inside the call that fails.
 *
 * <p>Many errors lose the device, such as a failure in the vendor's shader compiler. The next poll would then destroy
 * every buffer, even the mapped ones, and a submit would abort the process. So no such call follows a loss.
 */
final class Errors {
    private long device;
    private @Nullable String first;
    private @Nullable String lost;

    private final Abi.ErrorCallback onError = (handle, type, message) -> note(message);
    private final Abi.ErrorCallback onLost = (handle, reason, message) -> note(message);

    Abi.ErrorCallback onError() {
        return onError;
    }

    Abi.ErrorCallback onLost() {
        return onLost;
    }

    void watch(long opened) {
        device = opened;
    }

    boolean isLost() {
        return lost != null;
    }

    /** Throws the first error since the last check, or that the device has been lost. */
    void check() {
        String error = first;
        if (error != null && lost == null) {
            if (works()) {
                throw new GpuException(error);
            }
            lost = error;
        }
        if (lost != null) {
            throw new GpuException("The device was lost: " + lost);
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

    /** Neither an error's type nor its text says reliably whether the device survived, so it is asked for a trifle. */
    private boolean works() {
        first = null;
        try (Structs structs = new Structs()) {
            Wgpu.wgpuBindGroupLayoutRelease(Wgpu.wgpuDeviceCreateBindGroupLayout(
                    device, structs.struct().header(0).zeros(2).address()));
        }
        return first == null;
    }

    private void note(Abi.StringView message) {
        if (first == null) {
            first = message.text().strip();
        }
    }
}
