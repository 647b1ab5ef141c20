package dev.kernelsmith.conformance.records;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kernelsmith.conformance.harness.Device;
import dev.kernelsmith.conformance.harness.OnEveryDevice;
import dev.kernelsmith.conformance.records.Sparse.Nest;
import dev.kernelsmith.conformance.records.Sparse.Pair;
import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.GpuBuffer;
import dev.kernelsmith.runtime.GpuException;
import dev.kernelsmith.runtime.GpuGraph;
import dev.kernelsmith.runtime.GpuOptions;
import dev.kernelsmith.runtime.Grid;
import dev.kernelsmith.runtime.KernelFaultException;
import java.nio.IntBuffer;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

/** Buffers of records of arrays: their parts, their transfers, and their misuse. */
class RecordBuffersTest {
    record Named(int[] values, String name) {}

    record Linked(int[] values, Linked next) {}

    record Flat(int x) {}

    record Tagged(int[] values, Flat tag) {}

    record Doubling(int[] values, int scale) {
        Doubling {
            scale *= 2;
        }
    }

    record Positive(int[] values) {
        Positive {
            values = values.clone();
            if (values[0] <= 0) throw new IllegalArgumentException("not positive");
        }
    }

    private static Pair pair() {
        return new Pair(new int[] {1, 2, 3}, 10, new int[] {4, 5, 6});
    }

    private static Nest nest() {
        return new Nest(100, pair(), new short[][] {{0, 1}, {2, 3}, {4, 5}});
    }

    private static Gpu anyGpu() {
        return Device.of(Device.Kind.JVM).gpu();
    }

    @OnEveryDevice
    void aComponentSharesItsElementsWithTheWhole(Device device) {
        SparseGpu kernels = new SparseGpu(device.gpu());
        try (GpuBuffer<Nest> whole = device.gpu().upload(nest())) {
            GpuBuffer<Pair> inner = whole.component("pair", Pair.class);
            inner.component("from", int[].class).fill(7);
            kernels.advance(Grid.of(3), inner);
            assertThat(whole.component("pair.to", int[].class).read()).containsExactly(21, 22, 23);
            assertThat(whole.component("rows", short[][].class).shape()).containsExactly(3, 2);
            assertThat(whole.scalar("pair.step", int.class)).isEqualTo(10);
            assertThat(whole.overlaps(inner)).isTrue();
            assertThat(inner.overlaps(whole.component("rows", short[][].class))).isFalse();
            assertThat(whole)
                    .hasToString(
                            "GpuBuffer of Nest[bias=100, pair.from=int[3], pair.step=10, pair.to=int[3], rows=short[3][2]]");
        }
    }

    @OnEveryDevice
    void aWholeIsComposedOfBuffersRecordsAndValues(Device device) {
        Gpu gpu = device.gpu();
        try (GpuBuffer<Pair> pair = gpu.upload(pair());
                GpuBuffer<short[][]> rows = gpu.upload(nest().rows())) {
            GpuBuffer<Nest> whole = gpu.compose(Nest.class, 1000, pair, rows);
            new SparseGpu(gpu).nested(Grid.of(3), whole);
            assertThat(whole.readAsync().join().bias()).isEqualTo(1000L);
            whole.close();
            assertThat(pair.read().to()).containsExactly(1011, 1023, 1035);
        }
    }

    @OnEveryDevice
    void componentsMayBeSlices(Device device) {
        Gpu gpu = device.gpu();
        SparseGpu kernels = new SparseGpu(gpu);
        try (GpuBuffer<int[]> all = gpu.upload(IntStream.range(0, 8).toArray())) {
            kernels.advance(Grid.of(3), gpu.compose(Pair.class, all.slice(1, 3), 10, all.slice(5, 3)));
            assertThat(all.read()).containsExactly(0, 1, 2, 3, 4, 16, 18, 20);
            GpuBuffer<Pair> same = gpu.compose(Pair.class, all.slice(1, 2), 10, all.slice(1, 2));
            kernels.advance(Grid.of(2), same);
            Pair back = same.read();
            assertThat(back.from()).containsExactly(22, 24).isSameAs(back.to());
        }
    }

    @OnEveryDevice
    void theWholeIsWrittenCopiedAndRead(Device device) {
        Gpu gpu = device.gpu();
        Supplier<Nest> blank = () -> new Nest(100, new Pair(new int[3], 10, new int[3]), new short[3][2]);
        try (GpuBuffer<Nest> first = gpu.upload(blank.get());
                GpuBuffer<Nest> second = gpu.upload(blank.get())) {
            first.write(nest());
            first.copyTo(second);
            Nest target = blank.get();
            second.read(target);
            assertThat(target).usingRecursiveComparison().isEqualTo(nest());
            assertThat(second.readAsync().join()).usingRecursiveComparison().isEqualTo(nest());
        }
        Pair empty = new Pair(new int[0], 1, new int[0]);
        try (GpuBuffer<Pair> buffer = gpu.upload(empty)) {
            buffer.write(empty);
            assertThat(buffer.read()).usingRecursiveComparison().isEqualTo(empty);
        }
    }

