package dev.kernelsmith.algorithms.lists;

/**
 * How a long buffer is dealt out. It is cut into tiles, of which each invocation has a few items. In a reduction a
 * workgroup takes a span of neighbouring tiles, so that there are few enough workgroups for one more to combine their results.
 */
public final class Tiles {
    public static final int GROUP = 256;

    /** A multiple of four, which one instruction can load. */
    static final int ITEMS = 12;

    public static final int TILE = GROUP * ITEMS;
    public static final int MOST_SPANS = 3072;

    private Tiles() {}

    /** {@return the tiles that cover a length} There is one even for no elements, to give their sum. */
    static int count(int length) {
        return Math.max(1, cover(length, TILE));
    }

    /** {@return the tiles in a span} */
    static int span(int length) {
        return cover(count(length), MOST_SPANS);
    }

    static int spans(int length) {
        return cover(count(length), span(length));
    }

    /** {@return the tile after the last of a workgroup's span} */
    static int end(int group, int span, int length) {
        return Math.min((group + 1) * span, count(length));
    }

    static int cover(int length, int size) {
        return length / size + (length % size == 0 ? 0 : 1);
    }

    /** {@return whether an array has a whole tile from a start} Under this test the compiler checks no index in the tile. */
    static boolean isWhole(int start, int size, int length) {
        return start >= 0 && length - start >= size;
    }

    /** {@return a place in the tile such that neighbouring invocations get neighbouring fours} */
    static int striped(int lane, int item) {
        return item / 4 * (4 * GROUP) + lane * 4 + item % 4;
    }

    /** {@return a place in the tile such that neighbouring invocations get neighbouring places} */
    static int interleaved(int lane, int item) {
        return item * GROUP + lane;
    }

    /** {@return a place in the tile such that each invocation gets one run of places} */
    static int blocked(int lane, int item) {
        return lane * ITEMS + item;
    }
}
