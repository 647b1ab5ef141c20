package dev.kernelsmith.benchmarks.peers;

import com.sun.jna.NativeLibrary;
import com.sun.jna.Platform;
import java.util.Arrays;
import java.util.Locale;

/** One of NVIDIA's libraries, whose functions answer with a status. */
record CudaLibrary(NativeLibrary functions) {
    /** @param versions the newest first */
    static CudaLibrary load(String name, int... versions) {
        UnavailableException absent = new UnavailableException(
                name + " in a version of " + Arrays.toString(versions) + " is not on the library path.");
        String file = name.toLowerCase(Locale.ROOT);
        for (int version : versions) {
            try {
                return new CudaLibrary(NativeLibrary.getInstance(
                        Platform.isWindows() ? file + "64_" + version : "lib" + file + ".so." + version));
            } catch (UnsatisfiedLinkError e) {
                absent.addSuppressed(e);
            }
        }
        throw absent;
    }

    void call(String function, Object... arguments) {
        int status = functions.getFunction(function).invokeInt(arguments);
        if (status != 0) throw new IllegalStateException(function + " answered with status " + status);
    }
}
