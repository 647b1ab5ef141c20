package dev.kernelsmith.runtime.jwebgpu;

import com.github.xpenatan.webgpu.WGPUBuffer;
import dev.kernelsmith.runtime.GpuException;
import dev.kernelsmith.runtime.webgpu.api.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** A WGPUBuffer. jWebGPU gives no view of mapped memory, so a staging buffer's bytes are a copy on the host. */
final class JBuffer implements Buffer {
    private final JDevice device;
    private final boolean uploads;
    private final long bytes;
    private final ByteBuffer host;
    private final WGPUBuffer handle;
    private boolean mapped;

    /** Called on the {@link Owner}'s thread. */
    JBuffer(JDevice device, Usage usage, long bytes) {
        this.device = device;
        this.bytes = bytes;
        uploads = usage == Usage.UPLOAD;
        host = ByteBuffer.allocateDirect(uploads || usage == Usage.DOWNLOAD ? Math.toIntExact(bytes) : 0);
        handle = device.newBuffer((uploads ? Usage.STORAGE : usage).flags(), bytes);
        mapped = uploads;
    }

    static void release(WGPUBuffer buffer) {
        buffer.release();
        buffer.dispose();
    }

    WGPUBuffer handle() {
        return handle;
    }

    long bytes() {
        return bytes;
    }

    /** Makes the next submit see the start of what was written to an upload. Called on the {@link Owner}'s thread. */
    void flush(int length) {
        if (uploads) {
            device.queue().writeBuffer(handle, 0, host, length);
        }
    }

    @Override
    public void map(MapListener listener) {
        MapListener noting = success -> {
            mapped = success;
            listener.mapped(success);
        };
        Owner.run(() -> {
            if (uploads) {
                device.progress().afterSubmits(() -> noting.mapped(true));
            } else {
                Mapper.mapForReading(handle, host.capacity(), noting);
            }
            device.problems().check();
        });
    }

    @Override
    public ByteBuffer mappedBytes() {
        if (!mapped) {
            throw new GpuException("A staging buffer is not mapped");
        }
        if (!uploads) {
            Owner.run(() -> handle.getConstMappedRange(0, host.capacity(), host));
        }
        return host.duplicate().order(ByteOrder.LITTLE_ENDIAN);
    }

    @Override
    public void unmap() {
        mapped = false;
        if (!uploads) {
            Owner.post(device.problems(), handle::unmap);
        }
    }

    @Override
    public void release() {
        Owner.post(device.problems(), () -> release(handle));
    }
}
