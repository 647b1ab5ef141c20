package dev.kernelsmith.conformance.records;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;

import dev.kernelsmith.annotation.Axis;
import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.annotation.LocalId;
import dev.kernelsmith.annotation.Shared;
import dev.kernelsmith.conformance.harness.Classes;
import dev.kernelsmith.conformance.harness.Device;
import dev.kernelsmith.conformance.harness.Extent;
import dev.kernelsmith.conformance.harness.Javac;
import dev.kernelsmith.conformance.harness.KernelMethod;
import dev.kernelsmith.conformance.harness.OnEveryDevice;
import dev.kernelsmith.conformance.records.Sparse.Csr;
import dev.kernelsmith.conformance.records.Sparse.Nest;
import dev.kernelsmith.conformance.records.Sparse.Pair;
import dev.kernelsmith.intrinsic.Atomics;
import dev.kernelsmith.intrinsic.Workgroup;
import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.GpuBuffer;
import dev.kernelsmith.runtime.GpuException;
import dev.kernelsmith.runtime.Grid;
import dev.kernelsmith.runtime.KernelFaultException;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntUnaryOperator;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What a kernel can do with a record of arrays that it is given. */
class RecordParametersTest {
    private static final int ITEMS = 301;

    enum Mode {
        KEEP,
        NEGATE
    }

    record Point(int x, float y) {}

    record Nothing() {}

    record Everything(
            boolean on,
            byte[] bytes,
            Mode mode,
            Point origin,
            Nothing nothing,
            Point[] points,
            Mode[] modes,
            long[][] cells,
            char letter,
            boolean[] flags,
            float[] unused) {}

    interface Table {
        int at(int index);

        default int twice(int index) {
            return 2 * at(index);
        }
    }

    /** Its accessor does not give the field. */
    record Shifted(int[] values, int shift) implements Table {
        @Override
        public int shift() {
            return shift + 1;
        }

        @Override
        public int at(int index) {
            return values[index] + shift * 100 + shift();
        }
    }

    record Image(int width, int[] pixels) {}

    record Histogram(int[] keys, int[] counts, int[] mirrored) {}

    @Kernel
    static void everything(@GlobalId int i, Everything e) {
        Point p = e.points()[i];
        int sign = e.on() && e.mode() == e.modes()[i] ? -1 : 1;
        e.points()[i] =
                new Point(sign * p.x() + e.origin().x(), p.y() + e.origin().y());
        e.cells()[i][2] += e.bytes()[i] + e.letter() + e.unused().length;
        e.bytes()[i]++;
        e.modes()[i] = e.mode();
        e.flags()[i] = sign < 0;
    }

    @Kernel
    static void helpers(@GlobalId int i, Shifted s, Pair p) {
        IntUnaryOperator captured = k -> s.values()[k] + p.step();
        Pair reversed = reverse(p);
        int[] chosen = i % 3 == 0 ? p.from() : reversed.from();
        chosen[i] += lookUp(s, i) + captured.applyAsInt(i);
        Table known = s;
        if (known instanceof Shifted table) reversed.to()[i] ^= table.at(i);
    }

    private static Pair reverse(Pair p) {
        return new Pair(p.to(), -p.step(), p.from());
    }

    private static int lookUp(Table table, int index) {
        return table.twice(index);
    }

    @Kernel
    static void paint(@GlobalId int x, @GlobalId(Axis.Y) int y, Image image) {
        image.pixels()[y * image.width() + x] = 100 * y + x;
    }

    @Kernel(workgroupSize = 8)
    static void cooperate(@GlobalId int i, Histogram h, @LocalId int lane, @Shared(8) int[] tile) {
        tile[lane] = i;
        Workgroup.barrier();
        h.mirrored()[i] = tile[7 - lane];
        if (Workgroup.inGrid()) Atomics.add(h.counts(), h.keys()[i], 1);
    }

    private static int[] iota(int length) {
        return IntStream.range(0, length).toArray();
    }

    /** Runs the kernel as Java, with the record and with its buffer, each time on a new record. */
    private static <R extends Record> void assertMatchesJava(
            Device device, Supplier<R> input, Consumer<R> java, Consumer<R> direct, Consumer<GpuBuffer<R>> queued) {
        R expected = input.get();
        java.accept(expected);
        R actual = input.get();
        direct.accept(actual);
        assertThat(actual).usingRecursiveComparison().isEqualTo(expected);
        try (GpuBuffer<R> buffer = device.gpu().upload(input.get())) {
            queued.accept(buffer);
            assertThat(buffer.read()).usingRecursiveComparison().isEqualTo(expected);
        }
    }

