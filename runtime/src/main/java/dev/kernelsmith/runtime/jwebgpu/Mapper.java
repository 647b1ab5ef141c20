package dev.kernelsmith.runtime.jwebgpu;

import com.github.xpenatan.webgpu.WGPUBuffer;
import com.github.xpenatan.webgpu.WGPUBufferMapCallback;
import com.github.xpenatan.webgpu.WGPUCallbackMode;
import com.github.xpenatan.webgpu.WGPUMapAsyncStatus;
import com.github.xpenatan.webgpu.WGPUMapMode;
import dev.kernelsmith.runtime.webgpu.api.Buffer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The callback of one mapping at a time. jWebGPU never frees one, so they are reused. Used on the {@link Owner}'s thread. */
final class Mapper extends WGPUBufferMapCallback {
    private static final Deque<Mapper> IDLE = new ArrayDeque<>();

    private Buffer.@Nullable MapListener listener;

    private Mapper() {}

    static void mapForReading(WGPUBuffer buffer, int bytes, Buffer.MapListener listener) {
        Mapper mapper = IDLE.isEmpty() ? new Mapper() : IDLE.pop();
        mapper.listener = listener;
        buffer.mapAsync(WGPUMapMode.Read, 0, bytes, WGPUCallbackMode.AllowProcessEvents, mapper);
    }

    @Override
    protected void onCallback(WGPUMapAsyncStatus status, String message) {
        Buffer.MapListener waiting = Objects.requireNonNull(listener);
        listener = null;
        IDLE.push(this);
        waiting.mapped(status == WGPUMapAsyncStatus.Success);
    }
}
