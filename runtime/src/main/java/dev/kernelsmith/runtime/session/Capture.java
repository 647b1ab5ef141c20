package dev.kernelsmith.runtime.session;

import dev.kernelsmith.runtime.driver.DeviceCommand;
import dev.kernelsmith.runtime.driver.ElementType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The recording of one thread's calls. All but its static methods are used inside the session. */
public final class Capture {
    /** Shared by all devices, since a call to another would run once and be missing from the graph. */
    private static final ThreadLocal<Capture> CURRENT = new ThreadLocal<>();

    private final Session session;
    private final List<Operation> operations = new ArrayList<>();
    private final List<Runnable> notes = new ArrayList<>();
    private final Set<BufferHandle> used = new LinkedHashSet<>();
    private final Set<BufferHandle> allocated = new LinkedHashSet<>();
    private final Set<BufferHandle> slices = new HashSet<>();
    private final ScratchMemory scratch;

    /** Its own, and that of each graph which was launched in it. */
    private final Set<ScratchMemory> held = new HashSet<>();

    private Capture(Session session) {
        this.session = session;
        scratch = new ScratchMemory(session.driver());
        held.add(scratch);
    }

    /** Runs the calls, and returns what they would have queued. */
    public static Graph of(Session session, Runnable calls) {
        refuse("begin another capture. Capture the inner graph first, and launch it in this one");
        session.checkOpen();
        Capture capture = new Capture(session);
        CURRENT.set(capture);
        try {
            calls.run();
            return capture.finish();
        } catch (Throwable failure) {
            session.runUnlessClosed(capture::abandon);
            throw failure;
        } finally {
            CURRENT.remove();
        }
    }

    /** The present thread's capture, if it has one, which must be of this session. */
    static @Nullable Capture in(Session session) {
        Capture capture = CURRENT.get();
        if (capture != null && !capture.session.equals(session)) {
            refuse("use another Gpu, since the graph would not repeat that call");
        }
        return capture;
    }

    /** Throws if the present thread is capturing. */
    static void refuse(String action) {
        if (CURRENT.get() != null) {
            throw new IllegalStateException("Inside Gpu.capture, a call cannot " + action + ".");
        }
    }

    public static void refuseWait() {
        refuse(
                "wait for the device or ask for a result, since nothing runs before the graph is launched. That rules out"
                        + " reads, finish, poll, close, a profiler's results, launches with Java arrays, and library calls that"
                        + " return a value");
    }

    static void refuseUpload() {
        refuse("upload or write from the host, since the graph would not see later changes there. Write to a buffer"
                + " before each launch of the graph, and use that buffer in the capture");
    }

    /** Notes a buffer that must be open whenever the graph is launched, unless it is scratch. */
    public void uses(BufferHandle buffer) {
        BufferHandle lasting = buffer;
        while (slices.contains(lasting)) {
            lasting = lasting.parent();
        }
        used.add(lasting);
    }

    /** Notes a slice that was made here. The calls would make it again, so only what it was cut from must stay open. */
    void adoptSlice(BufferHandle slice) {
        slices.add(slice);
    }

    /** Adds something that each launch of the graph does on the host, in place of a command. */
    public void note(Runnable action) {
        notes.add(action);
    }

    void add(Operation operation) {
        operations.add(operation);
    }

    void include(Graph.Contents graph) {
        graph.operations().forEach(operation -> operations.add(operation.again()));
        notes.addAll(graph.notes());
        used.addAll(graph.buffers());
        graph.scratch().stream().filter(held::add).forEach(ScratchMemory::hold);
    }

    ScratchMemory scratch() {
        return scratch;
    }

    /** Takes a new buffer as scratch, which each launch finds as zeros. */
    void adopt(BufferHandle buffer) {
        BufferState state = buffer.state();
        allocated.add(buffer);
        state.setScratch(scratch);
        ElementType type = state.shape().flatType();
        int length = state.shape().flatLength();
        DeviceCommand clear = length == 0 ? null : new DeviceCommand.Fill(type, state.buffer(), 0, length, type.zero());
        operations.add(new Operation(clear, new Effect.Overwrite(null, state, true), false));
    }

    private Graph finish() {
        session.enterOrCapture(Deadline.NONE, 0);
        try {
            for (BufferHandle buffer : allocated) {
                if (!buffer.state().isClosed()) {
                    throw new IllegalStateException(
                            "A " + buffer + " was allocated inside Gpu.capture and not closed there,"
                                    + " but a graph cannot hand out a new buffer at each launch. Allocate it before the capture.");
                }
            }
            used.removeAll(allocated);
            Graph.Contents contents = new Graph.Contents(
                    List.copyOf(operations), List.copyOf(notes), List.copyOf(used), List.copyOf(held));
            contents.checkBuffers();
            return new Graph(session, contents);
        } finally {
            session.leave();
        }
    }

    /** A buffer that is still open becomes an ordinary one. */
    private void abandon() {
        allocated.forEach(buffer -> buffer.state().setScratch(null));
        held.forEach(ScratchMemory::letGo);
    }
}
