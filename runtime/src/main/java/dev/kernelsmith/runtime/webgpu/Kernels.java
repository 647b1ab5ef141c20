package dev.kernelsmith.runtime.webgpu;

import dev.kernelsmith.runtime.descriptor.KernelDescriptor;
import dev.kernelsmith.runtime.driver.Driver;
import dev.kernelsmith.runtime.driver.DriverOptions;
import dev.kernelsmith.runtime.driver.Fault;
import dev.kernelsmith.runtime.launch.VariantText;
import dev.kernelsmith.runtime.webgpu.api.Buffer;
import dev.kernelsmith.runtime.webgpu.shader.Switches;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Readies one device's kernels, and holds what their launches share. Used by one caller at a time. */
final class Kernels {
    private final Resources resources;
    private final Driver driver;
    private final DriverOptions options;

    private final List<Buffer> placeholders = new ArrayList<>();
    private Outcome.@Nullable PrintBuffer prints;
    private @Nullable IndirectGrids indirectGrids;
    private final Switches switches;
    private List<Fault> faults = new ArrayList<>();

    Kernels(Driver driver, Resources resources, DriverOptions options, Switches switches) {
        this.options = options;
        this.resources = resources;
        this.driver = driver;
        this.switches = switches;
    }

    WebGpuKernel prepare(KernelDescriptor kernel) {
        return new WebGpuKernel(
                this, kernel, variant -> switches.apply(VariantText.read(kernel, variant), kernel.format()));
    }

    WebGpuKernel builtIn(KernelDescriptor kernel, String wgsl) {
        return new WebGpuKernel(this, kernel, variant -> wgsl);
    }

    IndirectGrids indirectGrids() {
        if (indirectGrids == null) {
            indirectGrids = new IndirectGrids(resources);
        }
        return indirectGrids;
    }

    Resources resources() {
        return resources;
    }

    Driver driver() {
        return driver;
    }

    DriverOptions options() {
        return options;
    }

    /** Stands in for an array that is passed again. No two bindings may have the same one. */
    Buffer placeholder(int index) {
        while (placeholders.size() <= index) {
            placeholders.add(resources.createBuffer(Buffer.Usage.STORAGE, Allocations.GRANULE));
        }
        return placeholders.get(index);
    }

    Outcome.PrintBuffer prints() {
        if (prints == null) {
            int bytes = options.printBufferBytes() & -Integer.BYTES;
            prints = new Outcome.PrintBuffer(resources.createBuffer(Buffer.Usage.STORAGE, bytes), bytes);
        }
        return prints;
    }

    /** Where the launches since the last fence put their faults. */
    List<Fault> faults() {
        return faults;
    }

    /** Returns the list that is complete once the new fence is passed, and starts another. */
    List<Fault> fenced() {
        List<Fault> earlier = faults;
        faults = new ArrayList<>();
        return earlier;
    }
}
