package dev.kernelsmith.runtime.session;

import dev.kernelsmith.runtime.GpuException;
import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/** Frees what a buffer or a graph holds on the device, when it is closed or was forgotten. Used inside the session. */
final class Owners {
    private final ReferenceQueue<Object> unreachable = new ReferenceQueue<>();
    private final Set<Watch> open = new HashSet<>();

    /** One owner, with what frees its things. */
    final class Watch extends WeakReference<Object> {
        private final Runnable release;

        private Watch(Object owner, Runnable release) {
            super(owner, unreachable);
            this.release = release;
        }

        /** A second call does nothing. */
        void release() {
            if (open.remove(this)) {
                release.run();
            }
        }
    }

    /** The action must not refer to the owner. */
    Watch watch(Object owner, Runnable release) {
        releaseCollected();
        Watch watch = new Watch(owner, release);
        open.add(watch);
        return watch;
    }

    /** The collector feels no pressure from device memory, so it is asked for forgotten owners when that runs out. */
    <T> T obtain(Supplier<T> maker) {
        releaseCollected();
        try {
            return maker.get();
        } catch (GpuException e) {
            System.gc();
            List<Watch> forgotten =
                    open.stream().filter(watch -> watch.refersTo(null)).toList();
            if (forgotten.isEmpty()) {
                throw e;
            }
            forgotten.forEach(Watch::release);
            return maker.get();
        }
    }

    private void releaseCollected() {
        for (Reference<?> watch = unreachable.poll(); watch != null; watch = unreachable.poll()) {
            ((Watch) watch).release();
        }
    }
}
