package dev.kernelsmith.runtime.cuda;

import dev.kernelsmith.format.FaultRecord;
import dev.kernelsmith.format.PtxParameters;
import dev.kernelsmith.runtime.cuda.api.Cuda;
import dev.kernelsmith.runtime.cuda.memory.CudaArray;
import dev.kernelsmith.runtime.cuda.stream.CudaContext;
import dev.kernelsmith.runtime.cuda.stream.NodeChain;
import dev.kernelsmith.runtime.cuda.stream.StreamQueue;
import dev.kernelsmith.runtime.driver.Driver;
import dev.kernelsmith.runtime.driver.Fault;
import dev.kernelsmith.runtime.launch.LaunchReport;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;

/**
 * Brings the faults of each run of one graph to the host.
 *
 * <p>A node's parameters never change, so it has the same fault record and the same serial number in every run. Its record
 * lies in device memory, and a kernel at the end of the graph moves any that was filled in to the run's own slot of a ring in
 * host memory. That kernel also makes the module forget the serial number, or the node's next run would take itself for faulted.
 */
final class GraphFaults {
    static final String ENTRY = "kernel_collect";

    /** The variables in which a module that can fault keeps the serial numbers of the last launches to report. */
    private static final List<String> SERIAL_VARIABLES = List.of(PtxParameters.LAST_FAULTED, PtxParameters.LAST_WARNED);

    /** Beyond those of all ordinary launches. */
    private static final long FIRST_SERIAL = 1L << 62;

    private static final int RECORD_BYTES = LaunchReport.FAULT_RECORD_BYTES;

    /** On the device, a node's record is followed by the addresses of its variables, and by the offset of the next slot. */
    private static final int VARIABLES = RECORD_BYTES;

    private static final int NEXT_SLOT = VARIABLES + 2 * Long.BYTES;
    /** With padding, so that each record is aligned as those of ordinary launches are. */
    private static final int NODE_BYTES = 2 * RECORD_BYTES;

    /** A slot starts with a word that is set if any of its records is. */
    private static final int SLOT_HEADER_BYTES = RECORD_BYTES;

    private static final int PARAMETER_BYTES = 24;

    /** One thread for each node. */
    static final String PTX = """
            .version 7.0
            .target sm_75
            .address_size 64
            .visible .entry kernel_collect(.param .align 8 .b8 block[24])
            {
                .reg .pred %wraps, %clean, %more;
                .reg .b32 %index, %slot, %next, %slot_bytes, %ring_bytes, %claimed, %warning, %one, %moved;
                .reg .b64 %node, %target, %offset, %variable, %word, %zero;
                ld.param.b64 %node, [block];
                ld.param.b64 %target, [block+8];
                ld.param.b32 %slot_bytes, [block+16];
                ld.param.b32 %ring_bytes, [block+20];
                mov.u32 %index, %tid.x;
                mad.wide.u32 %node, %index, NODE_BYTES, %node;
                ld.global.b32 %slot, [%node+NEXT_SLOT];
                add.s32 %next, %slot, %slot_bytes;
                setp.eq.s32 %wraps, %next, %ring_bytes;
                selp.b32 %next, 0, %next, %wraps;
                st.global.b32 [%node+NEXT_SLOT], %next;
                ld.global.b32 %claimed, [%node+CLAIMED];
                ld.global.b32 %warning, [%node+WARNING];
                or.b32 %claimed, %claimed, %warning;
                setp.eq.s32 %clean, %claimed, 0;
                @%clean bra done;
                mov.b64 %zero, 0;
                ld.global.b64 %variable, [%node+FIRST_VARIABLE];
                st.global.b64 [%variable], %zero;
                ld.global.b64 %variable, [%node+SECOND_VARIABLE];
                st.global.b64 [%variable], %zero;
                cvt.u64.u32 %offset, %slot;
                add.s64 %target, %target, %offset;
                mov.b32 %one, 1;
                st.global.b32 [%target], %one;
                mad.wide.u32 %target, %index, RECORD_BYTES, %target;
                mov.b32 %moved, 0;
            move:
                ld.global.b64 %word, [%node];
                st.global.b64 [%target+SLOT_HEADER_BYTES], %word;
                st.global.b64 [%node], %zero;
                add.s64 %node, %node, 8;
                add.s64 %target, %target, 8;
                add.s32 %moved, %moved, 8;
                setp.lt.s32 %more, %moved, RECORD_BYTES;
                @%more bra move;
            done:
                ret;
            }
            """.replace("NODE_BYTES", Integer.toString(NODE_BYTES))
            .replace("NEXT_SLOT", Integer.toString(NEXT_SLOT))
            .replace("CLAIMED", Integer.toString(FaultRecord.CLAIMED * Integer.BYTES))
            .replace("WARNING", Integer.toString(FaultRecord.WARNING * Integer.BYTES))
            .replace("FIRST_VARIABLE", Integer.toString(VARIABLES))
            .replace("SECOND_VARIABLE", Integer.toString(VARIABLES + Long.BYTES))
            .replace("RECORD_BYTES", Integer.toString(RECORD_BYTES))
            .replace("SLOT_HEADER_BYTES", Integer.toString(SLOT_HEADER_BYTES));

