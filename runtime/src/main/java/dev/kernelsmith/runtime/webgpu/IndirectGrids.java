package dev.kernelsmith.runtime.webgpu;

import dev.kernelsmith.annotation.Axis;
import dev.kernelsmith.format.Bindings;
import dev.kernelsmith.format.FaultRecord;
import dev.kernelsmith.format.KernelFormat;
import dev.kernelsmith.format.LaunchHeader;
import dev.kernelsmith.format.WorkgroupSize;
import dev.kernelsmith.runtime.descriptor.KernelDescriptor;
import dev.kernelsmith.runtime.descriptor.Variant;
import dev.kernelsmith.runtime.driver.FaultMessages;
import dev.kernelsmith.runtime.driver.Launch;
import dev.kernelsmith.runtime.launch.CostTable;
import dev.kernelsmith.runtime.launch.LaunchReport;
import dev.kernelsmith.runtime.launch.LaunchWords;
import dev.kernelsmith.runtime.launch.SliceCost;
import dev.kernelsmith.runtime.launch.Slicer;
import dev.kernelsmith.runtime.webgpu.api.Bindable;
import dev.kernelsmith.runtime.webgpu.api.Buffer;
import dev.kernelsmith.runtime.webgpu.api.ComputePipeline;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/**
 * Launches whose extents are in a buffer. A small kernel checks them and works out the workgroups, and the extents are
 * then copied over the first launch words, so that the kernel's guard is as for any launch.
 */
final class IndirectGrids {
    private static final String WGSL = """
            struct Launch {
                record: u32, offset: u32, dimensions: u32, limit: u32,
                size_x: u32, size_y: u32, size_z: u32, folded: u32,
                most_x: u32, most_y: u32, most_z: u32, receipt: u32,
            }
            @group(1) @binding(0) var<uniform> launch: Launch;
            %s
            @group(0) @binding(1) var<storage, read> counts: array<u32>;
            @group(0) @binding(2) var<storage, read_write> grid: array<u32>;

            fn store(at: u32, value: vec3<u32>) {
                grid[at] = value.x;
                grid[at + 1u] = value.y;
                grid[at + 2u] = value.z;
            }

            @compute @workgroup_size(1)
            fn main() {
                var extent = vec3(counts[launch.offset], 1u, 1u);
                if (launch.dimensions > 1u) { extent.y = counts[launch.offset + 1u]; }
                if (launch.dimensions > 2u) { extent.z = counts[launch.offset + 2u]; }
                let size = vec3(launch.size_x, launch.size_y, launch.size_z);
                var groups = (extent + size - vec3(1u)) / size;
                if (launch.folded != 0u && groups.x > launch.limit) {
                    let rows = (groups.x - 1u) / launch.limit + 1u;
                    groups = vec3((groups.x - 1u) / rows + 1u, groups.y * rows, groups.z);
                }
                if (any(extent > vec3(launch.most_x, launch.most_y, launch.most_z))) {
                    atomicStore(&faults[launch.record].claimed, 1u);
                    faults[launch.record].words[0] = extent.x;
                    faults[launch.record].words[1] = extent.y;
                    faults[launch.record].words[2] = extent.z;
                    groups = vec3(0u);
                }
                if (launch.receipt != 0u && any(groups == vec3(0u))) {
                    atomicAdd(&faults[launch.receipt].claimed, 1u);
                }
                store(0u, groups);
                store(3u, extent);
            }
            """.formatted(FaultRecord.WGSL);

    private static final int WORDS = 12;
    private static final int GRID_OFFSET = LaunchHeader.GRID_X.index() * Integer.BYTES;
    private static final int EXTENT_BYTES = 3 * Integer.BYTES;

    private final Resources resources;
    private final CompiledVariant planner;
    private final Buffer grid;

    IndirectGrids(Resources resources) {
        this.resources = resources;
        List<ComputePipeline.Slot> slots = List.of(
                new ComputePipeline.Slot(Bindings.FAULTS, true),
                new ComputePipeline.Slot(1, false),
                new ComputePipeline.Slot(2, true));
        Variant variant =
                new Variant(KernelFormat.WGSL, "the planner of indirect grids", new WorkgroupSize(1, 1, 1), Set.of());
        planner = new CompiledVariant(
                resources, "Grid.indirect", variant, new CompiledVariant.Layout(slots, WORDS, true), WGSL);
        grid = resources.createBuffer(Buffer.Usage.INDIRECT, 2 * EXTENT_BYTES);
    }

    /** The command for a launch whose variant takes its words from the uniform buffer. */
    Command command(Launch launch, CompiledVariant compiled, int[] words, List<Bindable> buffers, Outcome outcome) {
        Launch.Counts counts = Objects.requireNonNull(launch.counts());
        KernelDescriptor kernel = launch.kernel();
        WorkgroupSize size = compiled.workgroupSize();
        int limit = resources.capabilities().limits().workgroupsPerAxis();
        boolean folded = Slicer.folds(kernel);
        int[] most = {
            most(kernel, Axis.X, folded ? Integer.MAX_VALUE : (long) limit * size.x()),
            most(kernel, Axis.Y, (long) limit * size.y()),
            most(kernel, Axis.Z, (long) limit * size.z())
        };
        int[] plan = {
            0,
            counts.offset(),
            counts.dimensions(),
            limit,
            size.x(),
            size.y(),
            size.z(),
            folded ? 1 : 0,
            most[0],
            most[1],
            most[2],
            resources.receipts() == null ? 0 : Receipts.recordOf(kernel.name())
        };
        List<Bindable> planned = List.of(resources.faults().buffer(), ((GpuArray) counts.buffer()).buffer(), grid);
        return batch -> {
            // Its size is never known here, so it is taken to last as long as the one before, and cannot be sliced.
            SliceCost.Share share =
                    compiled.costs().at(CostTable.UNKNOWN_MAGNITUDE).share(1);
            if (!resources.uniforms().hasRoomFor(2) || !batch.hasFaultRecords(2) || !batch.hasTimeFor(share)) {
                return false;
            }
            outcome.begin(batch);
            plan[0] = batch.claimFaultRecord(
                    record -> outcome.report().fail(describe(kernel, LaunchReport.atPayload(record), most), null));
            planner.bind(batch, planned, plan).dispatch(1, 1, 1);
            LaunchWords.setFaultRecord(words, outcome.claimFaultRecord(batch, buffers));
            int offset = resources.uniforms().add(words);
            batch.encoder().copy(grid, EXTENT_BYTES, resources.uniforms().buffer(), offset + GRID_OFFSET, EXTENT_BYTES);
            batch.beginLaunch();
            compiled.bind(batch, buffers, offset).dispatchIndirect(grid);
            batch.endLaunch();
            batch.addLaunch(share);
            outcome.end(batch);
            return true;
        };
    }

    private static int most(KernelDescriptor kernel, Axis axis, long invocations) {
        return kernel.hasId(axis) ? (int) Math.min(Integer.MAX_VALUE, invocations) : 1;
    }

    private static String describe(KernelDescriptor kernel, ByteBuffer payload, int[] most) {
        int[] extents = {payload.getInt(), payload.getInt(), payload.getInt()};
        return FaultMessages.indirectGrid(kernel, extents)
                .orElseGet(() -> FaultMessages.in(
                        kernel,
                        "its indirect grid is " + Arrays.toString(extents)
                                + ", but one dispatch on this device covers at most " + Arrays.toString(most)));
    }
}
