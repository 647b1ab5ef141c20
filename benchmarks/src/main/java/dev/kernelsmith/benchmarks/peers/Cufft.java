package dev.kernelsmith.benchmarks.peers;

import com.sun.jna.Pointer;

/** cuFFT, with its plan made beforehand. */
public final class Cufft {
    private static final int FORWARD = -1;

    /** A kind of transform, under cuFFT's name and number. */
    public enum Kind {
        C2C(0x29),
        R2C(0x2a),
        Z2Z(0x69);

        private final int code;

        Kind(int code) {
            this.code = code;
        }
    }

    private Cufft() {}

    /** Opens a session, if the library is installed too. */
    public static CudaSession open() {
        CudaSession session = new CudaSession();
        library();
        return session;
    }

    private static CudaLibrary library() {
        return CudaLibrary.load("cuFFT", 12, 11);
    }

    /** Returns the code that queues the forward transforms of a batch. */
    public static Runnable forward(
            CudaSession session, Kind kind, int[] shape, int batch, CudaBuffer in, CudaBuffer out) {
        CudaLibrary cufft = library();
        int[] plan = new int[1];
        cufft.call(
                "cufftPlanMany", plan, shape.length, shape, Pointer.NULL, 1, 0, Pointer.NULL, 1, 0, kind.code, batch);
        session.onClose(() -> cufft.call("cufftDestroy", plan[0]));
        if (kind == Kind.R2C) return () -> cufft.call("cufftExecR2C", plan[0], in.address(), out.address());
        String function = "cufftExec" + kind;
        return () -> cufft.call(function, plan[0], in.address(), out.address(), FORWARD);
    }
}
