package dev.kernelsmith.runtime;

import dev.kernelsmith.runtime.data.Rights;
import dev.kernelsmith.runtime.descriptor.KernelDescriptor;
import java.util.Objects;

/** A kernel as its generated launcher holds it. Programs call the launcher, and have no need of this class. */
public final class CompiledKernel {
    private static final int NEWEST_FORMAT = 1;

    private final KernelSignature signature;

    private CompiledKernel(KernelDescriptor descriptor) {
        Rights.grant(descriptor.lookup());
        signature = new KernelSignature(descriptor);
    }

    /** {@return the kernel that the descriptor describes} */
    public static CompiledKernel of(KernelDescriptor descriptor) {
        return new CompiledKernel(Objects.requireNonNull(descriptor, "descriptor is null"));
    }

    /**
     * Uploads the arrays, runs the kernel, and reads back what it writes. If this throws, the arrays are unchanged.
     *
     * @param arguments the scalars, boxed, and the arrays, in the order of the kernel's parameters
     * @throws KernelFaultException if this launch faults
     */
    public void launchWithArrays(Gpu gpu, Grid grid, Object[] arguments) {
        launches(gpu).launchWithArrays(signature, grid, arguments);
    }

    /**
     * Queues a run of the kernel.
     *
     * @param arguments the scalars, boxed, and a {@link GpuBuffer} for each array, in the order of the parameters
     */
    public void launchWithBuffers(Gpu gpu, Grid grid, Object[] arguments) {
        launches(gpu).launchWithBuffers(signature, grid, arguments);
    }

    /** The format is checked here because {@link #of} runs in a class initialiser, which would bury the message. */
    private Launches launches(Gpu gpu) {
        KernelDescriptor kernel = signature.kernel();
        if (kernel.format() < 1 || kernel.format() > NEWEST_FORMAT) {
            throw new GpuException("Kernel " + kernel.name() + " was compiled to format " + kernel.format()
                    + ", but this runtime reads formats 1 to " + NEWEST_FORMAT + ". Upgrade kernelsmith-runtime.");
        }
        return Objects.requireNonNull(gpu, "gpu is null").launches();
    }

    @Override
    public String toString() {
        return signature.kernel().name();
    }
}
