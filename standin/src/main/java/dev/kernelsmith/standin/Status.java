package dev.kernelsmith.standin;

import dev.kernelsmith.runtime.cuda.api.CudaException;

/** The errors of {@code CUresult} that a stand-in gives. */
public enum Status {
    INVALID_VALUE(1),
    OUT_OF_MEMORY(2),
    NOT_INITIALIZED(3),
    NO_DEVICE(100),
    INVALID_DEVICE(101),
    INVALID_CONTEXT(201),
    ECC_UNCORRECTABLE(214),
    INVALID_PTX(218),
    UNSUPPORTED_PTX_VERSION(222),
    INVALID_HANDLE(400),
    NOT_FOUND(500),
    NOT_READY(600),
    ILLEGAL_ADDRESS(700),
    LAUNCH_OUT_OF_RESOURCES(701),
    LAUNCH_TIMEOUT(702),
    MISALIGNED_ADDRESS(716),
    LAUNCH_FAILED(719),
    NOT_SUPPORTED(801),
    UNKNOWN(999);

    private final int code;

    Status(int code) {
        this.code = code;
    }

    public int code() {
        return code;
    }

    CudaException from(String function, String detail) {
        return new CudaException(function, code, "CUDA_ERROR_" + name() + ": " + detail);
    }
}
