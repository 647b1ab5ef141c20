package dev.kernelsmith.runtime;

import dev.kernelsmith.runtime.descriptor.Access;
import dev.kernelsmith.runtime.driver.DeviceBuffer;
import dev.kernelsmith.runtime.driver.HostDriver;
import dev.kernelsmith.runtime.driver.HostSpan;
import dev.kernelsmith.runtime.driver.Launch;
import java.lang.reflect.Array;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One launch with Java arrays: it uploads them, runs, and reads back those that the kernel writes. */
final class ArrayLaunch {
    private final Session session;
    private final Buffers buffers;
    private final Launcher launcher;
    private final KernelSignature signature;
    private final Grid extents;
    private final Object[] arguments;
    /** What the launch does to each distinct array, through all the parameters for which it is passed. */
    private final IdentityHashMap<Object, Access> arrays = new IdentityHashMap<>(4);

    ArrayLaunch(
            Session session,
            Buffers buffers,
            Launcher launcher,
            KernelSignature signature,
            Grid extents,
            Object[] arguments) {
        this.session = session;
        this.buffers = buffers;
        this.launcher = launcher;
        this.signature = signature;
        this.extents = extents;
        this.arguments = arguments;
        for (int i = 0; i < arguments.length; i++) {
            Access access = signature.access(i);
            if (access != null) {
                boolean fillsPart = access == Access.FILL && extents.x() < Array.getLength(arguments[i]);
                arrays.merge(arguments[i], fillsPart ? Access.WRITE : access, ArrayLaunch::combine);
            }
        }
    }

    void run(Deadline deadline) {
        long bytes = 0;
        boolean fits = true;
        for (Map.Entry<Object, Access> array : arrays.entrySet()) {
            long size = array.getValue() == Access.NONE
                    ? 0
                    : HostSpan.of(array.getKey()).bytes();
            bytes += size;
            fits &= size <= session.info().maxBufferBytes();
        }
        Readback readback = new Readback(session);
        Windows windows;
        session.enter(deadline, bytes);
        try {
            if (extents.isEmpty()) {
                return;
            }
            launcher.prepare(signature.kernel());
            windows = fits ? startUnlessOutOfMemory(readback) : startUnlessTooLarge(readback);
        } finally {
            session.leave();
        }
        if (windows == null) {
            readback.await(deadline);
        } else {
            new StreamedLaunch(session, buffers, launcher, windows, extents.x(), arguments, arrays).run(deadline);
        }
    }

    /** Returns the windows in which the launch must go instead, or null if it has started. */
    private @Nullable Windows startUnlessTooLarge(Readback readback) {
        Windows windows = Windows.plan(signature, arguments, session.info());
        if (!(session.driver() instanceof HostDriver)) {
            return windows;
        }
        // The limit is only pretended, and the answer is the same without windows.
        start(lendAll(), readback);
        return null;
    }

    private @Nullable Windows startUnlessOutOfMemory(Readback readback) {
        IdentityHashMap<Object, DeviceBuffer> lent;
        try {
            lent = lendAll();
        } catch (GpuException e) {
            if (session.driver() instanceof HostDriver
                    || Windows.obstacle(signature, arguments).isPresent()) {
                throw e;
            }
            return Windows.plan(signature, arguments, session.info());
        }
        start(lent, readback);
        return null;
    }

    private IdentityHashMap<Object, DeviceBuffer> lendAll() {
        IdentityHashMap<Object, DeviceBuffer> lent = new IdentityHashMap<>(4);
        try {
            arrays.forEach((array, access) -> lent.put(array, buffers.lend(array, access)));
            return lent;
        } catch (RuntimeException | Error e) {
            lent.values().forEach(session.driver()::release);
            throw e;
        }
    }

    private void start(IdentityHashMap<Object, DeviceBuffer> lent, Readback readback) {
        try {
            Object[] values = arguments.clone();
            for (int i = 0; i < values.length; i++) {
                if (signature.access(i) != null) {
                    values[i] = lent.get(values[i]);
                }
            }
            Launch launch = new Launch(signature.kernel(), extents.x(), extents.y(), extents.z(), values);
            launcher.run(launch);
            session.record(new Effect.AwaitedLaunch(launch, readback), 0);
            lent.forEach((array, buffer) -> {
                if (Objects.requireNonNull(arrays.get(array)).writes()) {
                    readback.add(buffer, 0, HostSpan.of(array));
                }
            });
            readback.start();
        } catch (RuntimeException | Error e) {
            readback.discard();
            throw e;
        } finally {
            lent.values().forEach(session.driver()::release);
        }
    }

    private static Access combine(Access a, Access b) {
        if (a.reads() || b.reads()) {
            return a.writes() || b.writes() ? Access.READ_WRITE : Access.READ;
        }
        return a == Access.FILL || b == Access.NONE ? a : b;
    }
}
