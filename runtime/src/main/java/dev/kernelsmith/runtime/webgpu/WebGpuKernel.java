package dev.kernelsmith.runtime.webgpu;

import dev.kernelsmith.format.Bindings;
import dev.kernelsmith.format.KernelFormat;
import dev.kernelsmith.format.Preconditions;
import dev.kernelsmith.runtime.GpuException;
import dev.kernelsmith.runtime.descriptor.KernelDescriptor;
import dev.kernelsmith.runtime.descriptor.Variant;
import dev.kernelsmith.runtime.driver.Backend;
import dev.kernelsmith.runtime.driver.DeviceBuffer;
import dev.kernelsmith.runtime.driver.DeviceInfo;
import dev.kernelsmith.runtime.driver.DeviceKernel;
import dev.kernelsmith.runtime.driver.Fault;
import dev.kernelsmith.runtime.driver.KernelWarning;
import dev.kernelsmith.runtime.driver.Launch;
import dev.kernelsmith.runtime.driver.Trace;
import dev.kernelsmith.runtime.driver.Workaround;
import dev.kernelsmith.runtime.launch.BoundArrays;
import dev.kernelsmith.runtime.launch.CostTable;
import dev.kernelsmith.runtime.launch.KernelStatics;
import dev.kernelsmith.runtime.launch.LaunchReport;
import dev.kernelsmith.runtime.launch.LaunchWords;
import dev.kernelsmith.runtime.launch.Slicer;
import dev.kernelsmith.runtime.launch.VariantChoice;
import dev.kernelsmith.runtime.launch.VariantRunner;
import dev.kernelsmith.runtime.webgpu.api.Bindable;
import dev.kernelsmith.runtime.webgpu.api.Buffer;
import dev.kernelsmith.runtime.webgpu.api.Capabilities;
import dev.kernelsmith.runtime.webgpu.api.ComputePipeline;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A kernel on one device. It compiles the variants that are chosen, and gives each launch its bindings. */
final class WebGpuKernel implements DeviceKernel, VariantRunner<WebGpuKernel.Ready> {
    private final Kernels kernels;
    private final CommandQueue queue;
    private final KernelDescriptor descriptor;
    private final Function<Variant, String> texts;
    private final BoundArrays arrays;
    private final KernelStatics statics;
    private final List<Buffer> tables;
    private final boolean folded;
    private final boolean bindsFaults;
    private final KernelWarning warning;
    private final VariantChoice<Ready> choice;

    /** A compiled variant, with what its launches need to know of it. */
    record Ready(CompiledVariant compiled, LaunchWords words, boolean resolvesAliases) {}

    WebGpuKernel(Kernels kernels, KernelDescriptor descriptor, Function<Variant, String> texts) {
        this.kernels = kernels;
        this.descriptor = descriptor;
        this.texts = texts;
        queue = kernels.resources().queue();
        arrays = new BoundArrays(descriptor);
        statics = new KernelStatics(descriptor, kernels.driver());
        tables = statics.tables().stream()
                .map(table -> ((GpuArray) table).buffer())
                .toList();
        folded = Slicer.folds(descriptor);
        bindsFaults = !descriptor.faultSites().isEmpty() || kernels.resources().receipts() != null;
        warning = new KernelWarning(descriptor);
        choice = new VariantChoice<>(descriptor, arrays, statics, kernels.driver(), kernels.options(), this);
    }

    @Override
    public void launch(Launch launch) {
        queue.checkWorking();
        queue.add(plan(launch).start(kernels.faults()));
    }

    CommandPlan plan(Launch launch) {
        return plan(launch, choice.choose(launch));
    }

    @Override
    public String language() {
        return KernelFormat.WGSL;
    }

    @Override
    public Set<String> preconditions() {
        Resources resources = kernels.resources();
        Set<String> met = new HashSet<>();
        if (resources.capabilities().backend() == Backend.VULKAN) {
            met.add(Preconditions.COMPONENT_STORES);
        }
        Capabilities.Limits limits = resources.capabilities().limits();
        if (Math.min(limits.workgroupInvocations(), limits.workgroupSizeX()) >= Preconditions.LARGE_WORKGROUP
                && !resources.needs(Workaround.MODEST_WORKGROUPS)) {
            met.add(Preconditions.LARGE_WORKGROUPS);
        }
        // Loops that are left rolled may need a few more bytes, to agree on leaving after a fault.
        if (resources.needs(Workaround.COMPACT_SHADERS)
                && descriptor.compactWorkgroupMemory() <= limits.workgroupMemoryBytes()) {
            met.add(Preconditions.COMPACT);
        }
        return met;
    }

    @Override
    public String vendorDriver() {
        return kernels.resources().capabilities().driver();
    }

    @Override
    public String text(Variant variant) {
        return texts.apply(variant);
    }

