package dev.kernelsmith.runtime.jvm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.annotation.LocalId;
import dev.kernelsmith.annotation.Pad;
import dev.kernelsmith.annotation.Shared;
import dev.kernelsmith.intrinsic.Float3;
import dev.kernelsmith.intrinsic.Float4;
import dev.kernelsmith.intrinsic.Int4;
import dev.kernelsmith.intrinsic.Workgroup;
import dev.kernelsmith.runtime.CompiledKernel;
import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.GpuOptions;
import dev.kernelsmith.runtime.GpuOptions.Device;
import dev.kernelsmith.runtime.Grid;
import dev.kernelsmith.runtime.PerformanceReport;
import dev.kernelsmith.runtime.jvm.Described.In;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.function.LongToDoubleFunction;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Records, enums and lambdas inside kernels. Each kernel that can be called as plain Java is compared with that. */
class ObjectsTest {
    private static final int N = 10;

    record Point(int x, long y) {
        static final Point ORIGIN = new Point(0, 7);

        Point {
            // Running this a second time on the same value would show.
            x += 1;
        }

        Point(int[] from, int index) {
            this(from[index], index > 2 ? index : -index);
        }

        Point plus(Point other) {
            return new Point(x + other.x, y + other.y());
        }

        int scaled(int factor) {
            return secret() * factor;
        }

        private int secret() {
            return x + (int) y;
        }
    }

    record Segment(Point from, Point to, Colour colour) {}

    enum Colour {
        RED(2),
        GREEN(3) {
            @Override
            int shade(int value) {
                return -super.shade(value);
            }
        },
        BLUE(5);

        private final int weight;

        Colour(int weight) {
            this.weight = weight;
        }

        int shade(int value) {
            return weight * value;
        }
    }

    sealed interface Shape {
        int area();

        default int doubled() {
            return 2 * area();
        }
    }

    record Square(int side) implements Shape {
        @Override
        public int area() {
            return side * side;
        }
    }

    record Strip(int length) implements Shape {
        @Override
        public int area() {
            return length;
        }
    }

    interface Step<T> {
        T next(T value, int index);
    }

    private static final Segment[] SEGMENTS = {
        new Segment(Point.ORIGIN, new Point(4, 5), Colour.GREEN),
        new Segment(new Point(-2, 9), Point.ORIGIN, Colour.BLUE)
    };
    private static final Shape[] SHAPES = {new Strip(4), new Square(5)};
    private static final int[][] JAGGED = {{1}, {2, 3}};
    private static final IntUnaryOperator SQUARE = value -> value * value;

    @Kernel
    static void records(@GlobalId int i, int[] out) {
        Point point = new Point(out, i).plus(Point.ORIGIN);
        Point[] pair = {point, SEGMENTS[i % 2].to()};
        Segment segment = new Segment(pair[i % 2], pair[0], Colour.RED);
        boolean equal = segment.equals(new Segment(point, point, Colour.RED));
        out[i] = segment.from().scaled(3) + (equal ? 1000 : 0) + JAGGED[i % 2][i % 2];
    }

    @Kernel
    static void enums(@GlobalId int i, int[] out) {
        Colour colour = Colour.values()[i % 3];
        int value = switch (colour) {
            case RED -> 100;
            case BLUE -> 200;
            default -> 300;
        };
        out[i] = value
                + colour.shade(i)
                + colour.ordinal()
                + colour.compareTo(Colour.GREEN)
                + (colour == SEGMENTS[0].colour() ? 5000 : 0);
    }

    @Kernel
    static void interfaces(@GlobalId int i, int[] out) {
        Shape shape = i % 2 == 0 ? new Square(i) : new Strip(i);
        out[i] = shape.doubled() + SHAPES[i % 2].area() + (shape instanceof Square square ? square.side() : 0);
    }

    static <T> T fold(T start, int count, Step<T> step) {
        T value = start;
        for (int index = 0; index < count; index++) value = step.next(value, index);
        return value;
    }

