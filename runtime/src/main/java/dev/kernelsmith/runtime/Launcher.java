package dev.kernelsmith.runtime;

import dev.kernelsmith.runtime.descriptor.Access;
import dev.kernelsmith.runtime.descriptor.KernelDescriptor;
import dev.kernelsmith.runtime.driver.DeviceBuffer;
import dev.kernelsmith.runtime.driver.DeviceKernel;
import dev.kernelsmith.runtime.driver.HostSpan;
import dev.kernelsmith.runtime.driver.Launch;
import java.lang.ref.Reference;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;

/** Turns the launcher's calls into a driver's launches. */
final class Launcher {
    private final Session session;
    private final Buffers buffers;
    private final IdentityHashMap<KernelDescriptor, DeviceKernel> prepared = new IdentityHashMap<>();

    Launcher(Session session, Buffers buffers) {
        this.session = session;
        this.buffers = buffers;
    }

    void launchWithBuffers(KernelSignature signature, Grid grid, Object[] arguments) {
        Grid extents = signature.inInvocations(grid);
        signature.checkArguments(arguments, true);
        session.enter(session.deadline(), 0);
        try {
            Object[] values = arguments.clone();
            List<Storage> inputs = new ArrayList<>(values.length);
            List<Storage> outputs = new ArrayList<>(values.length);
            List<Storage> rewritten = new ArrayList<>(0);
            for (int i = 0; i < values.length; i++) {
                Access access = signature.access(i);
                if (access != null) {
                    Storage storage = storageOf(signature, i, (GpuBuffer<?>) values[i]);
                    values[i] = storage.buffer();
                    if (access.reads()) {
                        inputs.add(storage);
                    }
                    if (access.writes()) {
                        outputs.add(storage);
                    }
                    if (covers(access, extents, storage.length())) {
                        rewritten.add(storage);
                    }
                }
            }
            if (!extents.isEmpty()) {
                Launch launch = new Launch(signature.kernel(), extents.x(), extents.y(), extents.z(), values);
                prepare(signature.kernel()).launch(launch);
                session.record(new Effect.QueuedLaunch(launch, Thread.currentThread(), inputs, outputs, rewritten), 0);
            }
        } finally {
            session.leave();
            Reference.reachabilityFence(arguments);
        }
    }

    void launchWithArrays(KernelSignature signature, Grid grid, Object[] arguments) {
        Grid extents = signature.inInvocations(grid);
        signature.checkArguments(arguments, false);
        IdentityHashMap<Object, Access> arrays = accessByArray(signature, extents, arguments);
        long bytes = 0;
        for (Object array : arrays.keySet()) {
            bytes += HostSpan.of(array).bytes();
        }
        Deadline deadline = session.deadline();
        Readback readback = new Readback(session);
        session.enter(deadline, bytes);
        try {
            if (extents.isEmpty()) {
                return;
            }
            start(signature, extents, arguments, arrays, readback);
        } finally {
            session.leave();
        }
        readback.await(deadline);
    }

    private void start(
            KernelSignature signature,
            Grid extents,
            Object[] arguments,
            IdentityHashMap<Object, Access> arrays,
            Readback readback) {
        DeviceKernel kernel = prepare(signature.kernel());
        IdentityHashMap<Object, DeviceBuffer> lent = new IdentityHashMap<>();
        try {
            arrays.forEach((array, access) -> lent.put(array, buffers.lend(array, access)));
            Object[] values = arguments.clone();
            for (int i = 0; i < values.length; i++) {
                if (signature.access(i) != null) {
                    values[i] = lent.get(values[i]);
                }
            }
            Launch launch = new Launch(signature.kernel(), extents.x(), extents.y(), extents.z(), values);
            kernel.launch(launch);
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

    /** What the launch does to each distinct array, through all the parameters for which it is passed. */
    private static IdentityHashMap<Object, Access> accessByArray(
            KernelSignature signature, Grid extents, Object[] arguments) {
        IdentityHashMap<Object, Access> arrays = new IdentityHashMap<>();
        for (int i = 0; i < arguments.length; i++) {
            Access access = signature.access(i);
            if (access != null) {
                boolean fillsPart = access == Access.FILL && !covers(access, extents, Array.getLength(arguments[i]));
                arrays.merge(arguments[i], fillsPart ? Access.WRITE : access, Launcher::combine);
            }
        }
        return arrays;
    }

    private static Access combine(Access a, Access b) {
        if (a.reads() || b.reads()) {
            return a.writes() || b.writes() ? Access.READ_WRITE : Access.READ;
        }
        return a == Access.FILL || b == Access.NONE ? a : b;
    }

    private static boolean covers(Access access, Grid extents, int length) {
        return access == Access.FILL && extents.x() >= length;
    }

    private Storage storageOf(KernelSignature signature, int index, GpuBuffer<?> buffer) {
        return buffers.isUsable(buffer) ? buffer.storage() : buffers.storageOf(buffer, signature.describe(index));
    }

    private DeviceKernel prepare(KernelDescriptor kernel) {
        DeviceKernel ready = prepared.get(kernel);
        if (ready == null) {
            DeviceLimits.checkKernel(session.info(), kernel);
            ready = session.driver().prepare(kernel);
            prepared.put(kernel, ready);
        }
        return ready;
    }
}
