package dev.kernelsmith.runtime.call;

import dev.kernelsmith.runtime.data.ArrayShape;
import dev.kernelsmith.runtime.data.HostArray;
import dev.kernelsmith.runtime.session.BufferHandle;
import dev.kernelsmith.runtime.session.Buffers;
import dev.kernelsmith.runtime.session.Capture;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/** The buffers through which results reach the calls that wait for them. One of each type is kept for the next call. */
public final class ResultBuffers {
    private final Buffers buffers;
    private final Map<Class<?>, BufferHandle> spares = new ConcurrentHashMap<>();

    public ResultBuffers(Buffers buffers) {
        this.buffers = buffers;
    }

    /** Has {@code launch} queue a result into a buffer, and waits until it is in the array, which has one element. */
    public void fetch(Object array, Consumer<BufferHandle> launch) {
        Capture.refuseWait();
        BufferHandle spare = spares.remove(array.getClass());
        BufferHandle buffer = spare != null ? spare : buffers.allocate(ArrayShape.of(array.getClass(), 1));
        try {
            launch.accept(buffer);
            buffers.readResult(buffer, HostArray.of(array, () -> "The result").destination());
        } finally {
            if (spares.putIfAbsent(array.getClass(), buffer) != null) {
                buffers.close(buffer);
            }
        }
    }
}
