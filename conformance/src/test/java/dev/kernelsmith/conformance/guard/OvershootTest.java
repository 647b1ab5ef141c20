package dev.kernelsmith.conformance.guard;

import static dev.kernelsmith.conformance.harness.Arithmetic.tabulate;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.kernelsmith.annotation.Axis;
import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.GridSize;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.annotation.LocalId;
import dev.kernelsmith.annotation.Pad;
import dev.kernelsmith.annotation.Shared;
import dev.kernelsmith.annotation.WorkgroupCount;
import dev.kernelsmith.annotation.WorkgroupId;
import dev.kernelsmith.conformance.harness.Device;
import dev.kernelsmith.conformance.harness.Extent;
import dev.kernelsmith.conformance.harness.Inputs;
import dev.kernelsmith.conformance.harness.KernelMethod;
import dev.kernelsmith.conformance.harness.OnEveryDevice;
import dev.kernelsmith.conformance.harness.Warnings;
import dev.kernelsmith.conformance.harness.WithAndWithoutSubgroups;
import dev.kernelsmith.intrinsic.Atomics;
import dev.kernelsmith.intrinsic.Int2;
import dev.kernelsmith.intrinsic.Subgroup;
import dev.kernelsmith.intrinsic.Workgroup;
import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.GpuBuffer;
import dev.kernelsmith.runtime.Grid;
import dev.kernelsmith.runtime.KernelFaultException;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** What invocations past the grid bring to a collective or an atomic is reported, unless it does no harm. */
class OvershootTest {
    private static final int GROUP = 64;
    private static final int SIZE = 74;
    private static final int RUN = 2 * GROUP;
    private static final int LENGTH = 300;

    /** The kernels bring real data. Each leaves in {@code out[0]} what it has counted. */
    static class RealData {
        @Kernel(workgroupSize = GROUP)
        static void sum(@GlobalId int i, @LocalId int lane, @Pad(0) int[] x, int[] out) {
            int sum = Workgroup.sum(x[i] * x[i]);
            if (lane == 0) Atomics.add(out, 0, sum);
        }

        @Kernel(workgroupSize = GROUP)
        static void guardedByTheLength(@GlobalId int i, @LocalId int lane, int[] x, int[] out) {
            int sum = Workgroup.sum(i < x.length ? x[i] : 0);
            if (lane == 0) Atomics.add(out, 0, sum);
        }

        @Kernel(workgroupSize = GROUP)
        static void countedUnderACondition(@GlobalId int i, @Pad(0) int[] x, int[] out) {
            Workgroup.barrier();
            if (x[i] <= 0) return;
            Atomics.add(out, 0, 1);
        }

        @Kernel(workgroupSize = GROUP)
        static void histogram(@GlobalId int i, @LocalId int lane, @Shared(2) int[] bins, @Pad(0) int[] x, int[] out) {
            Atomics.add(bins, x[i], 1);
            Workgroup.barrier();
            if (lane == 0) Atomics.add(out, 0, bins[1]);
        }

        @Kernel(workgroupSize = GROUP)
        static void tree(@GlobalId int i, @LocalId int lane, @Shared(GROUP) int[] parts, @Pad(0) int[] x, int[] out) {
            parts[lane] = x[i];
            addUp(lane, parts);
            if (lane == 0) Atomics.add(out, 0, parts[0]);
        }

        @Kernel(workgroupSize = GROUP)
        static void throughARecordAndAnArray(@GlobalId int i, @LocalId int lane, @Pad(0) int[] x, int[] out) {
            Int2[] pairs = {new Int2(0, 0), new Int2(x[i], 0)};
            int sum = Workgroup.sum(pairs[1].x());
            if (lane == 0) Atomics.add(out, 0, sum);
        }

        @Kernel(workgroupSize = GROUP)
        static void maximum(@GlobalId int i, @LocalId int lane, @Pad(0) int[] x, int[] out) {
            int most = Workgroup.max(
                    x[i] > 0 // A line of its own, which class files place elsewhere.
                            ? i + 1
                            : 0);
            if (lane == 0) Atomics.max(out, 0, most);
        }
    }

    /** The kernels stride by the grid's size. Each leaves in {@code out[0]} what it has counted. */
    static class Strides {
        @Kernel(workgroupSize = GROUP)
        static void sum(@GlobalId int i, @GridSize int size, @LocalId int lane, int[] x, int[] out) {
            float sum = 0;
            for (int j = i; j < x.length; j += size) sum += x[j];
            sum = Workgroup.sum(sum);
            if (lane == 0) Atomics.add(out, 0, (int) sum);
        }

