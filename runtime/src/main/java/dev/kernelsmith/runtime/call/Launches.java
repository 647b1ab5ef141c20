package dev.kernelsmith.runtime.call;

import dev.kernelsmith.format.Access;
import dev.kernelsmith.runtime.descriptor.KernelDescriptor;
import dev.kernelsmith.runtime.driver.DeviceCommand;
import dev.kernelsmith.runtime.driver.DeviceKernel;
import dev.kernelsmith.runtime.driver.Launch;
import dev.kernelsmith.runtime.session.BufferHandle;
import dev.kernelsmith.runtime.session.BufferState;
import dev.kernelsmith.runtime.session.Buffers;
import dev.kernelsmith.runtime.session.Capture;
import dev.kernelsmith.runtime.session.Deadline;
import dev.kernelsmith.runtime.session.DeviceLimits;
import dev.kernelsmith.runtime.session.Effect;
import dev.kernelsmith.runtime.session.Operation;
import dev.kernelsmith.runtime.session.ScratchCopies;
import dev.kernelsmith.runtime.session.Session;
import dev.kernelsmith.runtime.staleness.Assumptions;
import dev.kernelsmith.runtime.threads.RecordMethods;
import java.lang.ref.Reference;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns the calls of generated launchers into a driver's launches. */
public final class Launches {
    private final Session session;
    private final Buffers buffers;
    private final IdentityHashMap<KernelDescriptor, DeviceKernel> prepared = new IdentityHashMap<>();

    public Launches(Session session, Buffers buffers) {
        this.session = session;
        this.buffers = buffers;
    }

    /** Queues a launch. The arguments are boxed scalars, and a {@link BufferHandle} for each array. */
    public void launchWithBuffers(KernelSignature signature, GridSpec grid, Object[] arguments) {
        GridSpec extents = signature.inInvocations(grid);
        signature.checkArguments(arguments, true);
        signature.checkResult(extents, arguments);
        boolean hasSlices = Placement.isNeededFor(arguments);
        // Slices may need new memory, so their launch also waits if earlier commands hold too much.
        Capture capture = session.enterOrCapture(session.deadline(), hasSlices ? 1 : 0);
        try {
            Object[] values = arguments.clone();
            int[][] shapes = new int[values.length][];
            int inputs = (grid.counts() == null ? 0 : 1) + signature.inputs();
            BufferState[] states = new BufferState[inputs + signature.outputs()];
            int nextInput = inputs - signature.inputs();
            int nextOutput = inputs;
            List<BufferState> rewritten = List.of();
            for (int i = 0; i < values.length; i++) {
                Access access = signature.access(i);
                shapes[i] = Launch.SCALAR;
                if (access != null) {
                    BufferState state = stateOf(signature, i, (BufferHandle) values[i]);
                    values[i] = state.buffer();
                    shapes[i] = state.lengths();
                    if (access.reads()) {
                        states[nextInput++] = state;
                    }
                    if (access.writes()) {
                        states[nextOutput++] = state;
                    }
                    if (signature.fills(i, state.shape(), extents, arguments)) {
                        rewritten = rewritten.isEmpty() ? new ArrayList<>(1) : rewritten;
                        rewritten.add(state);
                    }
                }
            }
            BufferState counts = countsOf(signature, grid);
            if (counts != null) {
                states[0] = counts;
                rewritten = List.of();
            }
            if (!extents.isEmpty()) {
                Launch launch = counts == null
                        ? new Launch(signature.kernel(), extents.x(), extents.y(), extents.z(), values, shapes)
                        : Launch.indirect(signature.kernel(), grid.countsIn(counts), values, shapes);
                Placement placement = hasSlices ? new Placement(signature, extents, arguments, session.driver()) : null;
                if (placement != null && placement.isShifted()) {
                    launch = launch.shifted();
                }
                Operation operation =
                        new Operation(commandFor(launch), new Effect.QueuedLaunch(launch, states, inputs, rewritten));
                if (placement != null) {
                    givePlaced(operation, placement, values, capture);
                } else {
                    session.give(operation, capture);
                }
            } else if (signature.kernel().reduction() != null) {
                BufferHandle sum = (BufferHandle) arguments[arguments.length - 1];
                buffers.fill(sum, 0, 1, sum.shape().flatType().zero());
            }
            if (capture != null) {
                noteBuffers(capture, grid, arguments);
            }
        } finally {
            session.leave();
            Reference.reachabilityFence(arguments);
            Reference.reachabilityFence(grid);
        }
    }

