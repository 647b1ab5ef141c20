package dev.kernelsmith.runtime.jvm;

import dev.kernelsmith.runtime.GpuException;
import dev.kernelsmith.runtime.descriptor.KernelDescriptor;
import dev.kernelsmith.runtime.descriptor.Parameter;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A kernel that is rewritten and loaded. */
public final class Program {
    private final KernelDescriptor kernel;
    private final Entry entry;
    private final Twins twins;
    private final Map<Parameter.Shared, SharedArray> sharedArrays = new IdentityHashMap<>();
    private final Map<Class<?>, Codec> codecs = new HashMap<>();
    private final boolean faults;
    private final List<Site> sites;
    private final int savedWords;
    private final int savedReferences;

    private Program(KernelDescriptor kernel, Tracing tracing) {
        ClassFiles classes = new ClassFiles();
        Plan plan = new Analysis(kernel, classes).planKernel();
        Rewriter rewriter = new Rewriter(kernel, tracing, classes);
        CopyLoader loader = rewriter.rewrite(plan);
        this.kernel = kernel;
        entry = loader.newEntry();
        twins = loader.twins();
        for (Parameter parameter : kernel.parameters()) {
            if (parameter instanceof Parameter.Shared shared) {
                sharedArrays.put(shared, new SharedArray(shared, twins));
            } else if (parameter instanceof Parameter.Array
                    && !Types.innermost(parameter.type()).isPrimitive()) {
                codecs.computeIfAbsent(Types.innermost(parameter.type()), element -> Codec.of(element, twins));
            }
        }
        faults = tracing != Tracing.NOTHING || plan.code().hasBoundsChecks();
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

    Twins twins() {
        return twins;
    }

    SharedArray sharedArray(Parameter.Shared parameter) {
        return Objects.requireNonNull(sharedArrays.get(parameter));
    }

    /** The codec for the elements of an array parameter, or null if they are primitives. */
    @Nullable
    Codec codec(Class<?> element) {
        return codecs.get(element);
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
