package dev.kernelsmith.runtime.session;

import dev.kernelsmith.runtime.data.ArrayShape;
import dev.kernelsmith.runtime.driver.DeviceBuffer;
import dev.kernelsmith.runtime.driver.DeviceCommand;
import dev.kernelsmith.runtime.driver.Trace;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The scratch buffers that take the place of slices in one launch, with the copies around it. Used inside the session. */
public final class ScratchCopies implements AutoCloseable {
    private final Session session;
    private final @Nullable Capture capture;
    private final List<Copied> all = new ArrayList<>();

    private record Copied(BufferState slice, DeviceBuffer scratch, int valuesIn, int valuesBack) {}

    public ScratchCopies(Session session, @Nullable Capture capture) {
        this.session = session;
        this.capture = capture;
    }

    /** Makes a buffer as long as the slice, of which so many flat values are copied before the launch and after it. */
    public DeviceBuffer add(BufferState slice, int valuesIn, int valuesBack) {
        ArrayShape shape = slice.shape();
        DeviceBuffer kept = capture == null ? null : capture.scratch().reuse(shape);
        DeviceBuffer scratch = kept != null
                ? kept
                : session.owners()
                        .obtain(() -> session.driver()
                                .allocateUncleared(shape.flatType().arrayType(), shape.flatLength()));
        all.add(new Copied(slice, scratch, valuesIn, valuesBack));
        if (kept == null && !scratch.isReused()) {
            // New memory counts against the queue's limit, so that a loop of such launches takes a bounded amount.
            session.record(Effect.Nothing.INSTANCE, shape.bytes());
        }
        return scratch;
    }

    /** Queues or captures the launch, between its copies. Its effect speaks for them too. */
    public void giveAround(Operation launch) {
        for (Copied each : all) {
            BufferState slice = each.slice();
            copy(slice.shape(), slice.buffer(), slice.start(), each.scratch(), 0, each.valuesIn());
        }
        session.give(launch, capture);
        for (Copied each : all) {
            BufferState slice = each.slice();
            copy(slice.shape(), each.scratch(), 0, slice.buffer(), slice.start(), each.valuesBack());
        }
    }

    @Override
    public void close() {
        for (Copied each : all) {
            if (capture == null) {
                session.driver().release(each.scratch());
            } else {
                capture.scratch().keep(each.slice().shape(), each.scratch());
            }
        }
    }

    private void copy(ArrayShape shape, DeviceBuffer source, int from, DeviceBuffer target, int to, int length) {
        if (length > 0) {
            DeviceCommand copy =
                    new DeviceCommand.Copy(Trace.Kind.SLICE_COPY, shape.flatType(), source, from, target, to, length);
            session.give(new Operation(copy, Effect.Nothing.INSTANCE), capture);
        }
    }
}
