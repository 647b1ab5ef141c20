package dev.kernelsmith.runtime.jvm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kernelsmith.annotation.Axis;
import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.annotation.Pad;
import dev.kernelsmith.intrinsic.Workgroup;
import dev.kernelsmith.runtime.GpuOptions.Device;
import dev.kernelsmith.runtime.Grid;
import dev.kernelsmith.runtime.jvm.Described.In;
import dev.kernelsmith.runtime.jvm.Described.Out;
import java.util.Collections;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Parameters with several dimensions, or with records or enums as their elements. */
class ArrayParametersTest {
    enum Kind {
        SMALL,
        LARGE
    }

    record Inner(byte tiny, char letter, long wide) {}

    record Item(boolean flag, short small, Inner inner, float real, double precise, Kind kind, int number) {
        Item next() {
            return new Item(
                    !flag,
                    (short) -small,
                    new Inner((byte) ~inner.tiny, (char) -inner.letter, -inner.wide),
                    -real,
                    precise / 3,
                    kind == Kind.SMALL ? Kind.LARGE : Kind.SMALL,
                    number + 1);
        }
    }

    record Single(int value) {}

    @Kernel
    static void advance(@GlobalId int i, @In Item[] from, Item[] to, Kind[] kinds, Single[] singles) {
        to[i] = from[i].next();
        kinds[i] = to[i].kind();
        singles[i] = new Single(singles[i].value() + to[i].number());
    }

    @OnBothDevices
    void recordsAndEnumsKeepEveryBit(Device device) {
        Item[] items = IntStream.range(0, 100)
                .mapToObj(i -> new Item(
                        i % 2 == 0,
                        (short) i,
                        new Inner((byte) i, (char) i, (long) i << 31),
                        i,
                        i,
                        Kind.values()[i % 2],
                        i))
                .toArray(Item[]::new);
        Item[] expected = Stream.of(items).map(Item::next).toArray(Item[]::new);
        Kind[] kinds = Collections.nCopies(100, Kind.SMALL).toArray(Kind[]::new);
        Single[] singles = Collections.nCopies(100, new Single(-1)).toArray(Single[]::new);
        launch(device, "advance", Grid.of(100), items, items, kinds, singles);
        assertThat(items).isEqualTo(expected);
        assertThat(kinds).isEqualTo(Stream.of(expected).map(Item::kind).toArray());
        assertThat(singles)
                .isEqualTo(IntStream.range(0, 100).mapToObj(Single::new).toArray());
    }

    @Kernel
    static void everyOther(@GlobalId int i, @Out Single[] singles, @Out Kind[] kinds) {
        singles[2 * i] = new Single(i);
        kinds[2 * i] = Kind.LARGE;
    }

    @OnBothDevices
    void elementsThatAreNotStoredStayAsTheyWere(Device device) {
        Single[] singles = {null, null, new Single(7), new Single(8)};
        Kind[] kinds = {null, Kind.SMALL, null, null};
        launch(device, "everyOther", Grid.of(2), singles, kinds);
        assertThat(singles).containsExactly(new Single(0), null, new Single(1), new Single(8));
        assertThat(kinds).containsExactly(Kind.LARGE, Kind.SMALL, Kind.LARGE, null);
    }

    @Kernel(workgroupSize = {4, 4})
    static void stencil(@GlobalId int col, @GlobalId(Axis.Y) int row, @In @Pad(100) int[][] from, int[][] to) {
        Workgroup.barrier();
        to[row][col] = from[row - 1][col] + from[row][col + 1];
    }

    @OnBothDevices
    void rowsAndColumnsArePaddedAndGuarded(Device device) {
        int[][] to = new int[2][3];
        launch(device, "stencil", Grid.of(3, 2), new int[][] {{1, 2, 3}, {4, 5, 6}}, to);
        assertThat(to).isDeepEqualTo(new int[][] {{102, 103, 200}, {6, 8, 103}});
    }

    @Kernel
    static void measure(@GlobalId int i, @In @Pad(100) int[][][] box, @In @Pad(100) int[][] empty, int[] out) {
        out[0] = box[9].length;
        out[1] = box[9][9].length;
        out[2] = box[0][-1].length;
        out[3] = empty[9].length;
        for (int[] row : box[-1]) {
            for (int value : row) out[4] += value;
        }
    }

    @OnBothDevices
    void aPaddedRowIsAsLongAsTheOthers(Device device) {
        int[] out = new int[5];
        launch(device, "measure", Grid.of(1), new int[2][3][4], new int[0][], out);
        assertThat(out).containsExactly(3, 4, 4, 0, 3 * 4 * 100);
    }

    @Kernel
    static void copyUnset(@GlobalId int i, @Out Kind[] kinds) {
        Kind[] chosen = new Kind[2];
        chosen[0] = Kind.values()[i];
        kinds[0] = chosen[i];
    }

    @OnBothDevices
    void faultsInArraysOfObjectsAreWordedAsOnAGpu(Device device) {
        launch(device, "copyUnset", Grid.of(1), (Object) new Kind[1]);
        assertThatThrownBy(() -> launch(device, "copyUnset", Grid.of(2), (Object) new Kind[1]))
                .hasMessageContaining("an element of chosen is read while it is null");
        assertThatThrownBy(() -> launch(device, "pastTheConstants", Grid.of(1), (Object) new Kind[1]))
                .hasMessageContaining("index 2 is out of bounds for values of length 2");
    }

    @Kernel
    static void pastTheConstants(@GlobalId int i, @Out Kind[] kinds) {
        kinds[i] = Kind.values()[i + 2];
    }

    @Kernel
    static void transposeInPlace(@GlobalId int col, @GlobalId(Axis.Y) int row, float[][] matrix) {
        matrix[row][col] = matrix[col][row];
    }

    @OnBothDevices
    void aBadIndexGivesTheLengthOfItsDimension(Device device) {
        assertThatThrownBy(() -> launch(device, "transposeInPlace", Grid.of(3, 1), (Object) new float[2][3]))
                .hasMessageContaining("index 2 is out of bounds for matrix of length 2");
    }

    @Test
    void aRaceGivesBothIndices() {
        assertThatThrownBy(() -> launch(Device.CHECKED, "transposeInPlace", Grid.of(2, 2), (Object)
                        new float[][] {{1, 2}, {3, 4}}))
                .hasMessageContaining("data race on matrix[0][1]");
    }

    private static void launch(Device device, String kernel, Grid grid, Object... arguments) {
        Described.launch(device, ArrayParametersTest.class, kernel, grid, arguments);
    }
}
