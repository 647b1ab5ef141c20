package dev.kernelsmith.runtime.jvm;

import dev.kernelsmith.runtime.GpuException;
import dev.kernelsmith.runtime.descriptor.KernelDescriptor;
import dev.kernelsmith.runtime.driver.Launch;
import dev.kernelsmith.runtime.jvm.analysis.Analysis;
import dev.kernelsmith.runtime.jvm.bytecode.ClassFiles;
import dev.kernelsmith.runtime.jvm.bytecode.UnsupportedCodeException;
import dev.kernelsmith.runtime.jvm.queue.Heap;
import dev.kernelsmith.runtime.jvm.rewrite.Rewriter;
import dev.kernelsmith.runtime.jvm.run.Cores;
import dev.kernelsmith.runtime.jvm.run.LoadedKernel;
import dev.kernelsmith.runtime.jvm.run.RewrittenCode;
import dev.kernelsmith.runtime.jvm.site.Observed;
import org.jspecify.annotations.Nullable;

/** Takes a kernel through analysis and rewriting to code that can run. */
public final class KernelLoader {
    private final KernelDescriptor kernel;
    private final Observed observed;
    private final Cores cores;
    private final LoadedKernel usual;
    private @Nullable LoadedKernel shifted;

    public KernelLoader(KernelDescriptor kernel, Observed observed, Cores cores) {
        this.kernel = kernel;
        this.observed = observed;
        this.cores = cores;
        usual = load(false);
    }

    /** Shifted launches have code of their own, so that the accesses of all others look nothing up. */
    public LoadedKernel loadedFor(Launch launch) {
        if (!launch.isShifted()) {
            return usual;
        }
        if (shifted == null) {
            shifted = load(true);
        }
        return shifted;
    }

    private LoadedKernel load(boolean followsViews) {
        try {
            ClassFiles classes = new ClassFiles();
            Analysis analysis = new Analysis(kernel, classes);
            RewrittenCode code = new Rewriter(kernel, observed, followsViews, classes)
                    .rewrite(
                            analysis.planKernel(),
                            analysis.planCombiner(),
                            cores.cancellation().poll());
            return new LoadedKernel(kernel, observed, cores, code);
        } catch (UnsupportedCodeException e) {
            throw new GpuException("The JVM device cannot run " + kernel.name() + ": " + e.getMessage(), e.getCause());
        } catch (OutOfMemoryError e) {
            throw new GpuException(
                    "The JVM device cannot run " + kernel.name() + ": " + Heap.noRoomFor("its analysis"), e);
        }
    }
}
