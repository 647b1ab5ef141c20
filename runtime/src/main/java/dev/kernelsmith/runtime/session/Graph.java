package dev.kernelsmith.runtime.session;

import dev.kernelsmith.runtime.driver.DeviceCommand;
import dev.kernelsmith.runtime.driver.DeviceGraph;
import dev.kernelsmith.runtime.driver.Fault;
import java.lang.ref.Reference;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Stands for a {@code GpuGraph} below the public API.
 *
 * <p>Its first launch gives the commands one by one, which compiles and tunes their kernels on real data. From the second
 * on, those that the driver can join go together. Either way a launch stays inside the session from its first command to
 * its last, so that two threads' launches do not meet in the scratch buffers.
 */
public final class Graph {
    private final Session session;
    private final long heldBytes;
    private final Owners.Watch watch;

    // Guarded by the session.
    private final List<DeviceGraph> joined = new ArrayList<>();
    private @Nullable Contents contents;
    private @Nullable List<Runnable> parts;
    private boolean hasRun;

    /** @param buffers the user's, which a graph keeps from being collected */
    record Contents(
            List<Operation> operations, List<Runnable> notes, List<BufferHandle> buffers, List<ScratchMemory> scratch) {
        void checkBuffers() {
            for (BufferHandle buffer : buffers) {
                if (buffer.state().isClosed()) {
                    throw new IllegalStateException("A buffer that the graph uses is closed: " + buffer);
                }
            }
        }
    }

    /** Takes over the holds on the scratch. The session has been entered. */
    Graph(Session session, Contents contents) {
        this.session = session;
        this.contents = contents;
        heldBytes =
                contents.operations().stream().mapToLong(Operation::heldBytes).sum();
        watch = session.owners().watch(this, releaseOf(joined, contents.scratch()));
    }

    public void launch() {
        Capture capture = session.enterOrCapture(session.deadline(), heldBytes);
        try {
            if (contents == null) {
                throw new IllegalStateException("The GpuGraph is closed");
            }
            contents.checkBuffers();
            if (capture != null) {
                capture.include(contents);
            } else {
                give(contents);
            }
        } finally {
            session.leave();
            Reference.reachabilityFence(this);
        }
    }

    public void close() {
        session.runUnlessClosed(() -> {
            contents = null;
            parts = null;
            watch.release();
        });
    }

    private static Runnable releaseOf(List<DeviceGraph> joined, List<ScratchMemory> scratch) {
        return () -> {
            release(joined);
            scratch.forEach(ScratchMemory::letGo);
        };
    }

    private static void release(List<DeviceGraph> joined) {
        joined.forEach(DeviceGraph::release);
        joined.clear();
    }

    private void give(Contents all) {
        // A profiler wants the time of each command.
        if (!hasRun || session.tracer().isFollowing()) {
            all.operations().forEach(this::giveAlone);
            hasRun = true;
        } else {
            if (parts == null) {
                parts = split(all.operations());
            }
            parts.forEach(Runnable::run);
        }
        all.notes().forEach(Runnable::run);
    }

    private void giveAlone(Operation operation) {
        operation.again().giveTo(session);
    }

    private List<Runnable> split(List<Operation> operations) {
        List<Runnable> made = new ArrayList<>();
        try {
            for (int start = 0; start < operations.size(); ) {
                List<Operation> part = operations.subList(start, endOfPart(operations, start));
                made.add(commandsOf(part).size() > 1 ? join(part) : () -> part.forEach(this::giveAlone));
                start += part.size();
            }
            return made;
        } catch (RuntimeException | Error e) {
            release(joined);
            throw e;
        }
    }

    /** A part is one operation that cannot be joined, or as many as can. */
    private int endOfPart(List<Operation> operations, int start) {
        int end = start;
        while (end < operations.size() && end - start < DeviceGraph.MAX_COMMANDS && canJoin(operations.get(end))) {
            end++;
        }
        return Math.max(end, start + 1);
    }

    private boolean canJoin(Operation operation) {
        DeviceCommand command = operation.command();
        return command == null || session.driver().canJoin(command);
    }

    private Runnable join(List<Operation> part) {
        DeviceGraph graph = session.owners().obtain(() -> session.driver().join(commandsOf(part)));
        joined.add(graph);
        List<Effect> effects = part.stream().map(Operation::effect).toList();
        List<BufferState> states = part.stream()
                .flatMap(operation -> operation.states().stream())
                .distinct()
                .toList();
        return () -> {
            List<Fault> faults = new ArrayList<>();
            graph.launch(faults);
            session.record(new Effect.JoinedLaunch(effects, states, faults, Thread.currentThread()), 0);
        };
    }

    private static List<DeviceCommand> commandsOf(List<Operation> operations) {
        return operations.stream()
                .map(Operation::command)
                .filter(Objects::nonNull)
                .toList();
    }
}
