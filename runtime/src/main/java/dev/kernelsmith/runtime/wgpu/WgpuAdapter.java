package dev.kernelsmith.runtime.wgpu;

import com.sun.jna.Pointer;
import dev.kernelsmith.runtime.GpuException;
import dev.kernelsmith.runtime.driver.Backend;
import dev.kernelsmith.runtime.driver.HardwareKind;
import dev.kernelsmith.runtime.webgpu.api.Adapter;
import dev.kernelsmith.runtime.webgpu.api.Binding;
import dev.kernelsmith.runtime.webgpu.api.Capabilities;
import dev.kernelsmith.runtime.webgpu.api.Device;
import java.lang.ref.Reference;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A WGPUAdapter. */
final class WgpuAdapter implements Adapter {

    private static final int TIMESTAMP_QUERY = 3;
    private static final int PUSH_CONSTANTS = 0x30001;
    private static final int MAPPABLE_STORAGE = 0x3000E;
    private static final int NVIDIA = 0x10DE;
    private static final int NATIVE_LIMITS = 0x30002;
    private static final int LIMITS_BYTES = 152;

    /** All GL devices share one context, and wgpu aborts when a thread has waited a few seconds for it. */
    private static final ReentrantLock GL_LOCK = new ReentrantLock();

    private final long handle;
    private final Capabilities capabilities;
    /** Whether all memory that the host can map is coherent, and takes the device's atomic operations. */
    private final boolean coherent;

    WgpuAdapter(long handle, Backend backend, boolean usesFxc) {
        this.handle = handle;
        Abi.AdapterInfo info = new Abi.AdapterInfo();
        info.write();
        Wgpu.wgpuAdapterGetInfo(handle, Pointer.nativeValue(info.getPointer()));
        info.read();
        coherent = backend == Backend.VULKAN
                && (info.vendorId == NVIDIA || Capabilities.hardwareOf(info.type) == HardwareKind.SOFTWARE);
        try (Structs structs = new Structs()) {
            Pointer limits = readLimits(structs);
            capabilities = new Capabilities(
                    info.string(2),
                    (info.string(0) + " " + info.string(3)).strip(),
                    backend,
                    Capabilities.hardwareOf(info.type),
                    Capabilities.FEATURE_CODES.entrySet().stream()
                            .filter(feature -> has(feature.getValue()))
                            .map(Map.Entry::getKey)
                            .collect(Collectors.toSet()),
                    has(TIMESTAMP_QUERY),
                    has(PUSH_CONSTANTS) ? limits.getPointer(0).getInt(16) : 0,
                    limitsAt(limits),
                    usesFxc);
        } finally {
            Wgpu.wgpuAdapterInfoFreeMembers(info);
        }
    }

    @Override
    public Binding binding() {
        return WgpuBinding.INSTANCE;
    }

    @Override
    public Capabilities capabilities() {
        return capabilities;
    }

    @Override
    public Optional<UUID> uuid() {
        return capabilities.backend() == Backend.VULKAN ? VulkanUuids.of(this) : Optional.empty();
    }

    @Override
    public Device open() {
        Library.acquire();
        try {
            return openLinked();
        } catch (RuntimeException | Error e) {
            Library.release();
            throw e;
        }
    }

    private Device openLinked() {
        ReentrantLock lock = capabilities.backend() == Backend.GL ? GL_LOCK : new ReentrantLock();
        List<Integer> features = Stream.concat(
                        Capabilities.FEATURE_CODES.values().stream(),
                        Stream.of(TIMESTAMP_QUERY, PUSH_CONSTANTS, MAPPABLE_STORAGE))
                .filter(this::has)
                .toList();
        Errors errors = new Errors();
        lock.lock();
        try {
            long device = request(features, errors);
            // wgpu-native drops a feature that it does not know from the request without a word.
            for (int feature : features) {
                if (Wgpu.wgpuDeviceHasFeature(device, feature) == 0) {
                    Wgpu.wgpuDeviceRelease(device);
                    throw cannotOpen("it did not get the feature 0x" + Integer.toHexString(feature));
                }
            }
            return new WgpuDevice(device, errors, lock, coherent && features.contains(MAPPABLE_STORAGE));
        } finally {
            lock.unlock();
        }
    }

    private long request(List<Integer> features, Errors errors) {
        long[] device = new long[1];
        StringBuilder problem = new StringBuilder();
        Abi.CallbackInfo answer = Abi.CallbackInfo.of((Abi.DeviceCallback) (status, result, message) -> {
            device[0] = result;
            problem.append(message.text());
        });
        try (Structs structs = new Structs()) {
            Structs.Struct required = structs.struct();
            features.forEach(required::u32);
            long descriptor = structs.struct()
                    .header(0)
                    .u64(features.size())
                    .u64(required.address())
                    .u64(Pointer.nativeValue(readLimits(structs)))
                    .header(0) // the queue
                    .zeros(2) // the callback for a lost device
                    .u64(Abi.address(errors.onLost()))
                    .zeros(2)
                    .zeros(1) // the callback for errors
                    .u64(Abi.address(errors.onError()))
                    .zeros(2)
                    .address();
            Wgpu.wgpuAdapterRequestDevice(handle, descriptor, answer);
        } finally {
            Reference.reachabilityFence(answer);
        }
        if (device[0] == 0) {
            throw cannotOpen(problem.toString().strip());
        }
        return device[0];
    }

    private GpuException cannotOpen(String why) {
        return new GpuException("Cannot open " + capabilities.name() + ": " + why + ".");
    }

    /** A WGPULimits with WGPUNativeLimits in its chain. */
    private Pointer readLimits(Structs structs) {
        Pointer limits = structs.allocate(LIMITS_BYTES);
        limits.setLong(0, structs.struct().chain(NATIVE_LIMITS).zeros(1).address());
        Wgpu.wgpuAdapterGetLimits(handle, Pointer.nativeValue(limits));
        return limits;
    }

    private static Capabilities.Limits limitsAt(Pointer limits) {
        long bindingBytes = limits.getLong(72);
        long bufferBytes = limits.getLong(96);
        return new Capabilities.Limits(
                Long.compareUnsigned(bindingBytes, bufferBytes) < 0 ? bindingBytes : bufferBytes,
                limit(limits, 52),
                limit(limits, 80),
                limit(limits, 84),
                limit(limits, 124),
                limit(limits, 128),
                limit(limits, 132),
                limit(limits, 136),
                limit(limits, 140),
                limit(limits, 144));
    }

    private static int limit(Pointer limits, int offset) {
        return (int) Math.min(Integer.MAX_VALUE, Integer.toUnsignedLong(limits.getInt(offset)));
    }

    private boolean has(int feature) {
        return Wgpu.wgpuAdapterHasFeature(handle, feature) != 0;
    }
}
