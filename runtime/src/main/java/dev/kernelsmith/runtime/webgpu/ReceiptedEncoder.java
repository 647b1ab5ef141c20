package dev.kernelsmith.runtime.webgpu;

import dev.kernelsmith.runtime.webgpu.api.BindGroup;
import dev.kernelsmith.runtime.webgpu.api.Buffer;
import dev.kernelsmith.runtime.webgpu.api.ComputePipeline;
import dev.kernelsmith.runtime.webgpu.api.Encoder;
import dev.kernelsmith.runtime.webgpu.api.Timestamps;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An encoder that has each pass and each run of copies leave its {@link Receipts}. */
final class ReceiptedEncoder implements Encoder {
    private final Encoder encoder;
    private final Receipts.Sheet sheet;

    /** The last that the open pass has used. */
    private @Nullable ComputePipeline pipeline;

    private boolean isCopying;

    ReceiptedEncoder(Encoder encoder, Receipts.Sheet sheet) {
        this.encoder = encoder;
        this.sheet = sheet;
    }

    /** Adds the batch's last commands, which read its receipts. */
    void close(Batch batch) {
        endPass();
        sheet.close(batch, encoder);
    }

    @Override
    public void copy(Buffer source, long sourceOffset, Buffer target, long targetOffset, long bytes) {
        beginCopies();
        encoder.copy(source, sourceOffset, target, targetOffset, bytes);
    }

    @Override
    public void clear(Buffer buffer, long offset, long bytes) {
        beginCopies();
        encoder.clear(buffer, offset, bytes);
    }

    @Override
    public void resolve(Timestamps timestamps, int count, Buffer target) {
        beginCopies();
        encoder.resolve(timestamps, count, target);
    }

    @Override
    public void beginTimedPass(Timestamps timestamps, int index) {
        endPass();
        endCopies();
        encoder.beginTimedPass(timestamps, index);
    }

    @Override
    public void endPass() {
        if (pipeline != null) {
            pipeline = null;
            sheet.endPass(encoder);
        }
        encoder.endPass();
    }

    @Override
    public void use(ComputePipeline next, BindGroup group) {
        endCopies();
        pipeline = next;
        encoder.use(next, group);
    }

    @Override
    public void setPushConstants(int[] words) {
        encoder.setPushConstants(words);
    }

    @Override
    public void setUniform(BindGroup group, int offset) {
        encoder.setUniform(group, offset);
    }

    @Override
    public void dispatch(int x, int y, int z) {
        if (x != 0 && y != 0 && z != 0) {
            sheet.dispatched(Objects.requireNonNull(pipeline));
        }
        encoder.dispatch(x, y, z);
    }

    /** The planner of the grid signs for an empty one. */
    @Override
    public void dispatchIndirect(Buffer counts) {
        sheet.dispatched(Objects.requireNonNull(pipeline));
        encoder.dispatchIndirect(counts);
    }

    @Override
    public void submit() {
        encoder.submit();
    }

    @Override
    public void release() {
        encoder.release();
    }

    private void beginCopies() {
        endPass();
        isCopying = true;
    }

    private void endCopies() {
        if (isCopying) {
            isCopying = false;
            sheet.endCopies(encoder);
        }
    }
}
