package dev.kernelsmith.runtime;

import static dev.kernelsmith.runtime.Handwritten.queue;
import static dev.kernelsmith.runtime.Handwritten.withArrays;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** Records, enums, tables and arrays of several dimensions. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ObjectArrayTest {
    enum Colour {
        RED(10),
        GREEN(20) {},
        BLUE(30);

        private final int weight;

        Colour(int weight) {
            this.weight = weight;
        }
    }

    private record Pair(int a, float b) {
        @Override
        public int a() {
            return -1;
        }
    }

    private record Mixed(boolean z, byte b, short s, char c, Pair pair, Colour colour, long j, double d) {}

    private record Single(int value) {}

    private record Even(int value, int other) {
        Even {
            if (value < 0) {
                throw new IllegalArgumentException("negative");
            }
            value &= ~1;
        }
    }

    private record Named(String name) {}

    private static final Pair ORIGIN = new Pair(5, 0);
    private static final int[][] TABLE = {{1, 2, 3}, {4, 5, 6}};

    private final Gpu gpu = TestDevices.open();

    @AfterAll
    void close() {
        gpu.close();
    }

    @Test
    void recordsKeepEveryKindOfComponentAndGoByTheirFields() {
        Mixed[] values = {
            new Mixed(
                    true, (byte) -2, (short) -3, '\uFFFF', new Pair(7, -0f), Colour.GREEN, Long.MIN_VALUE + 5, Math.PI),
            new Mixed(false, (byte) 0, (short) 0, '\0', new Pair(0, 0), Colour.RED, 0, 0)
        };
        try (GpuBuffer<Mixed[]> full = gpu.upload(values);
                GpuBuffer<Mixed[]> zeros = gpu.allocate(Mixed[].class, 3)) {
            assertThat(full.read()).isEqualTo(values);
            full.copyTo(0, zeros, 1, 1);
            assertThat(zeros.readAsync().join()).containsExactly(values[1], values[0], values[1]);
            zeros.fill(1, 2, values[0]);
            assertThat(zeros.read(1, 2)).containsExactly(values[0], values[0]);
        }
    }

    @Test
    void rangesOfARectangularBufferCountRows() {
        try (GpuBuffer<byte[][]> buffer = gpu.upload(new byte[][] {{1, 2, 3}, {4, 5, 6}, {7, 8, 9}, {0, 0, 0}})) {
            buffer.write(1, new byte[][] {null, {-4, -5, -6}}, 1, 1);
            buffer.copyTo(0, buffer, 3, 1);
            buffer.fill(0, 1, (byte) 5);
            buffer.write(2, ByteBuffer.wrap(new byte[] {9, 8, 7}));
            assertThat(buffer.shape()).containsExactly(4, 3);
            assertThat(buffer.read()).isEqualTo(new byte[][] {{5, 5, 5}, {-4, -5, -6}, {9, 8, 7}, {1, 2, 3}});
            assertThatThrownBy(() -> buffer.write(new byte[4][2])).hasMessageContainingAll("byte[4][2]", "byte[4][3]");
            assertThatThrownBy(() -> buffer.write(0, ByteBuffer.allocate(4))).hasMessageContaining("not whole rows");
        }
    }

    @Test
    void rowsMayStraddleChunks() {
        Random random = new Random(2);
        double[][][] cube = new double[31][17][];
        Arrays.stream(cube)
                .forEach(
                        plane -> Arrays.setAll(plane, row -> random.doubles(401).toArray()));
        try (GpuBuffer<double[][][]> buffer = gpu.upload(cube)) {
            assertThat(Arrays.deepEquals(buffer.read(), cube)).isTrue();
        }
    }

    @Test
    void theDimensionsAfterAnEmptyOneAreEmpty() {
        try (GpuBuffer<Colour[][][]> buffer = gpu.allocate(Colour[][][].class, 2, 0, 5)) {
            assertThat(buffer.shape()).containsExactly(2, 0, 0);
            assertThat(buffer.read()).isEqualTo(new Colour[2][0][5]);
        }
    }

    @Test
    void refusesWhatADeviceCannotHold() {
        assertThatThrownBy(() -> gpu.upload(new int[][] {{1}, {1, 2}}))
                .hasMessageContaining("ragged: its row at [1] has length 2");
        assertThatThrownBy(() -> gpu.upload(new int[][][] {{{1}, null}})).hasMessageContaining("null row at [0][1]");
        assertThatThrownBy(() -> gpu.upload(new Colour[][] {{Colour.RED}, {null}}))
                .hasMessageContaining("at [1][0], is null");
        assertThatThrownBy(() -> gpu.upload(new Named[0])).hasMessageContaining("not java.lang.String in");
        assertThatThrownBy(() -> gpu.upload(new Integer[1])).hasMessageContaining("not java.lang.Integer");
        assertThatThrownBy(() -> gpu.allocate(int[][].class, 4)).hasMessageContaining("needs 2 lengths");
        assertThatThrownBy(() -> gpu.allocate(int[][].class, 1 << 16, 1 << 16))
                .hasMessageContaining("17179869184 bytes");
    }

    @Test
    void aLaunchKeepsTheObjectsThatItLeavesUnchanged() {
        Pair[] pairs = {new Pair(1, 0), new Pair(3, 4)};
        Pair second = pairs[1];
        withArrays(setter(Pair[].class, "read-write"), gpu, Grid.of(1), 9, 0x3FC00000, pairs);
        assertThat(pairs[0]).isEqualTo(new Pair(9, 1.5f));
        assertThat(pairs[1]).isSameAs(second);
    }

    @Test
    void anArrayThatIsOnlyWrittenMayHoldNulls() {
        Single[] singles = {null, null, new Single(3)};
        withArrays(setter(Single[].class, "write"), gpu, Grid.of(1), 0, 0, singles);
        assertThat(singles).containsExactly(new Single(0), null, new Single(3));
        Colour[] colours = new Colour[3];
        withArrays(setter(Colour[].class, "write"), gpu, Grid.of(1), 0, 2, colours);
        assertThat(colours).containsExactly(Colour.RED, Colour.BLUE, null);

        assertThatThrownBy(() -> withArrays(setter(Single[].class, "read-write"), gpu, Grid.of(1), 0, 0, singles))
                .isInstanceOf(NullPointerException.class)
                .hasMessage("Argument out of kernel Handwritten.set, at [1], is null");
    }

    @Test
    void aValueThatJavaCannotMakeThrowsAndChangesNothing() {
        CompiledKernel evens = setter(Even[].class, "write");
        Even[] out = new Even[1];
        assertThatThrownBy(() -> withArrays(evens, gpu, Grid.of(1), 3, 0, out))
                .hasMessageContainingAll("at [0]", "changed what the device holds");
        assertThatThrownBy(() -> withArrays(evens, gpu, Grid.of(1), -2, 0, out)).hasRootCauseMessage("negative");
        assertThat(out).containsOnlyNulls();
        try (GpuBuffer<Colour[]> colours = gpu.allocate(Colour[].class, 2)) {
            queue(setter(Colour[].class, "write"), gpu, Grid.of(1), 0, 3, colours);
            assertThatThrownBy(colours.readAsync()::join).hasMessageContainingAll("at [1]", "ordinal 3");
        }
    }

    @Test
    void aWrittenRowMayAppearOnlyOnce() {
        int[] row = new int[2];
        CompiledKernel kernel = setter(int[][].class, "write");
        assertThatThrownBy(() -> withArrays(kernel, gpu, Grid.of(1), 1, 2, new int[][] {row, row}))
                .hasMessageContaining("same row twice");
        CompiledKernel twoArrays = Handwritten.inRow("two")
                .array("m", int[][].class, "read")
                .array("v", int[].class, "write")
                .build();
        assertThatThrownBy(() -> withArrays(twoArrays, gpu, Grid.of(1), new int[][] {row}, row))
                .hasMessageContaining("shares a row");

        int[][] matrix = {{0}, {0}, {7}};
        withArrays(kernel, gpu, Grid.of(1), 1, 2, matrix);
        assertThat(matrix).isEqualTo(new int[][] {{1}, {2}, {7}});
    }

    @Test
    void launchWordsHoldObjectsShapesAndTheLengthsOfTables() {
        CompiledKernel echo = Handwritten.inRow("echo")
                .scalar("pair", Pair.class)
                .scalar("colour", Colour.class)
                .array("unused", float[][].class, "none")
                .array("out", int[].class, "write")
                .staticObject(getClass().getName(), "ORIGIN", Pair.class.getCanonicalName())
                .table(getClass().getName(), "TABLE", "int[][]")
                .enumTable(Colour.class.getName(), "weight", "int")
                .variant("echo.wgsl", 1, 1, 1, "distinct-arrays")
                .build();
        int[] out = new int[15];
        withArrays(echo, gpu, Grid.of(1), new Pair(8, 0), Colour.GREEN, new float[6][9], out);
        assertThat(out).startsWith(8, 0, 1, 6, 9, 15, 5, 0, 2, 3, 3);
    }

    @Test
    void tablesAreBoundAfterTheArrays() {
        int[] out = new int[9];
        withArrays(tables("int[][]"), gpu, Grid.of(9), out);
        assertThat(out).containsExactly(1, 2, 3, 4, 5, 6, 10, 20, 30);
        assertThatThrownBy(() -> withArrays(tables("long[][]"), gpu, Grid.of(9), out))
                .hasMessageContainingAll("long[][]", "TABLE", "Recompile");
    }

    private CompiledKernel tables(String type) {
        return Handwritten.inRow("tables")
                .array("out", int[].class, "fill")
                .table(getClass().getName(), "TABLE", type)
                .enumTable(Colour.class.getName(), "weight", "int")
                .variant("tables.wgsl", 64, 1, 1, "distinct-arrays")
                .build();
    }

    /** Stores its two scalars in the array's first two words. */
    private static CompiledKernel setter(Class<?> arrayType, String access) {
        return Handwritten.inRow("set")
                .scalar("first", int.class)
                .scalar("second", int.class)
                .array("out", arrayType, access)
                .variant("set.wgsl", 64, 1, 1, "distinct-arrays")
                .build();
    }
}