    @OnEveryDevice
    void multipliesASparseMatrix(Device device) {
        Csr a = Csr.random(ITEMS);
        double[] x = IntStream.range(0, ITEMS).asDoubleStream().toArray();
        double[] expected = new double[ITEMS];
        Arrays.setAll(expected, row -> a.rowTimes(row, x));
        Gpu gpu = device.gpu();
        double[] y = new double[ITEMS];
        new SparseGpu(gpu).multiply(Grid.of(ITEMS), a, x, y);
        assertThat(y).isEqualTo(expected);
        try (GpuBuffer<Csr> da = gpu.upload(a);
                GpuBuffer<double[]> dx = gpu.upload(x);
                GpuBuffer<double[]> dy = gpu.allocate(double[].class, ITEMS)) {
            new SparseGpu(gpu).multiply(Grid.of(ITEMS), da, dx, dy);
            assertThat(dy.read()).isEqualTo(expected);
        }
    }

    @OnEveryDevice
    void componentsMayBeOfEveryKind(Device device) {
        RecordParametersTestGpu kernels = new RecordParametersTestGpu(device.gpu());
        assertMatchesJava(
                device,
                () -> new Everything(
                        true,
                        new byte[] {1, -2, 127},
                        Mode.NEGATE,
                        new Point(5, 0.5f),
                        new Nothing(),
                        new Point[] {new Point(1, 2), new Point(3, 4), new Point(5, 6)},
                        new Mode[] {Mode.KEEP, Mode.NEGATE, Mode.KEEP},
                        new long[][] {{1, 2, 3}, {4, 5, 6}, {7, 8, 1L << 40}},
                        '\uffff',
                        new boolean[3],
                        new float[7]),
                e -> IntStream.range(0, 3).forEach(i -> everything(i, e)),
                e -> kernels.everything(Grid.of(3), e),
                e -> kernels.everything(Grid.of(3), e));
    }

    @OnEveryDevice
    void recordsGoToHelpersLambdasAndInterfaces(Device device) {
        RecordParametersTestGpu kernels = new RecordParametersTestGpu(device.gpu());
        Shifted s = new Shifted(iota(ITEMS), 3);
        try (GpuBuffer<Shifted> ds = device.gpu().upload(s)) {
            assertMatchesJava(
                    device,
                    () -> new Pair(iota(ITEMS), 7, new int[ITEMS]),
                    p -> IntStream.range(0, ITEMS).forEach(i -> helpers(i, s, p)),
                    p -> kernels.helpers(Grid.of(ITEMS), s, p),
                    p -> kernels.helpers(Grid.of(ITEMS), ds, p));
        }
    }

    @OnEveryDevice
    void recordsNest(Device device) {
        SparseGpu kernels = new SparseGpu(device.gpu());
        assertMatchesJava(
                device,
                () -> new Nest(1000, new Pair(iota(2), 3, new int[2]), new short[][] {{1, 2}, {3, -4}}),
                n -> IntStream.range(0, 2).forEach(i -> Sparse.nested(i, n)),
                n -> kernels.nested(Grid.of(2), n),
                n -> kernels.nested(Grid.of(2), n));
    }

    @OnEveryDevice
    void oneArrayInTwoComponentsIsOneArray(Device device) {
        SparseGpu kernels = new SparseGpu(device.gpu());
        assertMatchesJava(
                device,
                () -> {
                    int[] both = iota(ITEMS);
                    return new Pair(both, 5, both);
                },
                p -> IntStream.range(0, ITEMS).forEach(i -> Sparse.advance(i, p)),
                p -> kernels.advance(Grid.of(ITEMS), p),
                p -> kernels.advance(Grid.of(ITEMS), p));
    }

    /** A grid that is as wide as the rows needs no upload, and a narrower one must keep the other pixels. */
    @OnEveryDevice
    void aComponentMayGiveTheWidthOfAnother(Device device) {
        RecordParametersTestGpu kernels = new RecordParametersTestGpu(device.gpu());
        for (int columns : new int[] {5, 4}) {
            assertMatchesJava(
                    device,
                    () -> new Image(5, iota(15)),
                    image -> IntStream.range(0, 3 * columns).forEach(n -> paint(n % columns, n / columns, image)),
                    image -> kernels.paint(Grid.of(columns, 3), image),
                    image -> kernels.paint(Grid.of(columns, 3), image));
        }
    }

    @OnEveryDevice
    void theOvershootGuardCoversComponents(Device device) {
        Histogram h = new Histogram(IntStream.range(0, 13).map(i -> i % 3).toArray(), new int[3], new int[13]);
        new RecordParametersTestGpu(device.gpu()).cooperate(Grid.of(13), h);
        assertThat(h.counts()).containsExactly(5, 4, 4);
        assertThat(h.mirrored()).containsExactly(7, 6, 5, 4, 3, 2, 1, 0, 15, 14, 13, 12, 11);
    }

