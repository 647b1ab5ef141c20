package dev.kernelsmith.runtime.webgpu;

import dev.kernelsmith.runtime.webgpu.api.Buffer;
import java.util.List;

/**
 * A launch as a command. One that is long, or of a size that has not been timed yet, goes in slices, each in a submit of
 * its own, so that the desktop gets the GPU in between and no watchdog resets it.
 */
final class Dispatch implements Command {
    static final int RECORD_WORD = 3;
    static final int FIRST_WORKGROUP_WORD = 4;

    private final Program program;
    private final int[] words;
    private final List<Buffer> buffers;
    private final Slicer slicer;
    private final int magnitude;
    private final Outcome outcome;
    private boolean started;
    private int slicesInFlight;

    Dispatch(Program program, int[] words, List<Buffer> buffers, Slicer slicer, int magnitude, Outcome outcome) {
        this.program = program;
        this.words = words;
        this.buffers = buffers;
        this.slicer = slicer;
        // Few workgroups leave the device partly idle, so their time says little about that of many.
        this.magnitude = magnitude * Long.SIZE + Long.numberOfLeadingZeros(slicer.remaining()) / 2;
        this.outcome = outcome;
    }

    @Override
    public boolean encode(Batch batch) {
        Resources resources = batch.resources();
        Cost.Share share = program.cost(magnitude, resources.policy()).share(slicer.remaining());
        // One slice waits behind the one that runs. Any more would be cut before their cost is known.
        if (slicesInFlight > (share.isKnown() ? 1 : 0)
                || !batch.hasTimeFor(share)
                || !resources.uniforms().hasRoomFor(1)) {
            return false;
        }
        if (!started) {
            started = true;
            outcome.begin(batch);
        }
        words[RECORD_WORD] = outcome.claimFaultRecord(batch, buffers);
        long left = share.workgroups();
        batch.beginLaunch();
        do {
            left -= dispatch(batch, slicer.next(left));
        } while (!slicer.isDone()
                && left >= share.workgroups() / 2 + 1
                && resources.uniforms().hasRoomFor(1));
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
        words[FIRST_WORKGROUP_WORD] = slice.firstX();
        words[FIRST_WORKGROUP_WORD + 1] = slice.firstY();
        words[FIRST_WORKGROUP_WORD + 2] = slice.firstZ();
        program.bind(batch, buffers, words).dispatch(slice.x(), slice.y(), slice.z());
        return slice.workgroups();
    }
}
