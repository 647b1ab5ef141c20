package dev.kernelsmith.runtime.jvm;

import dev.kernelsmith.runtime.GpuException;
import dev.kernelsmith.runtime.descriptor.KernelDescriptor;
import java.util.List;

/** A kernel that is rewritten and loaded. */
public final class Program {
    private final KernelDescriptor kernel;
    private final Entry entry;
    private final boolean faults;
    private final List<Site> sites;
    private final int savedWords;
    private final int savedReferences;

    private Program(KernelDescriptor kernel, Tracing tracing) {
        ClassFiles classes = new ClassFiles();
        Code code = classes.kernel(kernel);
        Rewriter rewriter = new Rewriter(kernel, tracing, classes);
        this.kernel = kernel;
        entry = rewriter.load(new Analysis(kernel, classes).planKernel(code));
        faults = tracing != Tracing.NOTHING || code.hasBoundsChecks();
        sites = rewriter.sites();
        savedWords = rewriter.savedWords();
        savedReferences = rewriter.savedReferences();
    }

    public static Program of(KernelDescriptor kernel, Tracing tracing) {
        try {
            return new Program(kernel, tracing);
        } catch (UnsupportedCodeException e) {
            throw new GpuException("The JVM device cannot run " + kernel.name() + ": " + e.getMessage(), e.getCause());
        }
    }

    KernelDescriptor kernel() {
        return kernel;
    }

    Entry entry() {
        return entry;
    }

    /** Whether a bad index or a division by zero is a fault. */
    boolean faults() {
        return faults;
    }

    Site site(int number) {
        return sites.get(number);
    }

    int savedWords() {
        return savedWords;
    }

    int savedReferences() {
        return savedReferences;
    }
}
