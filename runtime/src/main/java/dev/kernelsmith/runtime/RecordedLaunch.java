package dev.kernelsmith.runtime;

import dev.kernelsmith.runtime.descriptor.Declaration;
import dev.kernelsmith.runtime.descriptor.KernelDescriptor;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A launch that the no-op device checked but did not run. */
public final class RecordedLaunch {
    private final String kernel;
    private final Grid grid;
    private final Map<String, Object> arguments;

    RecordedLaunch(KernelDescriptor kernel, Grid grid, Object[] values) {
        this.kernel = kernel.name();
        this.grid = grid;
        List<Declaration> declared = kernel.declaredArguments();
        Map<String, Object> named = new LinkedHashMap<>();
        for (int i = 0; i < values.length; i++) {
            named.put(declared.get(i).name(), values[i]);
        }
        arguments = Collections.unmodifiableMap(named);
    }

    /** {@return the kernel's name, such as {@code Blas.saxpy}} */
    public String kernel() {
        return kernel;
    }

    /** {@return the grid, as it was given} */
    public Grid grid() {
        return grid;
    }

    /** {@return the arguments by parameter name, in order} Scalars are boxed. Arrays and buffers are the caller's own. */
    public Map<String, Object> arguments() {
        return arguments;
    }

    @Override
    public String toString() {
        return kernel + "(" + grid + ", " + arguments + ")";
    }
}