    @OnEveryDevice
    void aGraphRepeatsLaunchesAndCopiesOfRecords(Device device) {
        Gpu gpu = device.gpu();
        SparseGpu kernels = new SparseGpu(gpu);
        GpuBuffer<Pair> pair = gpu.upload(pair());
        try (GpuBuffer<Pair> copy = gpu.upload(pair());
                GpuGraph step = gpu.capture(() -> {
                    kernels.advance(Grid.of(3), pair);
                    try (GpuBuffer<int[]> zeros = gpu.allocate(int[].class, 3);
                            GpuBuffer<Pair> other =
                                    gpu.compose(Pair.class, zeros, 100, pair.component("to", int[].class))) {
                        kernels.advance(Grid.of(3), other);
                    }
                    pair.copyTo(copy);
                })) {
            // Enough for a device to join the commands.
            for (int round = 0; round < 100; round++) step.launch();
            assertThat(copy.read().to()).containsExactly(11_104, 11_205, 11_306);
            assertThatIllegalStateException()
                    .isThrownBy(() -> gpu.capture(() -> copy.write(pair())))
                    .withMessageContaining("Inside Gpu.capture");
            pair.close();
            assertThatIllegalStateException().isThrownBy(step::launch).withMessageContaining("closed");
        }
    }

    @OnEveryDevice
    void aFaultSpoilsOnlyTheComponentsThatMayBeWritten(Device device) {
        try (GpuBuffer<Pair> buffer = device.gpu().upload(pair())) {
            new SparseGpu(device.gpu()).advance(Grid.of(4), buffer);
            Pair target = new Pair(new int[3], 10, new int[3]);
            assertThatExceptionOfType(KernelFaultException.class)
                    .isThrownBy(() -> buffer.read(target))
                    .withMessageContaining("p.to");
            assertThat(target.from()).containsOnly(0);
            assertThatThrownBy(() -> buffer.readAsync().join()).hasCauseInstanceOf(KernelFaultException.class);
            assertThat(buffer.component("from", int[].class).read()).containsExactly(1, 2, 3);
            buffer.write(pair());
            assertThat(buffer.read().to()).containsExactly(4, 5, 6);
        }
    }

    @OnEveryDevice
    void closingGoesFromOwnersToWhatSharesTheirElements(Device device) {
        Gpu gpu = device.gpu();
        SparseGpu kernels = new SparseGpu(gpu);
        GpuBuffer<Pair> whole = gpu.upload(pair());
        whole.component("to", int[].class).close();
        GpuBuffer<int[]> to = whole.component("to", int[].class);
        try (GpuBuffer<int[]> own = gpu.upload(new int[3])) {
            GpuBuffer<Pair> composed = gpu.compose(Pair.class, own, 1, to);
            kernels.advance(Grid.of(3), composed);
            assertThat(to.read()).containsExactly(5, 6, 7);
            whole.close();
            assertThatIllegalStateException().isThrownBy(to::read).withMessageContaining("closed");
            assertThatIllegalStateException()
                    .isThrownBy(() -> kernels.advance(Grid.of(3), composed))
                    .withMessage("Argument p.to of kernel Sparse.advance is closed: GpuBuffer of int[3]");
            List<ThrowingCallable> uses = List.of(
                    composed::read,
                    () -> composed.write(new Pair(new int[] {1, 1, 1}, 1, new int[3])),
                    () -> composed.component("from", int[].class),
                    () -> gpu.compose(Pair.class, own, 1, to));
            for (ThrowingCallable use : uses)
                assertThatIllegalStateException()
                        .isThrownBy(use)
                        .withMessageStartingWith("Component to of Pair is closed");
            assertThat(own.read()).containsOnly(0);
        }
    }

    @Test
    void buffersOfAnotherGpuAreRefused() {
        try (Gpu other = Device.of(Device.Kind.JVM).open();
                GpuBuffer<Pair> own = anyGpu().upload(pair())) {
            GpuBuffer<Pair> foreign = other.upload(pair());
            List<ThrowingCallable> uses = List.of(
                    () -> new SparseGpu(anyGpu()).advance(Grid.of(3), foreign),
                    () -> anyGpu().compose(
                                    Pair.class,
                                    foreign.component("to", int[].class),
                                    1,
                                    own.component("to", int[].class)),
                    () -> own.copyTo(foreign));
            for (ThrowingCallable use : uses)
                assertThatIllegalArgumentException().isThrownBy(use).withMessageContainingAll("from", "another Gpu");
        }
    }

    @Test
    void whatADeviceCannotHoldIsNamed() {
        assertRefused(Map.of(
                "component Named.name, of type java.lang.String", () -> anyGpu().upload(new Named(new int[1], "")),
                "component Linked.next", () -> anyGpu().upload(new Linked(new int[1], null)),
                "Flat is not a record that holds an array", () -> anyGpu().upload(new Flat(1)),
                "Component rows of Nest is ragged",
                        () -> anyGpu().upload(new Nest(0, pair(), new short[][] {{1}, {}}))));
        assertThatNullPointerException()
                .isThrownBy(() -> anyGpu().upload(new Nest(0, new Pair(null, 0, new int[1]), new short[1][1])))
                .withMessage("Component pair.from of Nest is null");
        assertThatNullPointerException()
                .isThrownBy(() -> anyGpu().upload(new Tagged(new int[1], null)))
                .withMessage("Component tag of Tagged is null");
    }