    static int apply(IntUnaryOperator operator, int value) {
        return operator.applyAsInt(value);
    }

    @Kernel
    static void lambdas(@GlobalId int i, int[] out) {
        long wide = i * 3L;
        Point point = fold(Point.ORIGIN, i, (sum, index) -> sum.plus(new Point(out[i], wide + index)));
        IntFunction<Square> make = Square::new;
        ToIntFunction<Shape> area = Shape::area;
        LongToDoubleFunction widening = Math::sqrt;
        IntConsumer store = value -> out[i] = value;
        store.accept(apply(point::scaled, 2)
                + apply(outer -> apply(inner -> apply(SQUARE, inner + outer), 1), i)
                + apply(i % 2 == 0 ? Math::negateExact : Integer::bitCount, i)
                + area.applyAsInt(make.apply(i))
                + fold(1, 4, Integer::sum)
                + (int) widening.applyAsDouble(wide));
    }

    @Kernel
    static void vectors(@GlobalId int i, int[] out) {
        int[] mine = {0, i, 2, 3, 4};
        Int4.load(mine, 1).times(3).store(mine, 0);
        out[i] = mine[0]
                + mine[3]
                + (int) new Float3(i, 1, 2).cross(new Float3(3, 4, 5)).length();
    }

    @ParameterizedTest
    @ValueSource(strings = {"records", "enums", "interfaces", "lambdas", "vectors"})
    void givesJavasAnswer(String kernel) throws ReflectiveOperationException {
        int[] expected = IntStream.range(0, N).map(i -> 7 * i - 20).toArray();
        int[] start = expected.clone();
        for (int i = 0; i < N; i++) {
            ObjectsTest.class.getDeclaredMethod(kernel, int.class, int[].class).invoke(null, i, expected);
        }
        for (Device device : List.of(Device.JVM, Device.CHECKED)) {
            int[] out = start.clone();
            launch(device, kernel, Grid.of(N), (Object) out);
            assertThat(out).isEqualTo(expected);
        }
    }

    record Total(int sum, int least) {
        static Total of(int value) {
            return new Total(Workgroup.sum(value), Workgroup.min(value));
        }

        int plusGreatest(int value) {
            return sum + Workgroup.max(value) + least;
        }
    }

    @Kernel(workgroupSize = 4)
    static void stopsEverywhere(@GlobalId int i, @LocalId int lane, @Shared(4) Segment[] tile, int[] out) {
        assert tile[lane].from().x() == 0 && tile[lane].colour() == Colour.RED;
        Point point = fold(new Point(i, 0), 2, (own, pass) -> {
            Workgroup.barrier();
            tile[lane] = new Segment(own, own, Colour.BLUE);
            Workgroup.barrier();
            return tile[(lane + 1) % 4].to();
        });
        out[i] = 1000 * point.x() + Total.of(i + 1).plusGreatest(i) + 100 * apply(Workgroup::exclusiveSum, 1);
    }

    @OnBothDevices
    void barriersWorkInLambdasMethodsAndConstructorArguments(Device device) {
        int[] out = new int[3];
        launch(device, "stopsEverywhere", Grid.of(3), (Object) out);
        assertThat(out).containsExactly(3014, 4114, 1214);
    }

    record Slot(int[] array, int index) {
        void set(int value) {
            array[index] = value;
        }
    }

    @Kernel(workgroupSize = 4)
    static void ownItems(@GlobalId int i, @In @Pad(9) int[] x, int[] a, int[] b, int[] c) {
        new Slot(a, i).set(1);
        IntConsumer store = offset -> b[i + offset] = 1;
        store.accept(0);
        Int4.load(x, 4 * i).times(6 / (3 - i)).store(c, 4 * i);
    }

