package dev.kernelsmith.runtime.cuda;

import dev.kernelsmith.format.Parts;
import dev.kernelsmith.runtime.cuda.api.CudaException;
import dev.kernelsmith.runtime.cuda.memory.CudaArray;
import dev.kernelsmith.runtime.cuda.stream.Step;
import dev.kernelsmith.runtime.cuda.stream.StreamQueue;
import dev.kernelsmith.runtime.driver.Launch;
import dev.kernelsmith.runtime.driver.Trace;
import dev.kernelsmith.runtime.launch.CostTable;
import dev.kernelsmith.runtime.launch.LaunchReport;
import dev.kernelsmith.runtime.launch.SliceCost;
import dev.kernelsmith.runtime.launch.Slicer;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A launch over a known grid. It is one call to CUDA, unless the grid is too tall or deep for that, or long work must keep to
 * a time slice: then it goes in slices, each of which is timed to size the next.
 */
final class GridStep implements Step {
    private static final int MAX_BLOCKS_ALONG_Y_AND_Z = 65_535;
    private static final int UNPACED = -1;

    private final CudaKernels kernels;
    private final StreamQueue queue;
    private final Bound bound;
    private final Slicer slicer;
    private final int magnitude;
    private long serial;
    private int slicesInFlight;
    private boolean refused;

    /** All of a launch but its grid. */
    @SuppressWarnings("ArrayRecordComponent") // It is never compared, and a launch cannot afford copies.
    record Bound(
            LoadedVariant variant,
            CudaArray[] buffers,
            @Nullable CudaArray scratch,
            int[] words,
            LaunchReport report,
            @Nullable Trace trace) {}

    GridStep(CudaKernels kernels, Launch launch, Bound bound) {
        this.kernels = kernels;
        this.bound = bound;
        queue = kernels.queue();
        slicer = slicerOf(launch, bound.variant());
        magnitude = isPaced(kernels, slicer) ? CostTable.magnitude(launch, slicer.remaining()) : UNPACED;
    }

    /** The whole grid, if a launch is always one call to CUDA. */
    static Optional<Slicer.Slice> onlySlice(CudaKernels kernels, Launch launch, LoadedVariant variant) {
        Slicer slicer = slicerOf(launch, variant);
        if (isPaced(kernels, slicer)) {
            return Optional.empty();
        }
        Slicer.Slice first = slicer.next(Long.MAX_VALUE);
        return slicer.isDone() ? Optional.of(first) : Optional.empty();
    }

    private static Slicer slicerOf(Launch launch, LoadedVariant variant) {
        return new Slicer(launch, variant.workgroupSize(), false, Integer.MAX_VALUE, MAX_BLOCKS_ALONG_Y_AND_Z);
    }

    private static boolean isPaced(CudaKernels kernels, Slicer slicer) {
        return kernels.slicesLongWork() && slicer.remaining() > CudaKernels.MIN_SLICE_WORKGROUPS;
    }

    @Override
    public boolean issue() {
        while (!slicer.isDone() && !refused) {
            if (!queue.hasRoom() || !bound.variant().isReady()) {
                return false;
            }
            if (magnitude == UNPACED) {
                launch(slicer.next(Long.MAX_VALUE), bound.trace());
            } else if (!launchPaced()) {
                return false;
            }
        }
        queue.onPassed(() -> kernels.control().deliverFaultRecord(serial, bound.report()));
        return true;
    }

    private boolean launchPaced() {
        SliceCost.Share allowed = bound.variant().costs().at(magnitude).share(slicer.remaining());
        // One slice waits behind the one that runs. Any more would be cut before their cost is known.
        if (slicesInFlight > (allowed.isKnown() ? 1 : 0)) {
            return false;
        }
        Slicer.Slice slice = slicer.next(allowed.workgroups());
        SliceCost.Share share = allowed.cost().share(slice.workgroups());
        Trace measure = new Trace(Trace.Kind.LAUNCH, "", 0);
        slicesInFlight++;
        launch(slice, measure);
        queue.onPassed(() -> {
            slicesInFlight--;
            SliceCost.learn(List.of(share), measure.executeNanos());
            Trace trace = bound.trace();
            if (trace != null) {
                measure.submit().ifPresent(trace::submitted);
                measure.execute().ifPresent(stage -> trace.executed(stage.start(), stage.end(), true));
            }
        });
        queue.mark();
        // Windows times all that CUDA has gathered as one piece of work, and a poll sends that off.
        queue.flush();
        return true;
    }

    private void launch(Slicer.Slice slice, @Nullable Trace trace) {
        if (serial == 0) {
            serial = kernels.control().nextSerial();
        }
        if (trace == null) {
            launch(slice);
        } else {
            queue.timed(trace, () -> launch(slice));
        }
    }

    /** A launch that CUDA refuses, as for want of local memory, leaves the device working. So it is a fault. */
    private void launch(Slicer.Slice slice) {
        try {
            bound.variant().launch(serial, bound.buffers(), bound.words(), slice);
        } catch (CudaException e) {
            if (!e.isAboutTheCall()) {
                throw e;
            }
            refused = true;
            CudaArray scratch = bound.scratch();
            if (scratch != null) {
                // Earlier slices may have counted themselves, and none will now set the count back.
                queue.stream().set(scratch.address(Parts.FINISHED), Integer.BYTES, 0, 1);
            }
            bound.report().refuse(String.valueOf(e.getMessage()), e);
        }
    }
}
