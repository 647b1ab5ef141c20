package dev.kernelsmith.runtime.cuda;

import dev.kernelsmith.format.KernelFormat;
import dev.kernelsmith.format.Preconditions;
import dev.kernelsmith.runtime.cuda.memory.CudaArray;
import dev.kernelsmith.runtime.cuda.stream.Step;
import dev.kernelsmith.runtime.cuda.stream.StreamQueue;
import dev.kernelsmith.runtime.descriptor.KernelDescriptor;
import dev.kernelsmith.runtime.descriptor.Variant;
import dev.kernelsmith.runtime.driver.DeviceBuffer;
import dev.kernelsmith.runtime.driver.DeviceKernel;
import dev.kernelsmith.runtime.driver.Driver;
import dev.kernelsmith.runtime.driver.Fault;
import dev.kernelsmith.runtime.driver.KernelWarning;
import dev.kernelsmith.runtime.driver.Launch;
import dev.kernelsmith.runtime.driver.Trace;
import dev.kernelsmith.runtime.launch.BoundArrays;
import dev.kernelsmith.runtime.launch.KernelStatics;
import dev.kernelsmith.runtime.launch.LaunchReport;
import dev.kernelsmith.runtime.launch.LaunchWords;
import dev.kernelsmith.runtime.launch.VariantChoice;
import dev.kernelsmith.runtime.launch.VariantRunner;
import dev.kernelsmith.runtime.launch.VariantText;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A kernel on one device. It has the variants that are chosen compiled, and turns each launch into a step. */
final class CudaKernel implements DeviceKernel, VariantRunner<LoadedVariant> {
    private final CudaKernels kernels;
    private final StreamQueue queue;
    private final KernelDescriptor descriptor;
    private final BoundArrays arrays;
    private final KernelStatics statics;
    private final @Nullable CudaArray prints;
    /** A place for each binding, with the tables and any print buffer filled in. */
    private final CudaArray[] bindings;

    private final KernelWarning warning;
    private final VariantChoice<LoadedVariant> choice;
    /** One module serves the launches of all kinds. */
    private final IdentityHashMap<Variant, LoadedVariant> loaded = new IdentityHashMap<>();

    CudaKernel(Driver driver, CudaKernels kernels, KernelDescriptor descriptor) {
        this.kernels = kernels;
        this.descriptor = descriptor;
        queue = kernels.queue();
        arrays = new BoundArrays(descriptor);
        prints = descriptor.printSites().isEmpty() ? null : kernels.prints();
        statics = new KernelStatics(descriptor, driver);
        List<DeviceBuffer> tables = statics.tables();
        bindings = new CudaArray[arrays.count() + tables.size() + (prints == null ? 0 : 1)];
        for (int i = 0; i < tables.size(); i++) {
            bindings[arrays.count() + i] = (CudaArray) tables.get(i);
        }
        if (prints != null) {
            bindings[bindings.length - 1] = prints;
        }
        warning = new KernelWarning(descriptor);
        choice = new VariantChoice<>(descriptor, arrays, statics, driver, kernels.options(), this);
    }

    @Override
    public void launch(Launch launch) {
        kernels.buffers().beginCommand();
        queue.add(step(launch, choice.choose(launch), kernels.faults(), kernels.trace()));
    }

    @Override
    public String language() {
        return KernelFormat.PTX;
    }

    @Override
    public Set<String> preconditions() {
        return kernels.card().hasTensorCores()
                ? Set.of(Preconditions.COMPONENT_STORES, Preconditions.LARGE_WORKGROUPS, Preconditions.TENSOR_CORES)
                : Set.of(Preconditions.COMPONENT_STORES, Preconditions.LARGE_WORKGROUPS);
    }

    @Override
    public String vendorDriver() {
        return kernels.card().vendorDriver();
    }

    @Override
    public String text(Variant variant) {
        return VariantText.read(descriptor, variant);
    }

    @Override
    public LoadedVariant compile(Variant variant, boolean indirect) {
        return loaded.computeIfAbsent(variant, first -> {
            LaunchWords words = new LaunchWords(descriptor, variant, arrays, statics);
            return new LoadedVariant(kernels, descriptor, variant, words, bindings.length);
        });
    }

    @Override
    public long time(Launch launch, LoadedVariant variant) {
        Trace trace = new Trace(Trace.Kind.LAUNCH, descriptor.name(), 0);
        queue.awaitUninterruptibly(queue.addMarked(step(launch, variant, new ArrayList<>(), trace), true));
        return trace.executeNanos();
    }

    @Override
    public @Nullable Trace trace() {
        return kernels.trace();
    }

    @Override
    public <T> T untraced(Supplier<T> commands) {
        Trace followed = kernels.trace();
        kernels.trace(null);
        try {
            return commands.get();
        } finally {
            kernels.trace(followed);
        }
    }

    @Override
    public void checkWorking() {
        queue.checkWorking();
    }

    /** The launch as part of a graph, unless the host has a part to play in it. */
    Optional<GraphNode> node(Launch launch) {
        if (launch.counts() != null || prints != null) {
            return Optional.empty();
        }
        LoadedVariant variant = choice.choose(launch);
        return variant.isInMemory()
                ? Optional.empty()
                : GridStep.onlySlice(kernels, launch, variant)
                        .map(grid -> new GraphNode.Kernel(this, launch, variant, grid));
    }

    CudaArray[] buffers(Launch launch) {
        CudaArray[] buffers = bindings.clone();
        for (int i = 0; i < arrays.count(); i++) {
            DeviceBuffer buffer = arrays.buffer(launch, i);
            buffers[i] = buffer instanceof CudaArray array
                    ? array
                    : ((CudaArray) buffer.whole()).part(buffer.start(), buffer.length());
        }
        return buffers;
    }

    LaunchReport report(Launch launch, List<Fault> faults) {
        return new LaunchReport(launch, faults, warning);
    }

    Step step(Launch launch, LoadedVariant variant, List<Fault> faults, @Nullable Trace trace) {
        LaunchReport report = report(launch, faults);
        CudaArray scratch = descriptor.reduction() == null
                ? null
                : bindings[arrays.count() + descriptor.tables().size()];
        GridStep.Bound bound =
                new GridStep.Bound(variant, buffers(launch), scratch, variant.words(launch), report, trace);
        Launch.Counts counts = launch.counts();
        Step step = counts == null
                ? new GridStep(kernels, launch, bound)
                : new IndirectStep(kernels, launch, counts, bound);
        return prints == null ? step : new PrintingStep(kernels, prints, step, report);
    }
}
