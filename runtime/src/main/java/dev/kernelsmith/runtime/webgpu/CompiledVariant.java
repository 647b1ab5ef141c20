package dev.kernelsmith.runtime.webgpu;

import dev.kernelsmith.format.ShaderSwitch;
import dev.kernelsmith.format.WorkgroupSize;
import dev.kernelsmith.runtime.GpuException;
import dev.kernelsmith.runtime.descriptor.Variant;
import dev.kernelsmith.runtime.launch.CostTable;
import dev.kernelsmith.runtime.threads.DeviceThreads;
import dev.kernelsmith.runtime.webgpu.api.Bindable;
import dev.kernelsmith.runtime.webgpu.api.ComputePipeline;
import dev.kernelsmith.runtime.webgpu.api.Encoder;
import dev.kernelsmith.runtime.webgpu.shader.Countersigning;
import java.util.List;

/** One variant of a kernel, compiled to a pipeline of one device. */
final class CompiledVariant {

    private static final int WORDS_PER_STRUCT_ALIGNMENT = 4;

    private final WorkgroupSize workgroupSize;

    private final int wordCount;
    private final boolean pushesWords;
    private final ComputePipeline pipeline;
    private final CostTable costs;

    /** The bindings and launch words. Words that the device itself fills in cannot be push constants. With receipts,
     * the bindings must include the fault records. */
    record Layout(List<ComputePipeline.Slot> slots, int words, boolean mayPush) {}

    CompiledVariant(Resources resources, String kernel, Variant variant, Layout layout, String text) {
        Receipts receipts = resources.receipts();
        String wgsl = receipts == null ? text : Countersigning.add(text, Receipts.recordOf(kernel));
        workgroupSize = variant.workgroupSize();
        costs = new CostTable(
                resources.policy().timeSliceNanos(), resources.policy().minSliceWorkgroups());
        wordCount = (layout.words() + WORDS_PER_STRUCT_ALIGNMENT - 1) & -WORDS_PER_STRUCT_ALIGNMENT;
        int bytes = wordCount * Integer.BYTES;
        if (bytes > Uniforms.WINDOW_BYTES) {
            throw new GpuException("Kernel " + kernel + " needs " + bytes + " bytes for its scalars and static"
                    + " fields, but a launch has " + Uniforms.WINDOW_BYTES + ". Pass some in an array.");
        }

        pushesWords = layout.mayPush()
                && bytes <= resources.policy().pushConstantBytes()
                && ShaderSwitch.PUSH_WORDS.isIn(wgsl);
        ComputePipeline.Source source = pushesWords
                ? new ComputePipeline.Source(ShaderSwitch.PUSH_WORDS.turnOn(wgsl), layout.slots(), bytes)
                : new ComputePipeline.Source(wgsl, layout.slots(), 0);
        try {
            pipeline = DeviceThreads.onLargeStack(
                    () -> resources.create(device -> device.createPipeline(source), ComputePipeline::release));
        } catch (GpuException e) {
            throw new GpuException(
                    resources.capabilities().name() + " cannot compile " + variant.resource() + " for kernel " + kernel
                            + ": " + e.getMessage(),
                    e);
        }
        if (receipts != null) {
            receipts.register(pipeline, kernel);
        }
    }

    WorkgroupSize workgroupSize() {
        return workgroupSize;
    }

    int wordCount() {
        return wordCount;
    }

    ComputePipeline pipeline() {
        return pipeline;
    }

    /** Guarded by the device's lock. */
    CostTable costs() {
        return costs;
    }

    /** Readies the batch for a dispatch. */
    Encoder bind(Batch batch, List<Bindable> buffers, int[] words) {
        if (!pushesWords) {
            return bind(batch, buffers, batch.resources().uniforms().add(words));
        }
        Encoder encoder = use(batch, buffers);
        encoder.setPushConstants(words);
        return encoder;
    }

    /** The same with words that are already in the uniform buffer. */
    Encoder bind(Batch batch, List<Bindable> buffers, int uniformOffset) {
        Encoder encoder = use(batch, buffers);
        encoder.setUniform(batch.resources().uniforms().group(), uniformOffset);
        return encoder;
    }

    private Encoder use(Batch batch, List<Bindable> buffers) {
        Encoder encoder = batch.encoder();
        encoder.use(pipeline, batch.resources().bindGroups().get(this, buffers));
        return encoder;
    }
}
