package dev.kernelsmith.runtime.webgpu;

import dev.kernelsmith.format.Bindings;
import dev.kernelsmith.runtime.GpuException;
import dev.kernelsmith.runtime.webgpu.api.BindGroup;
import dev.kernelsmith.runtime.webgpu.api.Buffer;
import dev.kernelsmith.runtime.webgpu.api.ComputePipeline;
import dev.kernelsmith.runtime.webgpu.api.Encoder;
import dev.kernelsmith.runtime.webgpu.shader.Countersigning;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Proof that submitted work has run, on back ends where it can fail without a word. wgpu makes a command buffer of each
 * compute pass and of each run of copies, and any of them can fail alone. So each dispatch counts itself, each pass ends in one
 * more dispatch, and each run of copies ends by copying the batch's number. Counts and numbers only grow, so stale memory never
 * passes for proof. They lie after the fault records. Guarded by the device's lock.
 */
final class Receipts {
    private static final int COUNTERS = 64;

    /** That of the dispatches which end passes. Kernels share the others, by their names. */
    private static final int END_OF_PASS = 0;

    /** An indirect launch that prints has copies before, between and after its two passes. */
    private static final int MAX_STAMPS = 4 * Batch.MAX_LAUNCHES;

    private static final int STAMPS_AT = COUNTERS * FaultRecords.RECORD_BYTES;

    static final int BYTES = STAMPS_AT + MAX_STAMPS * Integer.BYTES;

    private final Resources resources;
    private final Buffer records;
    private final Buffer serial;
    private final Map<ComputePipeline, String> kernels = new ConcurrentHashMap<>();
    private final ComputePipeline endOfPass;
    private final BindGroup endOfPassGroup;
    private final int[] counts = new int[COUNTERS];
    private int batches;

    Receipts(Resources resources, Buffer records) {
        this.resources = resources;
        this.records = records;
        serial = resources.createBuffer(Buffer.Usage.STORAGE, Allocations.GRANULE);
        ComputePipeline.Source source = new ComputePipeline.Source(
                Countersigning.add("@compute @workgroup_size(1) fn main() {}", FaultRecords.COUNT + END_OF_PASS),
                List.of(new ComputePipeline.Slot(Bindings.FAULTS, true)),
                0);
        endOfPass = resources.create(device -> device.createPipeline(source), ComputePipeline::release);
        endOfPassGroup = resources.create(device -> endOfPass.bind(List.of(records)), BindGroup::release);
    }

    /** The fault record in which a kernel's shaders count. It is the same in every run, so drivers can cache them. */
    static int recordOf(String kernel) {
        return FaultRecords.COUNT + counterOf(kernel);
    }

    private static int counterOf(String kernel) {
        return 1 + Math.floorMod(kernel.hashCode(), COUNTERS - 1);
    }

    /** Notes whose dispatches a pipeline counts. */
    void register(ComputePipeline pipeline, String kernel) {
        kernels.put(pipeline, kernel);
    }

    /** Starts on a batch. Batches must be submitted in this order. */
    Sheet open() {
        return new Sheet(++batches);
    }

    /** What one batch must leave behind. */
    final class Sheet {
        private final int number;
        private final Map<Integer, Set<String>> dispatched = new HashMap<>();
        private int stamps;

        private Sheet(int number) {
            this.number = number;
        }

        void dispatched(ComputePipeline pipeline) {
            String kernel = Objects.requireNonNull(kernels.get(pipeline));
            counts[counterOf(kernel)]++;
            dispatched
                    .computeIfAbsent(counterOf(kernel), key -> new TreeSet<>())
                    .add(kernel);
        }

        void endPass(Encoder encoder) {
            encoder.use(endOfPass, endOfPassGroup);
            encoder.setUniform(resources.uniforms().group(), 0);
            encoder.dispatch(1, 1, 1);
            counts[END_OF_PASS]++;
        }

        void endCopies(Encoder encoder) {
            encoder.copy(serial, 0, records, FaultRecords.BYTES + STAMPS_AT + stamps++ * Integer.BYTES, Integer.BYTES);
        }

        /**
         * Ends the batch with the reading of its receipts, in a last run of copies. The number goes up with
         * the launch words, and so vouches for them too. Retiring the batch then throws if some work has not run.
         */
        void close(Batch batch, Encoder encoder) {
            endCopies(encoder);
            resources.device().writeBuffer(serial, new int[] {number}, 1);
            int[] expected = counts.clone();
            int bytes = STAMPS_AT + stamps * Integer.BYTES;
            batch.read(records, FaultRecords.BYTES, bytes, found -> check(found, expected));
        }

        private void check(ByteBuffer found, int[] expected) {
            boolean complete = found.getInt(END_OF_PASS * FaultRecords.RECORD_BYTES) == expected[END_OF_PASS];
            for (int i = 0; i < stamps; i++) {
                complete &= found.getInt(STAMPS_AT + i * Integer.BYTES) == number;
            }
            Set<String> all = new TreeSet<>();
            Set<String> missing = new TreeSet<>();
            dispatched.forEach((counter, names) -> {
                all.addAll(names);
                if (found.getInt(counter * FaultRecords.RECORD_BYTES) != expected[counter]) {
                    missing.addAll(names);
                }
            });
            String adapter = resources.capabilities().name();
            if (!complete) {
                throw new GpuException(adapter + " did not finish the commands that it was given"
                        + (all.isEmpty() ? "" : ", which launch " + String.join(" and ", all))
                        + ". It may have run out of memory, or been reset because a kernel ran too long.");
            }
            if (!missing.isEmpty()) {
                throw new GpuException(adapter + " did not run kernel " + String.join(" or ", missing)
                        + ". Its workgroups may need more registers than the GPU has: try a smaller workgroupSize.");
            }
        }
    }
}