    /** Runs a launch, and waits for the arrays that it writes. */
    public void launchWithArrays(KernelSignature signature, GridSpec grid, Object[] arguments) {
        GridSpec extents = signature.inInvocations(grid);
        signature.checkArguments(arguments, false);
        Deadline deadline = session.deadline();
        extents = known(signature, extents);
        signature.checkResult(extents, arguments);
        new ArrayLaunch(session, buffers, this, extents, new ArrayArguments(signature, arguments, extents))
                .run(deadline);
    }

    /** The grid, with its extents read if it is indirect. That suits a call which waits in any case. */
    public GridSpec known(KernelSignature signature, GridSpec grid) {
        if (grid.counts() == null) {
            return grid;
        }
        session.enter(session.deadline(), 0);
        try {
            countsOf(signature, grid);
        } finally {
            session.leave();
        }
        return grid.readCounts(signature.kernel());
    }

    /**
     * Throws what a launch would throw before it starts, and runs nothing.
     *
     * @param inItsPlace runs when the launch would have been queued, which in a capture is at each launch of the graph
     */
    public void check(
            KernelSignature signature, GridSpec grid, Object[] arguments, boolean asBuffers, Runnable inItsPlace) {
        GridSpec extents = signature.inInvocations(grid);
        signature.checkArguments(arguments, asBuffers);
        signature.checkResult(extents, arguments);
        Capture capture = null;
        if (asBuffers) {
            capture = session.enterOrCapture(session.deadline(), 0);
        } else {
            session.enter(session.deadline(), 0);
        }
        try {
            for (int i = 0; i < arguments.length; i++) {
                if (arguments[i] instanceof BufferHandle buffer) {
                    stateOf(signature, i, buffer);
                }
            }
            countsOf(signature, grid);
            // Packing the arrays is what finds one that no device could take.
            prepare(asBuffers ? signature.kernel() : new ArrayArguments(signature, arguments, extents).kernel());
            if (capture == null) {
                inItsPlace.run();
            } else {
                noteBuffers(capture, grid, arguments);
                capture.note(inItsPlace);
            }
        } finally {
            session.leave();
        }
    }

    /** Gives the driver a launch. The session has been entered, and the caller records the effect. */
    void run(Launch launch) {
        session.tracer().run(commandFor(launch));
    }

    DeviceKernel prepare(KernelDescriptor kernel) {
        DeviceKernel ready = prepared.get(kernel);
        if (ready == null) {
            DeviceLimits.checkKernel(session.infoFor(kernel), kernel);
            Assumptions.check(kernel);
            RecordMethods.noteUser(kernel.owner());
            ready = session.driver().prepare(kernel);
            prepared.put(kernel, ready);
        }
        return ready;
    }

    /** Gives a launch that has slices, after putting their buffers among the values that it has kept. */
    private void givePlaced(Operation launch, Placement placement, Object[] values, @Nullable Capture capture) {
        try (ScratchCopies copies = new ScratchCopies(session, capture)) {
            placement.place(values, copies);
            copies.giveAround(launch);
        }
    }

    private DeviceCommand commandFor(Launch launch) {
        return new DeviceCommand.Run(prepare(launch.kernel()), launch);
    }

    private static void noteBuffers(Capture capture, GridSpec grid, Object[] arguments) {
        for (Object argument : arguments) {
            if (argument instanceof BufferHandle buffer) {
                capture.uses(buffer);
            }
        }
        BufferHandle counts = grid.counts();
        if (counts != null) {
            capture.uses(counts);
        }
    }

    private @Nullable BufferState countsOf(KernelSignature signature, GridSpec grid) {
        BufferHandle counts = grid.counts();
        return counts == null
                ? null
                : buffers.stateOf(
                        counts,
                        "The buffer with the grid of kernel "
                                + signature.kernel().name());
    }

    private BufferState stateOf(KernelSignature signature, int index, BufferHandle buffer) {
        return buffers.isUsable(buffer) ? buffer.state() : buffers.stateOf(buffer, signature.describe(index));
    }
}
