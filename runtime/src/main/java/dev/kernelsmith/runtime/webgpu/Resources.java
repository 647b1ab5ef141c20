package dev.kernelsmith.runtime.webgpu;

import dev.kernelsmith.runtime.GpuException;
import dev.kernelsmith.runtime.driver.Workaround;
import dev.kernelsmith.runtime.threads.DeviceThreads;
import dev.kernelsmith.runtime.webgpu.api.BindGroup;
import dev.kernelsmith.runtime.webgpu.api.Buffer;
import dev.kernelsmith.runtime.webgpu.api.Capabilities;
import dev.kernelsmith.runtime.webgpu.api.Device;
import dev.kernelsmith.runtime.webgpu.api.Encoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One open device with all that its commands share. */
final class Resources {
    private static final long MAX_SPARE_STAGING_BYTES = 512L << 20;

    private final Device device;
    private final Capabilities capabilities;
    private final Policy policy;
    private final Set<Workaround> workarounds;
    private final CommandQueue queue;
    private final BindGroups bindGroups = new BindGroups();
    private final DeviceThreads threads = new DeviceThreads();
    private final Allocations allocations;
    private final StagingPool uploads;
    private final StagingPool downloads;
    private final List<Runnable> releases = new ArrayList<>();
    private final FaultRecords faults;
    private final Uniforms uniforms;
    private final @Nullable Receipts receipts;
    private final @Nullable HostRecord hostRecord;
    private final @Nullable HostReads hostReads;
    private @Nullable Stopwatch stopwatch;
    private @Nullable Encoder nextEncoder;

    /** Takes over the device, and closes it if this throws. */
    Resources(Device device, Capabilities capabilities, Policy policy, Set<Workaround> workarounds) {
        this.device = device;
        this.capabilities = capabilities;
        this.policy = policy;
        this.workarounds = workarounds;
        queue = new CommandQueue(
                device, policy, (slot, enoughNanos) -> new Batch(this, slot, enoughNanos), this::dropSpares);
        allocations = new Allocations(queue, bindGroups, policy.keptBytes(), this::makeRoom);
        uploads = new StagingPool(queue, Buffer.Usage.UPLOAD, MAX_SPARE_STAGING_BYTES);
        downloads = new StagingPool(queue, Buffer.Usage.DOWNLOAD, MAX_SPARE_STAGING_BYTES);
        try {
            faults = new FaultRecords(createBuffer(Buffer.Usage.STORAGE, FaultRecords.BYTES + Receipts.BYTES));
            receipts = needs(Workaround.RECEIPTS) ? new Receipts(this, faults.buffer()) : null;
            // A launch that has this record does not bind the receipts.
            hostRecord = receipts != null
                    ? null
                    : hostVisible(FaultRecords.RECORD_BYTES)
                            .map(HostRecord::new)
                            .orElse(null);
            hostReads = hostVisible(HostReads.BYTES).map(HostReads::new).orElse(null);
            Buffer words = createBuffer(Buffer.Usage.UNIFORM, Uniforms.BYTES);
            BindGroup group = create(d -> d.bindUniform(words, Uniforms.WINDOW_BYTES), BindGroup::release);
            uniforms = new Uniforms(device, words, group, capabilities.limits().uniformAlignment());
        } catch (GpuException e) {
            close();
            throw e;
        }
    }

    Device device() {
        return device;
    }

    Capabilities capabilities() {
        return capabilities;
    }

    Policy policy() {
        return policy;
    }

    boolean needs(Workaround workaround) {
        return workarounds.contains(workaround);
    }

    @Nullable
    Receipts receipts() {
        return receipts;
    }

    CommandQueue queue() {
        return queue;
    }

    DeviceThreads threads() {
        return threads;
    }

    BindGroups bindGroups() {
        return bindGroups;
    }

    Allocations allocations() {
        return allocations;
    }

    StagingPool uploads() {
        return uploads;
    }

    StagingPool downloads() {
        return downloads;
    }

    FaultRecords faults() {
        return faults;
    }

    @Nullable
    HostRecord hostRecord() {
        return hostRecord;
    }

    @Nullable
    HostReads hostReads() {
        return hostReads;
    }

    /** Called with the device's lock. */
    Encoder takeEncoder() {
        Encoder encoder = nextEncoder == null ? device.createEncoder() : nextEncoder;
        nextEncoder = null;
        return encoder;
    }

    /** Makes the next batch's encoder while the device is busy with this one. Called with the device's lock. */
    void prepareEncoder() {
        nextEncoder = takeEncoder();
    }

    Uniforms uniforms() {
        return uniforms;
    }

    /** Called with the device's lock. */
    Stopwatch stopwatch() {
        if (stopwatch == null) {
            stopwatch = new Stopwatch(this);
        }
        return stopwatch;
    }

    /** Makes something that lives as long as the device. */
    <T> T create(Function<Device, T> maker, Consumer<T> release) {
        return queue.call(locked -> {
            T made = maker.apply(locked);
            releases.add(() -> release.accept(made));
            return made;
        });
    }

    Buffer createBuffer(Buffer.Usage usage, long bytes) {
        return create(locked -> locked.createBuffer(usage, bytes), Buffer::release);
    }

    void close() {
        threads.close();
        queue.close(() -> {
            if (nextEncoder != null) {
                nextEncoder.release();
            }
            bindGroups.releaseAll();
            allocations.releaseAll();
            uploads.releaseAll();
            downloads.releaseAll();
            releases.forEach(Runnable::run);
        });
    }

    private Optional<Device.HostVisible> hostVisible(int bytes) {
        return create(
                locked -> locked.createHostVisible(bytes),
                made -> made.ifPresent(memory -> memory.buffer().release()));
    }

    /** Gives back all the memory that no open buffer has, which includes waiting for the work that still uses some. */
    private void makeRoom() {
        queue.awaitUninterruptibly(queue.added());
        dropSpares();
        queue.awaitUninterruptibly(queue.added());
    }

    private void dropSpares() {
        allocations.dropSpares();
        uploads.dropSpares();
        downloads.dropSpares();
    }
}
