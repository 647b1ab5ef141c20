package dev.kernelsmith.benchmarks.peers;

/** cuSPARSE with its default algorithm, and its work space made beforehand. */
public final class Cusparse {
    private static final int NOT_TRANSPOSED = 0;
    private static final int INT_INDICES = 2;
    private static final int FROM_ZERO = 0;
    private static final int FLOATS = 0;
    private static final int DEFAULT_ALGORITHM = 0;

    private Cusparse() {}

    /** Opens a session, if the library is installed too. */
    public static CudaSession open() {
        CudaSession session = new CudaSession();
        library();
        return session;
    }

    private static CudaLibrary library() {
        return CudaLibrary.load("cuSPARSE", 12);
    }

    /** Returns the code that queues {@code y = a * x}, for a square matrix of floats in CSR form. */
    public static Runnable multiplier(
            CudaSession session,
            long n,
            long entries,
            CudaBuffer rowStart,
            CudaBuffer column,
            CudaBuffer value,
            CudaBuffer x,
            CudaBuffer y) {
        CudaLibrary cusparse = library();
        long[] handle = new long[1];
        cusparse.call("cusparseCreate", (Object) handle);
        long[] matrix = new long[1];
        cusparse.call(
                "cusparseCreateCsr",
                matrix,
                n,
                n,
                entries,
                rowStart.address(),
                column.address(),
                value.address(),
                INT_INDICES,
                INT_INDICES,
                FROM_ZERO,
                FLOATS);
        session.onClose(() -> cusparse.call("cusparseDestroySpMat", matrix[0]));
        long in = vector(cusparse, session, n, x);
        long out = vector(cusparse, session, n, y);
        session.onClose(() -> cusparse.call("cusparseDestroy", handle[0]));

        float[] one = {1};
        float[] zero = {0};
        long[] bytes = new long[1];
        Object[] arguments = {handle[0], NOT_TRANSPOSED, one, matrix[0], in, zero, out, FLOATS, DEFAULT_ALGORITHM, bytes
        };
        cusparse.call("cusparseSpMV_bufferSize", arguments);
        arguments[arguments.length - 1] = session.scratch(Math.max(1, bytes[0]));
        return () -> cusparse.call("cusparseSpMV", arguments);
    }

    private static long vector(CudaLibrary cusparse, CudaSession session, long n, CudaBuffer values) {
        long[] vector = new long[1];
        cusparse.call("cusparseCreateDnVec", vector, n, values.address(), FLOATS);
        session.onClose(() -> cusparse.call("cusparseDestroyDnVec", vector[0]));
        return vector[0];
    }
}
