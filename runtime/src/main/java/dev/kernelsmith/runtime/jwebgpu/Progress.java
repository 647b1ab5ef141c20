package dev.kernelsmith.runtime.jwebgpu;

import com.github.xpenatan.webgpu.WGPUBuffer;
import com.github.xpenatan.webgpu.WGPUCommandEncoder;
import dev.kernelsmith.runtime.GpuException;
import dev.kernelsmith.runtime.webgpu.api.Buffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/**
 * Learns when submits end. jWebGPU has no callback for that, so each submit also clears a small buffer, which can be
 * mapped only afterwards. Used on the {@link Owner}'s thread.
 */
final class Progress {
    private static final int MARKER_BYTES = 8;

    private final JDevice device;
    private final Deque<WGPUBuffer> spare = new ArrayDeque<>();
    private final Deque<Submit> unfinished = new ArrayDeque<>();
    private final List<Runnable> due = new ArrayList<>();

    private static final class Submit {
        final WGPUBuffer marker;
        final List<Runnable> actions = new ArrayList<>();
        boolean ended;
        boolean failed;

        Submit(WGPUBuffer marker) {
            this.marker = marker;
        }
    }

    Progress(JDevice device) {
        this.device = device;
    }

    /** Adds the marker to commands, and has them submitted. */
    void submit(WGPUCommandEncoder commands, Runnable submit) {
        if (spare.isEmpty()) {
            spare.push(device.newBuffer(Buffer.Usage.DOWNLOAD.flags(), MARKER_BYTES));
        }
        commands.clearBuffer(spare.getFirst(), 0, MARKER_BYTES);
        submit.run();
        Submit made = new Submit(spare.pop());
        unfinished.addLast(made);
        Mapper.mapForReading(made.marker, MARKER_BYTES, success -> {
            made.ended = true;
            made.failed = !success;
        });
    }

    void afterSubmits(Runnable action) {
        (unfinished.isEmpty() ? due : unfinished.getLast().actions).add(action);
    }

    /** Runs the actions of the submits that have ended, and returns whether all have. */
    boolean report() {
        while (!unfinished.isEmpty() && unfinished.getFirst().ended) {
            if (unfinished.getFirst().failed) {
                throw new GpuException(
                        "The end of a submit could not be seen, which usually means that the device was lost");
            }
            Submit ended = unfinished.removeFirst();
            ended.marker.unmap();
            spare.push(ended.marker);
            due.addAll(ended.actions);
        }
        due.forEach(Runnable::run);
        due.clear();
        return unfinished.isEmpty();
    }

    void release() {
        spare.forEach(JBuffer::release);
        unfinished.forEach(submit -> JBuffer.release(submit.marker));
    }
}
