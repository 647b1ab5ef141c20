package dev.kernelsmith.runtime.cuda;

import dev.kernelsmith.format.PtxParameters;
import dev.kernelsmith.format.WorkgroupSize;
import dev.kernelsmith.runtime.GpuException;
import dev.kernelsmith.runtime.cuda.api.Cuda;
import dev.kernelsmith.runtime.cuda.memory.CudaArray;
import dev.kernelsmith.runtime.cuda.stream.CudaContext;
import dev.kernelsmith.runtime.cuda.stream.NodeChain;
import dev.kernelsmith.runtime.cuda.stream.StreamQueue;
import dev.kernelsmith.runtime.descriptor.KernelDescriptor;
import dev.kernelsmith.runtime.descriptor.Variant;
import dev.kernelsmith.runtime.driver.Launch;
import dev.kernelsmith.runtime.launch.CostTable;
import dev.kernelsmith.runtime.launch.LaunchWords;
import dev.kernelsmith.runtime.launch.Slicer;
import dev.kernelsmith.runtime.launch.VariantText;
import dev.kernelsmith.runtime.threads.DeviceThreads;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/** A variant that CUDA has compiled. Its launches are guarded by the queue's lock. */
final class LoadedVariant {
    private final StreamQueue queue;
    private final ControlBlock control;
    private final WorkgroupSize workgroupSize;
    private final Variant.Block block;
    private final LaunchWords words;
    private final PtxParameters layout;
    private final CostTable costs;
    private final long module;
    private final long function;
    private final @Nullable InMemory inMemory;
    private boolean inMemoryIsBusy;

    /** A block that is too large for a parameter, as it is written on the host and read on the device. */
    private record InMemory(ByteBuffer bytes, long hostAddress, long deviceAddress) {}

    LoadedVariant(CudaKernels kernels, KernelDescriptor kernel, Variant variant, LaunchWords words, int buffers) {
        this.words = words;
        queue = kernels.queue();
        control = kernels.control();
        workgroupSize = variant.workgroupSize();
        layout = new PtxParameters(buffers, words.count());
        costs = kernels.newCostTable();
        Variant.Block described = variant.block();
        if (described == null) {
            throw new GpuException(
                    "Kernel " + kernel.name() + " describes no block for " + variant.resource() + ". Recompile it.");
        }
        block = described;
        String ptx = VariantText.read(kernel, variant);
        try {
            long[] loaded = DeviceThreads.onLargeStack(() -> {
                long made = kernels.load(ptx);
                return new long[] {made, queue.call(() -> entry(queue.context(), made, kernel.method(), described))};
            });
            module = loaded[0];
            function = loaded[1];
            inMemory = layout.isInMemory() ? inMemory(queue, layout.bytes()) : null;
        } catch (GpuException e) {
            queue.checkWorking();
            throw new GpuException(
                    "CUDA cannot load " + variant.resource() + " for kernel " + kernel.name() + ": " + e.getMessage(),
                    e);
        }
    }

    WorkgroupSize workgroupSize() {
        return workgroupSize;
    }

    CostTable costs() {
        return costs;
    }

    int[] words(Launch launch) {
        return words.of(launch, words.count());
    }

    long module() {
        return module;
    }

    /** Whether each launch must first copy its parameters to the device. */
    boolean isInMemory() {
        return inMemory != null;
    }

    /** Whether it can be launched now. If not, it can when more work has ended. */
    boolean isReady() {
        return !inMemoryIsBusy;
    }

    /** Launches one slice, with these buffers in the order of their bindings. */
    void launch(long serial, CudaArray[] buffers, int[] launchWords, Slicer.Slice slice) {
        ByteBuffer bytes = inMemory == null ? control.parameters() : inMemory.bytes();
        describe(bytes, control.faultRecordAddress(serial), serial, buffers, launchWords, slice);
        if (inMemory != null) {
            queue.stream().upload(inMemory.deviceAddress(), inMemory.hostAddress(), layout.bytes());
            inMemoryIsBusy = true;
            queue.onPassed(() -> inMemoryIsBusy = false);
            control.parameters().putLong(0, inMemory.deviceAddress());
        }
        queue.stream()
                .launch(
                        function,
                        slice.x(),
                        slice.y(),
                        slice.z(),
                        block.threads(),
                        block.dynamicSharedBytes(),
                        control.kernelParams());
    }

    /** Adds one slice to a graph. The block is not {@link #isInMemory in memory}. */
    void addTo(
            NodeChain chain,
            long faultRecord,
            long serial,
            CudaArray[] buffers,
            int[] launchWords,
            Slicer.Slice slice) {
        byte[] parameter = new byte[layout.bytes()];
        describe(
                ByteBuffer.wrap(parameter).order(ByteOrder.LITTLE_ENDIAN),
                faultRecord,
                serial,
                buffers,
                launchWords,
                slice);
        chain.launch(function, slice.x(), slice.y(), slice.z(), block.threads(), block.dynamicSharedBytes(), parameter);
    }

    private void describe(
            ByteBuffer bytes,
            long faultRecord,
            long serial,
            CudaArray[] buffers,
            int[] launchWords,
            Slicer.Slice slice) {
        LaunchWords.setFirstWorkgroup(launchWords, slice);
        bytes.putLong(PtxParameters.FAULT_RECORD, faultRecord);
        bytes.putLong(PtxParameters.SERIAL, serial);
        for (int i = 0; i < buffers.length; i++) {
            bytes.putLong(layout.address(i + 1), buffers[i].address(0));
            bytes.putInt(layout.length(i + 1), buffers[i].length());
        }
        for (int i = 0; i < launchWords.length; i++) {
            bytes.putInt(layout.word(i), launchWords[i]);
        }
    }

    private static long entry(CudaContext context, long module, String method, Variant.Block block) {
        String entry = PtxParameters.entry(method);
        long function = context.get(cuda -> cuda.cuModuleGetFunction(module, entry));
        if (block.dynamicSharedBytes() > 0) {
            context.run(cuda -> cuda.cuFuncSetAttribute(
                    function, Cuda.FUNC_MAX_DYNAMIC_SHARED_SIZE_BYTES, block.dynamicSharedBytes()));
        }
        return function;
    }

    private static InMemory inMemory(StreamQueue queue, int bytes) {
        CudaContext context = queue.context();
        int padded = (bytes + PtxParameters.BUFFER_ALIGNMENT - 1) & -PtxParameters.BUFFER_ALIGNMENT;
        long host = queue.call(() -> context.own(cuda -> cuda.cuMemHostAlloc(bytes, 0), Cuda::cuMemFreeHost));
        long device = queue.call(() -> context.own(cuda -> cuda.cuMemAlloc(padded), Cuda::cuMemFree));
        return new InMemory(context.view(host, bytes), host, device);
    }
}
