package dev.kernelsmith.runtime.webgpu;

import dev.kernelsmith.runtime.driver.Trace;
import dev.kernelsmith.runtime.webgpu.api.Buffer;
import dev.kernelsmith.runtime.webgpu.api.Encoder;
import dev.kernelsmith.runtime.webgpu.api.Timestamps;
import java.nio.LongBuffer;
import java.util.ArrayList;
import java.util.List;

/** Times passes with the device's timestamps, and puts them on the host's clock. Guarded by the device's lock. */
final class Stopwatch {
    private static final int QUERIES = 2 * Batch.MAX_LAUNCHES;

    private final Timestamps timestamps;
    private final Buffer resolved;
    private final List<Trace> timed = new ArrayList<>();
    private boolean calibrated;
    private long firstTick;
    private long hostTimeOfFirstTick;

    Stopwatch(Resources resources) {
        timestamps = resources.create(device -> device.createTimestamps(QUERIES), Timestamps::release);
        resolved = resources.createBuffer(Buffer.Usage.QUERIES, (long) QUERIES * Long.BYTES);
    }

    /** Starts a pass for one launch of the batch that is being encoded. */
    void start(Encoder encoder, Trace trace) {
        encoder.beginTimedPass(timestamps, 2 * timed.size());
        timed.add(trace);
    }

    /** Ends a batch with the reading of its timestamps. */
    void read(Batch batch) {
        if (timed.isEmpty()) {
            return;
        }
        List<Trace> traces = List.copyOf(timed);
        timed.clear();
        batch.encoder().resolve(timestamps, 2 * traces.size(), resolved);
        batch.read(resolved, 0, 2 * traces.size() * Long.BYTES, bytes -> {
            LongBuffer ticks = bytes.asLongBuffer();
            calibrate(ticks.get(0), batch.submittedAt(), ticks.get(ticks.limit() - 1), System.nanoTime());
            for (Trace trace : traces) {
                long start = hostTime(ticks.get());
                trace.executed(start, Math.max(start, hostTime(ticks.get())), true);
            }
        });
    }

    /** WebGPU does not relate the clocks. But work starts after its submit, and ends before the host sees that. */
    private void calibrate(long startTick, long submittedAt, long endTick, long seenAt) {
        if (!calibrated) {
            calibrated = true;
            firstTick = startTick;
            hostTimeOfFirstTick = submittedAt;
        }
        hostTimeOfFirstTick -= Math.max(0, hostTime(endTick) - seenAt);
        hostTimeOfFirstTick += Math.max(0, submittedAt - hostTime(startTick));
    }

    private long hostTime(long tick) {
        return hostTimeOfFirstTick + Math.round((double) (tick - firstTick) * timestamps.nanosPerTick());
    }
}