    @OnBothDevices
    void theGuardAndPaddingFollowValuesThroughObjects(Device device) {
        int[] a = new int[4];
        int[] b = new int[4];
        int[] c = new int[12];
        launch(device, "ownItems", Grid.of(3), new int[] {1, 1, 1, 1, 2, 2}, a, b, c);
        assertThat(a).containsExactly(1, 1, 1, 0).isEqualTo(b);
        assertThat(c).containsExactly(2, 2, 2, 2, 6, 6, 27, 27, 54, 54, 54, 54);
    }

    @Kernel
    static void copiesVectors(@GlobalId int i, @In float[] x, float[] y) {
        Float4.load(x, 4 * i).store(y, 4 * i); // moves four
    }

    @OnBothDevices
    void aVectorFaultsAtTheUsersLine(Device device) {
        assertThatThrownBy(() -> launch(device, "copiesVectors", Grid.of(2), new float[6], new float[8]))
                .hasMessageContaining(
                        Described.placeOf(getClass(), "moves four") + ": index 6 is out of bounds for x of length 6");
    }

    @Test
    void adjacentVectorsAreCoalesced() {
        PerformanceReport report = PerformanceReport.of(gpu -> Described.kernel(getClass(), "copiesVectors")
                .launchWithArrays(gpu, Grid.of(32), new Object[] {new float[128], new float[128]}));
        assertThat(report.lines())
                .extracting(PerformanceReport.Line::bufferTraffic)
                .containsOnly(1.0);
    }

    @Kernel(workgroupSize = 4)
    static void storesRecords(@LocalId int lane, int spread, @Shared(1) Square[] tile) {
        tile[0] = new Square(1 + lane * spread);
    }

    @Test
    void recordsRaceOnlyIfTheirValuesDiffer() {
        launch(Device.CHECKED, "storesRecords", Grid.of(4), 0);
        assertThatThrownBy(() -> launch(Device.CHECKED, "storesRecords", Grid.of(4), 1))
                .hasMessageContaining("data race on tile[0]");
    }

    private static final int[] CHANGING = {1};

    @Kernel
    static void readsTable(@GlobalId int i, int[] out) {
        out[i] = CHANGING[0];
    }

    @Test
    void aTableIsTakenAtTheFirstLaunch() {
        CompiledKernel kernel = Described.kernel(getClass(), "readsTable");
        int[] out = new int[1];
        try (Gpu gpu = Gpu.open(GpuOptions.defaults().withDevice(Device.JVM))) {
            CHANGING[0] = 2;
            kernel.launchWithArrays(gpu, Grid.of(1), new Object[] {out});
            CHANGING[0] = 3;
            kernel.launchWithArrays(gpu, Grid.of(1), new Object[] {out});
        }
        assertThat(out).containsExactly(2);
    }

    @Kernel
    static void takesValues(@GlobalId int i, Segment segment, Colour colour, int[] out) {
        out[i] = segment.to().x() + colour.shade(100);
    }

    static final class Counter {
        int count;
    }

    @Kernel
    static void makesObject(@GlobalId int i, int[] out) {
        out[i] = new Counter().count++;
    }

    @Kernel
    static void composes(@GlobalId int i, int[] out) {
        out[i] = SQUARE.andThen(SQUARE).applyAsInt(i);
    }

    @Test
    void otherObjectsAreRefused() {
        assertThatThrownBy(() -> launch(Device.JVM, "makesObject", Grid.of(1), (Object) new int[1]))
                .hasMessageContaining("Counter, which is no record");
        assertThatThrownBy(() -> launch(Device.JVM, "composes", Grid.of(1), (Object) new int[1]))
                .hasMessageContaining("passing a lambda to andThen");
    }

    @OnBothDevices
    void recordsAndEnumsAreArguments(Device device) {
        int[] out = new int[1];
        launch(device, "takesValues", Grid.of(1), SEGMENTS[0], Colour.RED, out);
        assertThat(out).containsExactly(205);
    }

    private static void launch(Device device, String kernel, Grid grid, Object... arguments) {
        Described.launch(device, ObjectsTest.class, kernel, grid, arguments);
    }
}