    @Test
    void partsThatDoNotFitAreNamed() {
        Gpu gpu = anyGpu();
        try (GpuBuffer<Pair> whole = gpu.upload(pair());
                GpuBuffer<float[]> floats = gpu.allocate(float[].class, 3)) {
            GpuBuffer<int[]> ints = whole.component("to", int[].class);
            assertRefused(Map.of(
                    "[from, step, to], but 2 were given", () -> gpu.compose(Pair.class, ints, 1),
                    "to of Pair must be a GpuBuffer of int[], not a GpuBuffer of float[3]",
                            () -> gpu.compose(Pair.class, ints, 1, floats),
                    "from of Pair must be a GpuBuffer of int[], not a int[]",
                            () -> gpu.compose(Pair.class, new int[3], 1, ints),
                    "step of Pair must be a int, not a java.lang.Long", () -> gpu.compose(Pair.class, ints, 1L, ints),
                    "no component too. It has from, step, to.", () -> whole.component("too", int[].class),
                    "has the type int[], not float[]", () -> whole.component("to", float[].class),
                    "use scalar", () -> whole.component("step", int.class),
                    "use component", () -> whole.scalar("to", int[].class)));
            assertThatNullPointerException()
                    .isThrownBy(() -> gpu.compose(Pair.class, ints, 1, null))
                    .withMessage("Component to of Pair is null");
            List<ThrowingCallable> ofArrays = List.of(
                    whole::length,
                    whole::shape,
                    () -> whole.slice(0, 1),
                    () -> whole.fill(1),
                    () -> whole.read(0, 1),
                    () -> whole.write(0, IntBuffer.allocate(1)),
                    () -> whole.copyTo(0, whole, 0, 1),
                    () -> ints.component("to", int[].class));
            for (ThrowingCallable use : ofArrays)
                assertThatExceptionOfType(UnsupportedOperationException.class)
                        .isThrownBy(use)
                        .withMessageContaining("component");
        }
    }

    @Test
    void aTransferThatCannotBeExactChangesNothing() {
        Gpu gpu = anyGpu();
        int[] both = {7, 8, 9};
        try (GpuBuffer<Pair> apart = gpu.upload(pair());
                GpuBuffer<Pair> aliased = gpu.upload(new Pair(both, 10, both))) {
            GpuBuffer<Pair> swapped = gpu.compose(
                    Pair.class, apart.component("to", int[].class), 10, apart.component("from", int[].class));
            assertRefused(Map.of(
                    "step of Pair is 10 in this buffer and 11", () -> apart.write(new Pair(both, 11, both)),
                    "to of Pair is a int[3] in this buffer, and a int[2]",
                            () -> apart.write(new Pair(both, 10, new int[2])),
                    "from of Pair overlaps the target's to", () -> apart.copyTo(swapped),
                    "from and to of Pair share elements", () -> aliased.write(pair()),
                    "share elements in the target", () -> apart.copyTo(aliased),
                    "one would overwrite the other", () -> apart.read(new Pair(both, 10, both))));
            assertThat(apart.read()).usingRecursiveComparison().isEqualTo(pair());
            assertThat(aliased.read().to()).containsExactly(7, 8, 9).isEqualTo(both);
            aliased.copyTo(apart);
            assertThat(apart.read().to()).isEqualTo(both);
        }
    }

    @Test
    void aConstructorMustKeepWhatIsReadBack() {
        try (GpuBuffer<Doubling> doubling = anyGpu().upload(new Doubling(new int[1], 1));
                GpuBuffer<Positive> positive = anyGpu().upload(new Positive(new int[] {3}))) {
            assertThatExceptionOfType(GpuException.class)
                    .isThrownBy(doubling::read)
                    .withMessageContaining("changed the component scale");
            assertThat(positive.read().values()).containsExactly(3);
            positive.component("values", int[].class).fill(0);
            assertThatThrownBy(() -> positive.readAsync().join())
                    .hasCauseInstanceOf(GpuException.class)
                    .hasRootCauseMessage("not positive");
        }
    }

    @Test
    void theNoOpDeviceRecordsTheWhole() {
        try (Gpu gpu = Gpu.open(GpuOptions.defaults().withDevice(GpuOptions.Device.NO_OP))) {
            Pair pair = pair();
            GpuBuffer<Pair> buffer = gpu.upload(pair);
            new SparseGpu(gpu).advance(Grid.of(3), pair);
            new SparseGpu(gpu).advance(Grid.of(3), buffer);
            assertThat(gpu.takeRecordedLaunches())
                    .extracting(launch -> launch.arguments())
                    .containsExactly(Map.of("p", pair), Map.of("p", buffer));
        }
    }

    private static void assertRefused(Map<String, ThrowingCallable> usesByMessage) {
        usesByMessage.forEach((message, use) ->
                assertThatIllegalArgumentException().isThrownBy(use).withMessageContaining(message));
    }
}
