package dev.kernelsmith.benchmarks.peers;

import com.sun.jna.NativeLibrary;
import com.sun.jna.Platform;

/** cuBLAS in its default mode, which multiplies floats at their full 32 bits. */
public final class Cublas {
    private static final int NOT_TRANSPOSED = 0;

    private Cublas() {}

    /** Opens a session, if the library is installed too. */
    public static CudaSession open() {
        CudaSession session = new CudaSession();
        library();
        return session;
    }

    private static NativeLibrary library() {
        UnavailableException absent = new UnavailableException("Neither cuBLAS 13 nor 12 is on the library path.");
        for (int version : new int[] {13, 12}) {
            try {
                return NativeLibrary.getInstance(
                        Platform.isWindows() ? "cublas64_" + version : "libcublas.so." + version);
            } catch (UnsatisfiedLinkError e) {
                absent.addSuppressed(e);
            }
        }
        throw absent;
    }

    /** Returns the code that queues {@code c = a * b}. cuBLAS stores by columns, so it is given the factors swapped. */
    public static Runnable multiplier(CudaSession session, int n, CudaBuffer a, CudaBuffer b, CudaBuffer c) {
        NativeLibrary cublas = library();
        long[] handle = new long[1];
        call(cublas, "cublasCreate_v2", (Object) handle);
        session.onClose(() -> call(cublas, "cublasDestroy_v2", handle[0]));
        float[] one = {1};
        float[] zero = {0};
        return () -> call(
                cublas,
                "cublasSgemm_v2",
                handle[0],
                NOT_TRANSPOSED,
                NOT_TRANSPOSED,
                n,
                n,
                n,
                one,
                b.address(),
                n,
                a.address(),
                n,
                zero,
                c.address(),
                n);
    }

    private static void call(NativeLibrary cublas, String function, Object... arguments) {
        int status = cublas.getFunction(function).invokeInt(arguments);
        if (status != 0) throw new IllegalStateException(function + " answered with status " + status);
    }
}