    @OnEveryDevice
    void componentsAreStreamedThroughASmallDevice(Device device) {
        Pair p = new Pair(iota(5000), 2, iota(5000));
        new SparseGpu(device.in(Device.Mode.WITH_SMALL_BUFFERS).gpu()).advance(Grid.of(5000), p);
        assertThat(p.to())
                .isEqualTo(IntStream.range(0, 5000).map(i -> 2 * i + 2).toArray());
    }

    @OnEveryDevice
    void aFaultNamesTheComponent(Device device) {
        SparseGpu kernels = new SparseGpu(device.gpu());
        Csr a = new Csr(new int[] {0, 3}, new int[3], new double[2]);
        assertThatExceptionOfType(KernelFaultException.class)
                .isThrownBy(() -> kernels.multiply(Grid.of(1), a, new double[1], new double[1]))
                .withMessageContaining("index 2 is out of bounds for a.value of length 2");
        Nest n = new Nest(9, new Pair(iota(1), 3, new int[2]), new short[2][2]);
        assertThatExceptionOfType(KernelFaultException.class)
                .isThrownBy(() -> kernels.nested(Grid.of(2), n))
                .withMessageContaining("index 1 is out of bounds for n.pair.from of length 1");
        assertThat(n.pair().to()).containsOnly(0);
    }

    @Test
    void theCheckedDeviceNamesTheComponentOfARace() {
        RecordParametersTestGpu kernels =
                new RecordParametersTestGpu(Device.of(Device.Kind.CHECKED).gpu());
        assertThatExceptionOfType(KernelFaultException.class)
                .isThrownBy(() -> kernels.paint(Grid.of(3, 2), new Image(2, new int[5])))
                .withMessageContaining("image.pixels[2]");
    }

    @OnEveryDevice
    void aNullIsNamed(Device device) {
        SparseGpu kernels = new SparseGpu(device.gpu());
        assertThatNullPointerException()
                .isThrownBy(() -> kernels.nested(Grid.of(1), (Nest) null))
                .withMessage("Argument n of kernel Sparse.nested is null");
        assertThatNullPointerException()
                .isThrownBy(() -> kernels.nested(Grid.of(1), new Nest(0, null, new short[1][2])))
                .withMessage("Argument n.pair of kernel Sparse.nested is null");
        assertThatNullPointerException()
                .isThrownBy(() -> kernels.nested(Grid.of(1), new Nest(0, new Pair(iota(1), 0, null), new short[1][2])))
                .withMessage("Argument n.pair.to of kernel Sparse.nested is null");
    }

    @Test
    void aRecordAndItsMethodsMayComeFromAClassFile() {
        try (Classes classes = Classes.temporary()) {
            String source = """
                    import dev.kernelsmith.annotation.*;
                    import dev.kernelsmith.conformance.records.Sparse.Csr;
                    public class Outside {
                        @Kernel static void run(@GlobalId int row, Csr a, double[] x, double[] y) {
                            y[row] = a.rowTimes(row, x) + a.rowStart()[row];
                        }
                    }""";
            assertThat(Javac.compile(classes.path(), List.of(), List.of(Javac.source("Outside", source))))
                    .isEmpty();
            KernelMethod kernel = classes.kernel("Outside", "run");
            double[] x = IntStream.range(0, 40).asDoubleStream().toArray();
            Object[] expected = {Csr.random(40), x, new double[40]};

            assertThat(kernel.runAsJava(Extent.of(40), expected)).isEmpty();
            for (Device device : Device.selected()) {
                Object[] actual = {Csr.random(40), x, new double[40]};
                kernel.launchWithArrays(device.gpu(), Extent.of(40), actual);
                assertThat(actual[2]).as("on %s", device).isEqualTo(expected[2]);
            }
        }
    }

    @Test
    void aRecordThatHasChangedSinceTheBuildIsRefused() throws ReflectiveOperationException {
        try (Classes classes = Classes.temporary()) {
            String kernels = "public class Old { @dev.kernelsmith.annotation.Kernel"
                    + " static void run(Two two) { two.a()[0] = two.b()[0]; } }";
            assertThat(Javac.compile(
                            classes.path(),
                            List.of(),
                            List.of(
                                    Javac.source("Old", kernels),
                                    Javac.source("Two", "public record Two(int[] a, int[] b) {}"))))
                    .isEmpty();
            assertThat(Javac.compile(
                            classes.path(),
                            List.of("-proc:none"),
                            List.of(Javac.source("Two", "public record Two(int[] b, int[] a) {}"))))
                    .isEmpty();
            KernelMethod kernel = classes.kernel("Old", "run");
            Object[] arguments = {
                kernel.arguments().get(0).getType().getConstructors()[0].newInstance(new int[1], new int[1])
            };
            assertThatExceptionOfType(GpuException.class)
                    .isThrownBy(() ->
                            kernel.launchWithArrays(Device.of(Device.Kind.JVM).gpu(), Extent.of(1), arguments))
                    .withMessageContainingAll("out of date", "had (int[] a,int[] b)");
        }
    }
}
