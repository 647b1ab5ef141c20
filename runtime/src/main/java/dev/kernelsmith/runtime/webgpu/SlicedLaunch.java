package dev.kernelsmith.runtime.webgpu;

import dev.kernelsmith.runtime.launch.LaunchWords;
import dev.kernelsmith.runtime.launch.SliceCost;
import dev.kernelsmith.runtime.launch.Slicer;
import dev.kernelsmith.runtime.webgpu.api.Bindable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A launch as a command. One that is long, or of a size that has not been timed yet, goes in slices, each in a submit of
 * its own, so that the desktop gets the GPU in between and no watchdog resets it.
 */
final class SlicedLaunch implements Command {

    private final CompiledVariant compiled;
    private final int[] words;

    /** Those of a last dispatch of one workgroup, which combines the parts of a result. */
    private final int @Nullable [] combining;

    private final List<Bindable> buffers;
    private final Slicer slicer;
    private final int magnitude;
    private final Outcome outcome;
    private boolean started;
    private int slicesInFlight;

    SlicedLaunch(
            CompiledVariant compiled,
            int[] words,
            int @Nullable [] combining,
            List<Bindable> buffers,
            Slicer slicer,
            int magnitude,
            Outcome outcome) {
        this.compiled = compiled;
        this.words = words;
        this.combining = combining;
        this.buffers = buffers;
        this.slicer = slicer;
        this.magnitude = magnitude;
        this.outcome = outcome;
    }

    @Override
    public boolean encode(Batch batch) {
        Resources resources = batch.resources();
        int dispatches = combining == null ? 1 : 2;
        SliceCost.Share share = compiled.costs().at(magnitude).share(slicer.remaining());
        // One slice waits behind the one that runs. Any more would be cut before their cost is known.
        if (slicesInFlight > (share.isKnown() ? 1 : 0)
                || !batch.hasTimeFor(share)
                || !resources.uniforms().hasRoomFor(dispatches)) {
            return false;
        }
        if (!started) {
            started = true;
            outcome.begin(batch);
        }
        int record = outcome.claimFaultRecord(batch, buffers);
        LaunchWords.setFaultRecord(words, record);
        long left = share.workgroups();
        batch.beginLaunch();
        do {
            left -= dispatch(batch, slicer.next(left));
        } while (!slicer.isDone()
                && left >= share.workgroups() / 2 + 1
                && resources.uniforms().hasRoomFor(dispatches));
        if (slicer.isDone() && combining != null) {
            LaunchWords.setFaultRecord(combining, record);
            compiled.bind(batch, buffers, combining).dispatch(1, 1, 1);
        }
        batch.endLaunch();
        batch.addLaunch(share.cost().share(share.workgroups() - Math.max(0, left)));
        if (!slicer.isDone()) {
            slicesInFlight++;
            batch.onRetire(() -> slicesInFlight--);
            return false;
        }
        outcome.end(batch);
        return true;
    }

    private long dispatch(Batch batch, Slicer.Slice slice) {
        LaunchWords.setFirstWorkgroup(words, slice);
        compiled.bind(batch, buffers, words).dispatch(slice.x(), slice.y(), slice.z());
        return slice.workgroups();
    }
}