    @Override
    public Ready compile(Variant variant, boolean indirect) {
        LaunchWords words = new LaunchWords(descriptor, variant, arrays, statics);
        List<ComputePipeline.Slot> slots = slots(variant);
        DeviceInfo device = kernels.driver().info();
        // The other bindings were counted before.
        if (slots.size() > device.maxStorageBindings()) {
            throw new GpuException("Kernel " + descriptor.name() + " needs " + slots.size()
                    + " buffers, counting one for the proof that it ran, but " + device.name() + " allows "
                    + device.maxStorageBindings());
        }
        CompiledVariant.Layout layout = new CompiledVariant.Layout(slots, words.count(), !indirect);
        CompiledVariant compiled =
                new CompiledVariant(kernels.resources(), descriptor.name(), variant, layout, text(variant));
        return new Ready(compiled, words, variant.resolvesAliases());
    }

    @Override
    public long time(Launch launch, Ready ready) {
        queue.awaitUninterruptibly(queue.fence());
        Trace trace = new Trace(Trace.Kind.LAUNCH, descriptor.name(), 0);
        Command command = plan(launch, ready).start(new ArrayList<>());
        queue.awaitUninterruptibly(queue.add(batch -> batch.encodeTraced(command, trace)));
        return trace.executeNanos();
    }

    @Override
    public @Nullable Trace trace() {
        return queue.trace();
    }

    @Override
    public <T> T untraced(Supplier<T> commands) {
        Trace followed = queue.trace(null);
        try {
            return commands.get();
        } finally {
            queue.trace(followed);
        }
    }

    @Override
    public void checkWorking() {
        queue.checkWorking();
    }

    /** Its commands share the words and the bindings, since each sets what differs just before it is encoded. */
    private CommandPlan plan(Launch launch, Ready ready) {
        CompiledVariant compiled = ready.compiled();
        int[] words = ready.words().of(launch, compiled.wordCount());
        Outcome.PrintBuffer prints = descriptor.printSites().isEmpty() ? null : kernels.prints();
        List<Bindable> buffers = buffers(launch, ready.resolvesAliases(), prints);
        if (launch.counts() != null) {
            IndirectGrids grids = kernels.indirectGrids();
            return faults -> grids.command(launch, compiled, words, buffers, outcome(launch, prints, faults));
        }
        int[] combining = ready.words().combining(words);
        return faults -> {
            int maxPerAxis = kernels.resources().capabilities().limits().workgroupsPerAxis();
            Slicer slicer = new Slicer(launch, compiled.workgroupSize(), folded, maxPerAxis);
            int magnitude = CostTable.magnitude(launch, slicer.remaining());
            return new SlicedLaunch(
                    compiled, words, combining, buffers, slicer, magnitude, outcome(launch, prints, faults));
        };
    }

    private Outcome outcome(Launch launch, Outcome.@Nullable PrintBuffer prints, List<Fault> faults) {
        return new Outcome(launch, prints, new LaunchReport(launch, faults, warning));
    }

    private List<ComputePipeline.Slot> slots(Variant variant) {
        Bindings bindings = new Bindings(arrays.count(), tables.size());
        List<ComputePipeline.Slot> slots = new ArrayList<>();
        if (bindsFaults) {
            slots.add(new ComputePipeline.Slot(Bindings.FAULTS, true));
        }
        for (int i = 0; i < arrays.count(); i++) {
            slots.add(new ComputePipeline.Slot(bindings.array(i), variant.resolvesAliases() || arrays.isWritten(i)));
        }
        for (int i = 0; i < tables.size(); i++) {
            slots.add(new ComputePipeline.Slot(
                    bindings.table(i), i >= descriptor.tables().size()));
        }
        if (!descriptor.printSites().isEmpty()) {
            slots.add(new ComputePipeline.Slot(bindings.prints(), true));
        }
        return slots;
    }

    /** One for each of the {@link #slots}, in their order. */
    private List<Bindable> buffers(Launch launch, boolean resolvesAliases, Outcome.@Nullable PrintBuffer prints) {
        List<Bindable> buffers = new ArrayList<>(arrays.count() + 2);
        if (bindsFaults) {
            buffers.add(kernels.resources().faults().buffer());
        }
        for (int i = 0; i < arrays.count(); i++) {
            boolean isRepeat = resolvesAliases && arrays.firstWithSameBuffer(launch, i) != i;
            buffers.add(isRepeat ? kernels.placeholder(i) : bindingOf(arrays.binding(launch, i)));
        }
        buffers.addAll(tables);
        if (prints != null) {
            buffers.add(prints.buffer());
        }
        return buffers;
    }

    private static Bindable bindingOf(DeviceBuffer buffer) {
        return buffer instanceof GpuArray array
                ? array.buffer()
                : ((GpuArray) buffer.whole()).part(buffer.start(), buffer.length());
    }
}
