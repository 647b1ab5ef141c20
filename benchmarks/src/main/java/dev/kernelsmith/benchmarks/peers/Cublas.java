package dev.kernelsmith.benchmarks.peers;

import com.sun.jna.NativeLibrary;
import com.sun.jna.Platform;

/** cuBLAS in its default mode, which multiplies floats at their full 32 bits. */
public final class Cublas {
    private static final int NOT_TRANSPOSED = 0;
    private static final int POINTERS_TO_DEVICE = 1;
    private static final int OF_FLOATS = 0;
    private static final int OF_HALVES = 2;
    private static final int COMPUTE_IN_FLOATS = 68;
    private static final int ANY_ALGORITHM = -1;

    /** What the factors of a product hold. The result of halves is floats. */
    public enum Numbers {
        FLOATS,
        DOUBLES,
        HALVES
    }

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

    /**
     * Returns the code that queues {@code c = a * b}, where {@code a} is m x k and {@code b} is k x n. cuBLAS stores by columns,
     * so it is given the factors swapped.
     */
    public static Runnable multiplier(
            CudaSession session, Numbers numbers, int m, int n, int k, CudaBuffer a, CudaBuffer b, CudaBuffer c) {
        NativeLibrary cublas = library();
        long handle = handle(cublas, session);
        Object one = numbers == Numbers.DOUBLES ? new double[] {1} : new float[] {1};
        Object zero = numbers == Numbers.DOUBLES ? new double[] {0} : new float[] {0};
        if (numbers == Numbers.HALVES) {
            return () -> call(
                    cublas,
                    "cublasGemmEx",
                    handle,
                    NOT_TRANSPOSED,
                    NOT_TRANSPOSED,
                    n,
                    m,
                    k,
                    one,
                    b.address(),
                    OF_HALVES,
                    n,
                    a.address(),
                    OF_HALVES,
                    k,
                    zero,
                    c.address(),
                    OF_FLOATS,
                    n,
                    COMPUTE_IN_FLOATS,
                    ANY_ALGORITHM);
        }
        String function = numbers == Numbers.DOUBLES ? "cublasDgemm_v2" : "cublasSgemm_v2";
        return () -> call(
                cublas,
                function,
                handle,
                NOT_TRANSPOSED,
                NOT_TRANSPOSED,
                n,
                m,
                k,
                one,
                b.address(),
                n,
                a.address(),
                k,
                zero,
                c.address(),
                n);
    }

    /** Returns the code that queues a dot product of floats or doubles, and leaves it on the device. */
    public static Runnable dot(
            CudaSession session, boolean ofDoubles, int n, CudaBuffer x, CudaBuffer y, CudaBuffer result) {
        NativeLibrary cublas = library();
        long handle = handle(cublas, session);
        call(cublas, "cublasSetPointerMode_v2", handle, POINTERS_TO_DEVICE);
        String function = ofDoubles ? "cublasDdot_v2" : "cublasSdot_v2";
        return () -> call(cublas, function, handle, n, x.address(), 1, y.address(), 1, result.address());
    }

    private static long handle(NativeLibrary cublas, CudaSession session) {
        long[] handle = new long[1];
        call(cublas, "cublasCreate_v2", (Object) handle);
        session.onClose(() -> call(cublas, "cublasDestroy_v2", handle[0]));
        return handle[0];
    }

    private static void call(NativeLibrary cublas, String function, Object... arguments) {
        int status = cublas.getFunction(function).invokeInt(arguments);
        if (status != 0) throw new IllegalStateException(function + " answered with status " + status);
    }
}
