package dev.kernelsmith.standin;

import dev.kernelsmith.standin.memory.AddressSpace;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** A device and its primary context, which keeps its handle when it is ended and retained again. */
final class Card {
    /** Something that a context holds until it is destroyed. */
    interface Resource {
        void destroy();

        String describe();
    }

    private static final AtomicLong HANDLES = new AtomicLong(0x1000);

    final long context = newHandle();
    final Machine machine;
    final Controls controls;
    final AddressSpace memory;
    final AtomicLong allocatedBytes = new AtomicLong();

    private final Map<Long, Resource> resources = new ConcurrentHashMap<>();
    private final AtomicReference<@Nullable Refusal> stickyError = new AtomicReference<>();
    private int users;

    Card(int ordinal, Machine machine, Controls controls) {
        this.machine = machine;
        this.controls = controls;
        memory = new AddressSpace(ordinal + 1);
    }

    synchronized void retain() {
        users++;
    }

    synchronized void release() {
        requireRetained();
        if (--users > 0) return;
        // The context outlives its caller when another library uses it too.
        if (!isDead() && !resources.isEmpty()) controls.report("Leaked: " + held());
        resources.keySet().forEach(this::forget);
    }

    synchronized void requireRetained() {
        if (users == 0) throw Refusal.misuse(Status.INVALID_CONTEXT, "the context is not retained");
    }

    synchronized List<String> held() {
        List<String> held = new ArrayList<>();
        if (users > 0) held.add("a context");
        resources.values().stream().map(Resource::describe).sorted().forEach(held::add);
        return held;
    }

    void kill(Refusal error) {
        if (error.isMisuse) controls.report(error.detail);
        stickyError.compareAndSet(null, error);
    }

    boolean isDead() {
        return stickyError.get() != null;
    }

    void requireAlive() {
        Refusal error = stickyError.get();
        if (error != null) throw Refusal.mishap(error.status, error.detail);
    }

    static long newHandle() {
        return HANDLES.addAndGet(16);
    }

    long add(Resource resource) {
        return add(newHandle(), resource);
    }

    long add(long handle, Resource resource) {
        resources.put(handle, resource);
        return handle;
    }

    boolean owns(long handle) {
        return resources.containsKey(handle);
    }

    <T extends Resource> T get(Class<T> type, long handle) {
        Resource resource = resources.get(handle);
        if (!type.isInstance(resource)) {
            throw Refusal.misuse(
                    Status.INVALID_HANDLE,
                    "0x%x is no live %s of the current context".formatted(handle, type.getSimpleName()));
        }
        return type.cast(resource);
    }

    void destroy(Class<? extends Resource> type, long handle) {
        get(type, handle);
        forget(handle);
    }

    void forget(long handle) {
        Resource resource = resources.remove(handle);
        if (resource != null) resource.destroy();
    }
}
