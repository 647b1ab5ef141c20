package dev.kernelsmith.runtime;

import dev.kernelsmith.runtime.descriptor.Access;
import dev.kernelsmith.runtime.driver.DeviceBuffer;
import dev.kernelsmith.runtime.driver.HostSpan;
import dev.kernelsmith.runtime.driver.Launch;
import java.lang.reflect.Array;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * A launch with Java arrays, run in {@link Windows}. While the device runs one, the host sends the next and takes back
 * the one before. Results wait on the heap until the last window has ended, because a call that throws must leave its
 * arrays unchanged.
 */
final class StreamedLaunch {
    private static final int WINDOWS_IN_FLIGHT = 2;

    private final Session session;
    private final Buffers buffers;
    private final Launcher launcher;
    private final Windows windows;
    private final KernelSignature signature;
    private final int extent;
    private final Object[] arguments;
    private final IdentityHashMap<Object, Access> accesses;
    private final List<Integer> lengths = new ArrayList<>();
    /** The arrays that stay on the device for all windows. */
    private final IdentityHashMap<Object, DeviceBuffer> resident = new IdentityHashMap<>();

    private final Deque<Readback> inFlight = new ArrayDeque<>();
    private final List<Result> results = new ArrayList<>();

    private record Result(HostSpan held, HostSpan target) {}

    StreamedLaunch(
            Session session,
            Buffers buffers,
            Launcher launcher,
            Windows windows,
            int extent,
            Object[] arguments,
            IdentityHashMap<Object, Access> accesses) {
        this.session = session;
        this.buffers = buffers;
        this.launcher = launcher;
        this.windows = windows;
        this.signature = windows.signature();
        this.extent = extent;
        this.arguments = arguments;
        this.accesses = accesses;
        for (int i = 0; i < arguments.length; i++) {
            lengths.add(signature.access(i) == null ? 0 : Array.getLength(arguments[i]));
        }
    }

    void run(Deadline deadline) {
        try {
            for (long first = 0; first < extent; first += windows.invocations()) {
                start((int) first, deadline);
                while (inFlight.size() > WINDOWS_IN_FLIGHT) {
                    inFlight.removeFirst().await(deadline);
                }
            }
            while (!inFlight.isEmpty()) {
                inFlight.removeFirst().await(deadline);
            }
        } finally {
            inFlight.forEach(Readback::abandon);
            session.runUnlessClosed(() -> resident.values().forEach(session.driver()::release));
        }
        results.parallelStream().forEach(result -> result.held().copyTo(result.target()));
    }

    private void start(int first, Deadline deadline) {
        int invocations = Math.min(windows.invocations(), extent - first);
        Map<DeviceBuffer, HostSpan> written = new LinkedHashMap<>();
        List<DeviceBuffer> parts = new ArrayList<>();
        Readback readback = new Readback(session);
        session.enter(deadline, 0);
        try {
            Object[] values = arguments.clone();
            for (int i = 0; i < values.length; i++) {
                Access access = signature.access(i);
                if (access != null && windows.isWindowed(i)) {
                    // A cooperative kernel reads past the grid, up to the end of its last workgroup.
                    int from = Math.min(first, lengths.get(i));
                    HostSpan part = HostSpan.of(arguments[i])
                            .slice(from, Math.min(windows.invocations(), lengths.get(i) - from));
                    DeviceBuffer buffer = buffers.lendPart(part, access != Access.FILL || part.length() > invocations);
                    parts.add(buffer);
                    values[i] = buffer;
                    if (access.writes()) {
                        written.put(buffer, part);
                    }
                } else if (access != null) {
                    DeviceBuffer buffer = resident(arguments[i], access);
                    values[i] = buffer;
                    if (access.writes() && first + invocations == extent) {
                        written.put(buffer, HostSpan.of(arguments[i]));
                    }
                }
            }
            Launch launch =
                    Launch.windowed(signature.kernel(), extent, new Launch.Window(first, invocations, lengths), values);
            launcher.run(launch);
            session.record(new Effect.AwaitedLaunch(launch, readback), 0);
            written.forEach((buffer, target) -> readback.add(buffer, 0, hold(target)));
            readback.start();
            inFlight.addLast(readback);
        } catch (RuntimeException | Error e) {
            readback.discard();
            throw e;
        } finally {
            parts.forEach(session.driver()::release);
            session.leave();
        }
    }

    private DeviceBuffer resident(Object array, Access access) {
        if (access == Access.NONE) {
            return session.driver().lend(array, access);
        }
        return resident.computeIfAbsent(array, key -> buffers.lend(array, Objects.requireNonNull(accesses.get(array))));
    }

    private HostSpan hold(HostSpan target) {
        try {
            HostSpan held =
                    HostSpan.of(Array.newInstance(target.type().arrayType().getComponentType(), target.length()));
            results.add(new Result(held, target));
            return held;
        } catch (OutOfMemoryError e) {
            results.clear();
            throw new GpuException(
                    "Kernel " + signature.kernel().name() + " is streamed, which needs room for a second"
                            + " copy of the arrays that it writes. The Java heap of "
                            + Runtime.getRuntime().maxMemory()
                            + " bytes has none; raise it with -Xmx",
                    e);
        }
    }
}
