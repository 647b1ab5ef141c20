package dev.kernelsmith.benchmarks.model;

import dev.kernelsmith.benchmarks.peers.AparapiSession;
import dev.kernelsmith.benchmarks.peers.Cublas;
import dev.kernelsmith.benchmarks.peers.CudaSession;
import dev.kernelsmith.benchmarks.peers.Cufft;
import dev.kernelsmith.benchmarks.peers.Cusparse;
import dev.kernelsmith.benchmarks.peers.JavacSession;
import dev.kernelsmith.benchmarks.peers.KernelsmithSession;
import dev.kernelsmith.benchmarks.peers.Session;
import dev.kernelsmith.benchmarks.peers.StreamsSession;
import java.util.List;
import java.util.Locale;

/** A way to run a workload. */
public enum Peer {
    /** Kernelsmith's PTX, on CUDA. */
    PTX,
    /** Kernelsmith's WGSL, on WebGPU. */
    WGSL,
    /** Kernelsmith's JVM device. */
    JVM,
    CUDA,
    CUB,
    CUBLAS,
    CUFFT,
    CUSPARSE,
    APARAPI,
    STREAMS,
    /** The compiler, with Kernelsmith's processor. */
    JAVAC;

    /** Kernelsmith's two targets. */
    public static final List<Peer> TARGETS = List.of(PTX, WGSL);

    /** Those that are Kernelsmith's own, whose speed the ratios give. */
    public static final List<Peer> SUBJECTS = List.of(PTX, WGSL, JVM, JAVAC);

    /** Whether the work is done by the JVM's own threads. */
    public boolean runsOnJvm() {
        return this == JVM || this == STREAMS;
    }

    /**
     * Whether it is measured in a JVM of its own. Java code needs that, so that one row's profile does not shape the
     * next row's machine code. The rest save the start of a driver.
     */
    public boolean isForked() {
        return runsOnJvm();
    }

    /** Opens its device, which may be a driver on the CPU if {@code software} is set. */
    public Session open(boolean software) {
        return switch (this) {
            case PTX -> KernelsmithSession.onCuda();
            case WGSL -> KernelsmithSession.onWebGpu(software);
            case JVM -> KernelsmithSession.onJvm();
            case CUDA, CUB -> new CudaSession();
            case CUBLAS -> Cublas.open();
            case CUFFT -> Cufft.open();
            case CUSPARSE -> Cusparse.open();
            case APARAPI -> new AparapiSession(software);
            case STREAMS -> new StreamsSession();
            case JAVAC -> new JavacSession();
        };
    }

    /** Readies a workload in a session that this peer opened, and returns the code that launches it once. */
    public Runnable prepare(Workload workload, Session session) {
        return switch (this) {
            case PTX, WGSL, JVM -> workload.on((KernelsmithSession) session);
            case CUDA, CUB, CUBLAS, CUFFT, CUSPARSE -> workload.on((CudaSession) session);
            case APARAPI -> workload.on((AparapiSession) session);
            case STREAMS -> workload.on((StreamsSession) session);
            case JAVAC -> workload.on((JavacSession) session);
        };
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
