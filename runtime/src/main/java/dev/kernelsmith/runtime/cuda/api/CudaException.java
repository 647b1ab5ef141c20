package dev.kernelsmith.runtime.cuda.api;

import java.util.Set;

/** A function of {@link Cuda} has returned an error. The driver turns it into a {@code GpuException}. */
public final class CudaException extends RuntimeException {
    public static final int INVALID_VALUE = 1;
    public static final int OUT_OF_MEMORY = 2;
    public static final int NO_DEVICE = 100;
    public static final int INVALID_CONTEXT = 201;
    public static final int INVALID_PTX = 218;
    public static final int INVALID_HANDLE = 400;
    public static final int NOT_FOUND = 500;
    public static final int ILLEGAL_ADDRESS = 700;
    public static final int LAUNCH_OUT_OF_RESOURCES = 701;
    public static final int CONTEXT_IS_DESTROYED = 709;
    public static final int NOT_SUPPORTED = 801;

    /** Those above that are not sticky, and the others of a compiler that is missing, too old or turned off. */
    private static final Set<Integer> ABOUT_THE_CALL = Set.of(
            INVALID_VALUE,
            OUT_OF_MEMORY,
            200,
            209,
            INVALID_PTX,
            221,
            222,
            223,
            300,
            NOT_FOUND,
            LAUNCH_OUT_OF_RESOURCES,
            NOT_SUPPORTED);

    private static final long serialVersionUID = 1L;

    private final int status;

    /**
     * @param status the value of {@code CUresult}
     * @param detail the error's name, such as {@code CUDA_ERROR_OUT_OF_MEMORY}, and whatever else is known of it
     */
    public CudaException(String function, int status, String detail) {
        super(function + " failed with " + detail);
        this.status = status;
    }

    /** The value of {@code CUresult}. */
    public int status() {
        return status;
    }

    /** Whether the cause may be that the thread has no current context, or another one. */
    public boolean isAboutTheCurrentContext() {
        return status == INVALID_CONTEXT || status == INVALID_HANDLE || status == CONTEXT_IS_DESTROYED;
    }

    /** Whether only the call has failed, and the context works as before. */
    public boolean isAboutTheCall() {
        return ABOUT_THE_CALL.contains(status);
    }
}