        @Kernel(workgroupSize = GROUP)
        static void withoutARead(@GlobalId int i, @GridSize int size, @LocalId int lane, int[] x, int[] out) {
            int count = 0;
            for (long j = i; j < x.length; j = size + j) count++;
            count = Workgroup.sum(count);
            if (lane == 0) Atomics.add(out, 0, count);
        }

        @Kernel(workgroupSize = GROUP)
        static void inStep(@GlobalId int i, @GridSize int size, @LocalId int lane, @Pad(0) int[] x, int[] out) {
            for (int round = 0; round * size < x.length; round++) {
                int sum = Workgroup.sum(x[round * size + i]);
                if (lane == 0) Atomics.add(out, 0, sum);
            }
        }

        @Kernel(workgroupSize = GROUP)
        static void histogram(
                @GlobalId int i, @GridSize int size, @LocalId int lane, @Shared(2) int[] bins, int[] x, int[] out) {
            for (int j = i; j < x.length; j += size) Atomics.add(bins, x[j], 1);
            Workgroup.barrier();
            if (lane == 0) Atomics.add(out, 0, bins[1]);
        }

        @Kernel(workgroupSize = GROUP)
        static void tree(
                @GlobalId int i,
                @GridSize int size,
                @LocalId int lane,
                @Shared(GROUP) int[] parts,
                int[] x,
                int[] out) {
            for (int j = i; j < x.length; j += size) parts[lane] += x[j];
            addUp(lane, parts);
            if (lane == 0) Atomics.add(out, 0, parts[0]);
        }
    }

    /** The kernels are right on any grid, with an array of any length. Each leaves the grid's size in {@code out[0]}. */
    static class Harmless {
        @Kernel(workgroupSize = GROUP)
        static void guardedRead(@GlobalId int i, @LocalId int lane, int[] x, int[] out) {
            int sum = Workgroup.sum(Workgroup.inGrid() ? x[i] : 0);
            if (lane == 0) Atomics.add(out, 0, sum);
        }

        @Kernel(workgroupSize = GROUP)
        static void guardedByACount(@GlobalId int i, @LocalId int lane, int[] x, int[] out) {
            int value = x[i];
            if (i >= out[1]) value = 0;
            int sum = Workgroup.sum(value);
            if (lane == 0) Atomics.add(out, 0, sum);
        }

        @Kernel(workgroupSize = GROUP)
        static void haloWithAGuardedMaximum(
                @GlobalId int i, @LocalId int lane, @Shared(GROUP + 1) int[] tile, int[] x, int[] out) {
            int own = x[i];
            tile[lane] = own;
            if (lane == GROUP - 1) tile[GROUP] = x[i + 1];
            Workgroup.barrier();
            int mark = own * tile[lane + 1] * (i + 1);
            int most = Workgroup.max(i < out[1] ? mark : 0);
            if (lane == 0) Atomics.max(out, 0, most);
        }

        @Kernel(workgroupSize = GROUP)
        static void haloWithAGuardedTree(
                @GlobalId int i,
                @LocalId int lane,
                @Shared(GROUP) int[] tile,
                @Shared(GROUP) int[] parts,
                int[] x,
                int[] out) {
            tile[lane] = x[i];
            Workgroup.barrier();
            if (i < out[1]) parts[lane] = tile[lane] * tile[(lane + 1) % GROUP];
            addUp(lane, parts);
            if (lane == 0) Atomics.add(out, 0, parts[0]);
        }

        @Kernel(workgroupSize = GROUP)
        static void allHelpToPublish(
                @GlobalId int i, @LocalId int lane, @Shared(GROUP) int[] bins, int[] x, int[] out) {
            int bin = GROUP - x[i];
            if (i < out[1]) Atomics.add(bins, bin, 1);
            Workgroup.barrier();
            Atomics.add(out, 0, bins[lane]);
        }

        @Kernel(workgroupSize = GROUP)
        static void scan(@GlobalId int i, @GridSize int size, int[] x, int[] out) {
            int before = Workgroup.exclusiveSum(x[i]);
            if (i == size - 1) out[0] = i / GROUP * GROUP + before + 1;
        }

        @Kernel(workgroupSize = GROUP)
        static void guardedStride(@GlobalId int i, @GridSize int size, @LocalId int lane, int[] x, int[] out) {
            int count = 0;
            if (Workgroup.inGrid()) {
                for (int j = i; j < x.length; j += size) count += j < size ? x[j] : 0;
            }
            count = Workgroup.sum(count);
            if (lane == GROUP - 1) Atomics.add(out, 0, count);
        }

