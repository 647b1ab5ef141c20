package dev.kernelsmith.runtime.wgpu;

import com.sun.jna.Pointer;
import dev.kernelsmith.runtime.GpuException;
import dev.kernelsmith.runtime.webgpu.api.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A WGPUBuffer. It tracks its mapping, because wgpu-native aborts when asked for the bytes of an unmapped one. */
final class WgpuBuffer implements Buffer {
    private static final long MAP_READ = 1;
    private static final long MAP_WRITE = 2;
    private static final int SUCCESS = 1;

    private final long handle;
    private final boolean writable;
    private final long bytes;
    private final Errors errors;
    private Abi.@Nullable CallbackInfo onMapped;
    private @Nullable MapListener listener;
    private boolean mapped;

    WgpuBuffer(long handle, Usage usage, long bytes, Errors errors) {
        this.handle = handle;
        this.writable = usage == Usage.UPLOAD;
        this.bytes = bytes;
        this.errors = errors;
        mapped = writable;
    }

    long handle() {
        return handle;
    }

    long bytes() {
        return bytes;
    }

    @Override
    public void map(MapListener newListener) {
        if (onMapped == null) {
            onMapped = Abi.CallbackInfo.of((Abi.StatusCallback) this::mappingEnded);
        }
        listener = newListener;
        Wgpu.wgpuBufferMapAsync(handle, writable ? MAP_WRITE : MAP_READ, 0, bytes, onMapped);
        errors.check();
    }

    @Override
    public ByteBuffer mappedBytes() {
        errors.check();
        if (!mapped) {
            throw new GpuException("A staging buffer is not mapped");
        }
        long address = writable
                ? Wgpu.wgpuBufferGetMappedRange(handle, 0, bytes)
                : Wgpu.wgpuBufferGetConstMappedRange(handle, 0, bytes);
        return new Pointer(address).getByteBuffer(0, bytes).order(ByteOrder.LITTLE_ENDIAN);
    }

    @Override
    public void unmap() {
        mapped = false;
        Wgpu.wgpuBufferUnmap(handle);
        errors.check();
    }

    @Override
    public void release() {
        Wgpu.wgpuBufferRelease(handle);
    }

    private void mappingEnded(int status) {
        mapped = status == SUCCESS;
        MapListener waiting = Objects.requireNonNull(listener);
        listener = null;
        waiting.mapped(mapped);
    }
}