    private final CudaKernels kernels;
    private final List<GraphNode.Kernel> nodes;
    private final int slotBytes;
    private final long collector;
    private final ByteBuffer ring;
    private final long ringOnDevice;
    private final Runnable freeRing;
    private final CudaArray records;

    /** Guarded by the queue's lock. It keeps step with the device's. */
    private int nextSlot;

    /**
     * @param nodes those that report, of which there are some
     * @param runs the most that the stream can hold at once
     */
    GraphFaults(Driver driver, CudaKernels kernels, List<GraphNode.Kernel> nodes, int runs) {
        this.kernels = kernels;
        this.nodes = nodes;
        slotBytes = SLOT_HEADER_BYTES + nodes.size() * RECORD_BYTES;
        collector = kernels.collector();
        StreamQueue queue = kernels.queue();
        CudaContext context = queue.context();
        long[] initial = describe(queue, nodes);
        int bytes = runs * slotBytes;
        long host = queue.call(() -> context.get(cuda -> cuda.cuMemHostAlloc(bytes, Cuda.MEMHOSTALLOC_DEVICEMAP)));
        freeRing = context.own(cuda -> cuda.cuMemFreeHost(host));
        try {
            ring = context.view(host, bytes).put(0, new byte[bytes]);
            ringOnDevice = queue.call(() -> context.get(cuda -> cuda.cuMemHostGetDevicePointer(host)));
            records = (CudaArray) driver.upload(initial);
        } catch (RuntimeException | Error e) {
            kernels.buffers().dispose(freeRing);
            throw e;
        }
    }

    /** The serial number of the node at this place in a graph. */
    static long serial(int place) {
        return FIRST_SERIAL + place;
    }

    /** The record of the node with this index among those that report. */
    long recordAddress(int index) {
        return records.address(index * NODE_BYTES / Long.BYTES);
    }

    /** Ends the graph. */
    void addCollector(NodeChain chain) {
        byte[] parameter = new byte[PARAMETER_BYTES];
        ByteBuffer.wrap(parameter)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putLong(records.address(0))
                .putLong(ringOnDevice)
                .putInt(slotBytes)
                .putInt(ring.capacity());
        chain.launch(collector, 1, 1, 1, nodes.size(), 0, parameter);
    }

    /** For the step that has just given the stream a run: has its faults added to a list when it has ended. */
    void expect(List<Fault> faults) {
        int slot = nextSlot;
        nextSlot = (slot + slotBytes) % ring.capacity();
        kernels.queue().onPassed(() -> deliver(slot, faults));
    }

    void release() {
        kernels.buffers().release(records);
        kernels.buffers().dispose(freeRing);
    }

    private void deliver(int slot, List<Fault> faults) {
        if (ring.getInt(slot) == 0) {
            return;
        }
        for (int i = 0; i < nodes.size(); i++) {
            int offset = slot + SLOT_HEADER_BYTES + i * RECORD_BYTES;
            if (LaunchReport.isFilledIn(ring, offset)) {
                GraphNode.Kernel node = nodes.get(i);
                node.kernel()
                        .report(node.launch(), faults)
                        .readFaultRecord(ring.slice(offset, RECORD_BYTES).order(ByteOrder.LITTLE_ENDIAN));
            }
        }
        ring.put(slot, new byte[slotBytes]);
    }

    private static long[] describe(StreamQueue queue, List<GraphNode.Kernel> nodes) {
        long[] words = new long[nodes.size() * NODE_BYTES / Long.BYTES];
        for (int i = 0; i < nodes.size(); i++) {
            long module = nodes.get(i).variant().module();
            int next = (i * NODE_BYTES + VARIABLES) / Long.BYTES;
            for (String name : SERIAL_VARIABLES) {
                words[next++] = queue.call(() -> queue.context().get(cuda -> cuda.cuModuleGetGlobal(module, name)));
            }
        }
        return words;
    }
}
