package dev.kernelsmith.runtime.cuda;

import dev.kernelsmith.runtime.cuda.api.Cuda;
import dev.kernelsmith.runtime.cuda.memory.CudaArray;
import dev.kernelsmith.runtime.cuda.memory.CudaBuffers;
import dev.kernelsmith.runtime.cuda.stream.StreamQueue;
import dev.kernelsmith.runtime.driver.DriverOptions;
import dev.kernelsmith.runtime.driver.ElementType;
import dev.kernelsmith.runtime.driver.Fault;
import dev.kernelsmith.runtime.driver.Trace;
import dev.kernelsmith.runtime.launch.CostTable;
import dev.kernelsmith.runtime.threads.DeviceThreads;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the launches of one device's kernels share. Used by one caller at a time, but for what its steps use. */
final class CudaKernels {
    /** Enough workgroups to fill a device, and so the least part of a launch that is split. */
    static final int MIN_SLICE_WORKGROUPS = 1024;

    private final CudaBuffers buffers;
    private final Card card;
    private final DriverOptions options;
    private final ControlBlock control;
    private @Nullable CudaArray prints;
    private @Nullable ByteBuffer printCopy;
    private long collector;
    private @Nullable Trace trace;
    private List<Fault> faults = new ArrayList<>();

    CudaKernels(CudaBuffers buffers, Card card, DriverOptions options) {
        this.buffers = buffers;
        this.card = card;
        this.options = options;
        control = new ControlBlock(buffers.queue());
    }

    CudaBuffers buffers() {
        return buffers;
    }

    StreamQueue queue() {
        return buffers.queue();
    }

    Card card() {
        return card;
    }

    DriverOptions options() {
        return options;
    }

    ControlBlock control() {
        return control;
    }

    /** Slices cost time, so a card that nothing would reset gets them only on request. */
    boolean slicesLongWork() {
        return card.watchdog() || options.alwaysSlices();
    }

    CostTable newCostTable() {
        return new CostTable(options.timeSliceNanos(), MIN_SLICE_WORKGROUPS);
    }

    /** Compiles a module that lives as long as the device. */
    long load(String ptx) {
        return queue().call(() -> queue().context().own(cuda -> cuda.cuModuleLoadDataEx(ptx), Cuda::cuModuleUnload));
    }

    /** The function that ends each graph whose kernels can fault. */
    long collector() {
        if (collector == 0) {
            collector = DeviceThreads.onLargeStack(() -> {
                long module = load(GraphFaults.PTX);
                return queue().call(() ->
                        queue().context().get(cuda -> cuda.cuModuleGetFunction(module, GraphFaults.ENTRY)));
            });
        }
        return collector;
    }

    /** The buffer into which kernels print, one launch at a time. */
    CudaArray prints() {
        if (prints == null) {
            prints = buffers.take(ElementType.INT, options.printBufferBytes() / Integer.BYTES);
        }
        return prints;
    }

    /** Room on the host for the print buffer. Called with the queue's lock. */
    ByteBuffer printCopy() {
        if (printCopy == null) {
            printCopy = ByteBuffer.allocate(options.printBufferBytes() & -Integer.BYTES)
                    .order(ByteOrder.LITTLE_ENDIAN);
        }
        return printCopy;
    }

    /** The trace to which the present command belongs. */
    @Nullable
    Trace trace() {
        return trace;
    }

    void trace(@Nullable Trace next) {
        trace = next;
    }

    /** Where the launches since the last fence put their faults. */
    List<Fault> faults() {
        return faults;
    }

    /** Returns the list that is complete once the new fence is passed, and starts another. */
    List<Fault> fenced() {
        List<Fault> earlier = faults;
        faults = new ArrayList<>();
        return earlier;
    }
}