        @Kernel(workgroupSize = GROUP)
        static void strideByWorkgroups(
                @GlobalId int i, @WorkgroupCount int groups, @LocalId int lane, int[] x, int[] out) {
            int sum = 0;
            for (int j = i; j < x.length; j += groups * GROUP) sum += x[j];
            sum = Workgroup.sum(sum);
            if (lane == 0) Atomics.add(out, 0, i == 0 ? sum + out[1] - x.length : sum);
        }

        @Kernel(workgroupSize = GROUP)
        static void maximumOfAStride(
                @GlobalId int i,
                @GridSize int size,
                @LocalId int lane,
                @Shared(GROUP) int[] parts,
                int[] x,
                int[] out) {
            int most = 0;
            for (int j = i; j < x.length; j += size) most = Math.max(most, x[j] + size - 1);
            parts[lane] = most;
            most = Workgroup.max(most);
            if (lane == 0) Atomics.max(out, 0, Math.max(most, parts[0]));
        }
    }

    static void addUp(int lane, int[] parts) {
        for (int step = GROUP / 2; step > 0; step /= 2) {
            Workgroup.barrier();
            if (lane < step) parts[lane] += parts[lane + step];
        }
    }

    private static int[] ones(int length) {
        return tabulate(length, n -> 1);
    }

    private static int run(KernelMethod kernel, Gpu gpu, int size, int[] x) {
        int[] out = {0, size};
        kernel.launchWithArrays(gpu, Extent.of(size), new Object[] {x, out});
        return out[0];
    }

    @WithAndWithoutSubgroups
    void realDataKeepsItsResultAndIsReportedOnce(Device device) {
        try (Gpu gpu = device.open()) {
            for (KernelMethod kernel : KernelMethod.allOf(RealData.class)) {
                String report =
                        "RealData." + kernel.name() + ".*OvershootTest.java:\\d+.*past the grid.* x,.*Workgroup.inGrid";
                if (device.kind() == Device.Kind.CHECKED) {
                    assertThatExceptionOfType(KernelFaultException.class)
                            .as(kernel.name())
                            .isThrownBy(() -> run(kernel, gpu, SIZE, ones(LENGTH)))
                            .satisfies(fault -> assertThat(fault.getMessage()).containsPattern(report));
                    continue;
                }
                List<String> warnings = Warnings.during(() -> {
                    assertThat(run(kernel, gpu, SIZE, ones(LENGTH)))
                            .as(kernel.name())
                            .isEqualTo(RUN);
                    assertThat(run(kernel, gpu, SIZE + 1, ones(LENGTH))).isEqualTo(RUN);
                });
                assertThat(warnings)
                        .as(kernel.name())
                        .singleElement()
                        .asString()
                        .containsPattern(report);
            }
        }
    }

    @OnEveryDevice
    void aGridAsLongAsItsArrayOrOfWholeWorkgroupsRaisesNothing(Device device) {
        assertQuiet(device, RealData.class, (kernel, gpu) -> {
            assertThat(run(kernel, gpu, SIZE, ones(SIZE))).as(kernel.name()).isEqualTo(SIZE);
            assertThat(run(kernel, gpu, RUN, ones(LENGTH))).as(kernel.name()).isEqualTo(RUN);
        });
    }

    @WithAndWithoutSubgroups
    void aStrideThatCountsItemsTwiceFaults(Device device) {
        for (KernelMethod kernel : KernelMethod.allOf(Strides.class)) {
            assertThatExceptionOfType(KernelFaultException.class)
                    .as(kernel.name())
                    .isThrownBy(() -> run(kernel, device.gpu(), SIZE, ones(LENGTH)))
                    .withMessageMatching(
                            "(?s).*OvershootTest.java:\\d+.*@GridSize.*twice.*Workgroup.inGrid.*@WorkgroupCount.*");
        }
    }

    @OnEveryDevice
    void aStrideThatCountsEachItemOnceRaisesNothing(Device device) {
        assertQuiet(device, Strides.class, (kernel, gpu) -> {
            assertThat(run(kernel, gpu, RUN, ones(LENGTH))).as(kernel.name()).isEqualTo(LENGTH);
            assertThat(run(kernel, gpu, SIZE, ones(SIZE))).as(kernel.name()).isEqualTo(SIZE);
            assertThat(run(kernel, gpu, SIZE, ones(SIZE - 5))).as(kernel.name()).isEqualTo(SIZE - 5);
        });
    }

    @OnEveryDevice
    void halosAndGuardedKernelsRaiseNothing(Device device) {
        assertQuiet(
                device,
                Harmless.class,
                (kernel, gpu) -> assertThat(run(kernel, gpu, SIZE, ones(LENGTH)))
                        .as(kernel.name())
                        .isEqualTo(SIZE));
    }

