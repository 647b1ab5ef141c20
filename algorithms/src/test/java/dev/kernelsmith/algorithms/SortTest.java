package dev.kernelsmith.algorithms;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import dev.kernelsmith.algorithms.lists.RadixPass;
import dev.kernelsmith.algorithms.lists.SmallSort;
import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.GpuBuffer;
import java.util.Arrays;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class SortTest {
    @ParameterizedTest(autoCloseArguments = false)
    @MethodSource(Cases.KINDS)
    <A> void shortListsSortAsInJava(Gpu gpu, Kind<A> kind) {
        for (int length : Cases.isChecked(gpu)
                ? new int[] {0, 1, 300}
                : new int[] {0, 1, 2, 257, SmallSort.MOST - 1, SmallSort.MOST}) {
            check(gpu, kind, Kind.INTS, kind.mixed(length, 1), length % 2 == 1);
        }
        for (Kind<?> values : Kind.ALL) check(gpu, kind, values, kind.mixed(20, 1), false);
        checkKeysAlone(gpu, kind, 100);
    }

    @ParameterizedTest(autoCloseArguments = false)
    @MethodSource(Cases.KINDS_UNCHECKED)
    <A> void longerListsSortAsInJava(Gpu gpu, Kind<A> kind) {
        long[] keys = kind.mixed(RadixPass.TILE + 1, 1);
        check(gpu, kind, kind.isWide() ? Kind.DOUBLES : Kind.FLOATS, keys, kind.isFloating());
        if (Cases.compilesSlowly(gpu) && kind.isWide()) return;
        checkKeysAlone(gpu, kind, SmallSort.MOST + 1);
        if (!Cases.compilesSlowly(gpu))
            check(gpu, kind, kind.isWide() ? Kind.INTS : Kind.LONGS, keys, !kind.isFloating());
    }

    @ParameterizedTest(autoCloseArguments = false)
    @MethodSource(Cases.DEVICES)
    void passesAgreeOnWhereEachTileGoes(Gpu gpu) {
        if (Cases.isChecked(gpu)) {
            checkBits(gpu, Kind.LONGS, RadixPass.TILE + 1, 8, false);
            return;
        }
        for (int length : new int[] {RadixPass.TILE - 1, RadixPass.TILE, 6 * RadixPass.TILE + 5}) {
            check(gpu, Kind.INTS, Kind.INTS, Kind.INTS.mixed(length, 1), false);
        }
    }

    @ParameterizedTest(autoCloseArguments = false)
    @MethodSource(Cases.DEVICES)
    void tilesOfOneDigitKeepTheirOrder(Gpu gpu) {
        long[] keys = new long[(Cases.isChecked(gpu) ? 1 : 3) * RadixPass.TILE + 7];
        Arrays.setAll(keys, i -> i < RadixPass.TILE || i > 2 * RadixPass.TILE + 9 ? 255 : 3);
        check(gpu, Kind.INTS, Kind.INTS, keys, Order.ASCENDING.withKeyBits(8), Kind.INTS.order(keys, false));
    }

    @ParameterizedTest(autoCloseArguments = false)
    @MethodSource(Cases.DEVICES)
    void onlyTheLowestBitsAreCompared(Gpu gpu) {
        for (int length : Cases.isChecked(gpu) ? new int[] {50} : new int[] {50, RadixPass.TILE + 1}) {
            checkBits(gpu, Kind.INTS, length, 1, false);
            checkBits(gpu, Kind.INTS, length, 11, true);
            checkBits(gpu, Kind.INTS, length, 32, false);
            checkBits(gpu, Kind.LONGS, length, 35, true);
        }
        checkBits(gpu, Kind.LONGS, 50, 64, false);
    }

    static void checkBits(Gpu gpu, Kind<?> kind, int length, int bits, boolean descending) {
        long[] keys = kind.mixed(length, bits);
        long[] compared = LongStream.of(keys)
                .map(key -> key << (Long.SIZE - bits) ^ Long.MIN_VALUE)
                .toArray();
        check(gpu, kind, kind, keys, direction(descending).withKeyBits(bits), Kind.LONGS.order(compared, descending));
    }

    private static <A> void checkKeysAlone(Gpu gpu, Kind<A> kind, int length) {
        long[] keys = kind.mixed(length, 3);
        GpuBuffer<A> buffer = kind.upload(gpu, keys);
        kind.on(gpu).sort(buffer);
        assertArrayEquals(sorted(kind, keys, kind.order(keys, false)), kind.read(buffer));
    }

    static void check(Gpu gpu, Kind<?> ofKeys, Kind<?> ofValues, long[] keys, boolean descending) {
        check(gpu, ofKeys, ofValues, keys, direction(descending), ofKeys.order(keys, descending));
    }

    private static <K, V> void check(
            Gpu gpu, Kind<K> ofKeys, Kind<V> ofValues, long[] keys, Order order, int[] expected) {
        long[] values = ofValues.mixed(keys.length, 2);
        try (GpuBuffer<K> keyBuffer = ofKeys.upload(gpu, keys);
                GpuBuffer<V> valueBuffer = ofValues.upload(gpu, values)) {
            ofKeys.on(gpu).sort(keyBuffer, valueBuffer, order);
            String call = keys.length + " " + ofKeys + " with " + ofValues + ", " + order;
            assertArrayEquals(sorted(ofKeys, keys, expected), ofKeys.read(keyBuffer), call);
            assertArrayEquals(Kind.pick(values, expected), ofValues.read(valueBuffer), call);
        }
    }

    static long[] sorted(Kind<?> kind, long[] keys, int[] order) {
        return LongStream.of(Kind.pick(keys, order)).map(kind::canonical).toArray();
    }

    private static Order direction(boolean descending) {
        return descending ? Order.DESCENDING : Order.ASCENDING;
    }
}