    private static void assertQuiet(Device device, Class<?> kernels, BiConsumer<KernelMethod, Gpu> launches) {
        try (Gpu gpu = device.open()) {
            assertThat(Warnings.during(
                            () -> KernelMethod.allOf(kernels).forEach(kernel -> launches.accept(kernel, gpu))))
                    .isEmpty();
        }
    }

    @Kernel(workgroupSize = {8, 8})
    static void plane(@GlobalId int x, @GlobalId(Axis.Y) int y, int width, @Pad(0) float[] image, float[] out) {
        out[y * width + x] = Workgroup.sum(image[y * width + x]);
    }

    @Kernel(workgroupSize = GROUP)
    static void differences(@GlobalId int i, @Pad(0) int[] x, int[] out) {
        out[i] = Workgroup.max(x[i] - x[i - 1]);
    }

    @Kernel(workgroupSize = GROUP)
    static void scale(@GlobalId int i, @GridSize int size, @LocalId int lane, int[] x) {
        int factor = Workgroup.broadcast(lane, 3);
        for (int j = i; j < x.length; j += size) x[j] *= factor;
    }

    @Kernel(workgroupSize = GROUP)
    static void partials(
            @GlobalId int i,
            @GridSize int size,
            @LocalId int lane,
            @WorkgroupId int group,
            @Shared(GROUP) int[] parts,
            int[] x,
            int[] out) {
        int sum = 0;
        for (int j = i; j < x.length; j += size) sum += x[j];
        parts[lane] = sum;
        addUp(lane, parts);
        if (lane == 0) out[group] = parts[0];
    }

    @Kernel(workgroupSize = GROUP)
    static void subgroups(@GlobalId int i, @Pad(0) int[] x, int[] out) {
        out[i] = Subgroup.sum(x[i]);
    }

    /** Gives what was reported, whether the device logs it or throws it. */
    private static List<String> reports(Device device, Consumer<OvershootTestGpu> launch) {
        try (Gpu gpu = device.open()) {
            return Warnings.during(() -> {
                launch.accept(new OvershootTestGpu(gpu));
                gpu.finish();
            });
        } catch (KernelFaultException fault) {
            return List.of(fault.getMessage());
        }
    }

    @OnEveryDevice
    void aRowPastTheGridReadsTheNextOne(Device device) {
        float[] image = Inputs.floats("image", 6 * 8);
        assertThat(reports(device, kernels -> kernels.plane(Grid.of(6, 8), 6, image, new float[48])))
                .singleElement()
                .asString()
                .contains("image", "Workgroup.sum");
        assertThat(reports(device, kernels -> kernels.plane(Grid.of(8, 6), 8, image, new float[48])))
                .isEmpty();
    }

    @OnEveryDevice
    void aNeighbourOfThePaddedArraysLastElementRaisesNothing(Device device) {
        assertThat(reports(device, kernels -> kernels.differences(Grid.of(SIZE), ones(SIZE), new int[SIZE])))
                .isEmpty();
    }

    @OnEveryDevice
    void aStrideThatUpdatesItemsTwiceOrPublishesTheirSumFaults(Device device) {
        assertThat(reports(device, kernels -> kernels.scale(Grid.of(10), ones(LENGTH))))
                .singleElement()
                .asString()
                .contains("faulted", device.kind() == Device.Kind.CHECKED ? "race" : "twice");
        assertThat(reports(device, kernels -> kernels.partials(Grid.of(SIZE), ones(LENGTH), new int[2])))
                .singleElement()
                .asString()
                .contains("faulted", "twice");
    }

    @OnEveryDevice
    void onlyASubgroupWithAnInvocationInTheGridMatters(Device device) {
        assertThat(reports(device, kernels -> kernels.subgroups(Grid.of(1), ones(LENGTH), new int[1])))
                .singleElement()
                .asString()
                .contains("Subgroup.sum");
        assertThat(reports(device, kernels -> kernels.subgroups(Grid.of(GROUP + 32), ones(LENGTH), new int[RUN])))
                .isEmpty();
    }

    @OnEveryDevice
    void aGridThatOnlyTheDeviceKnowsIsWatchedToo(Device device) {
        try (Gpu gpu = device.open()) {
            GpuBuffer<int[]> out = gpu.allocate(int[].class, 1);
            new OvershootTest_StridesGpu(gpu)
                    .sum(Grid.indirect(gpu.upload(new int[] {SIZE}), 0, 1), gpu.upload(ones(LENGTH)), out);

            assertThatExceptionOfType(KernelFaultException.class)
                    .isThrownBy(out::read)
                    .withMessageContaining("twice");
        }
    }
}
