package dev.kernelsmith.algorithms;

/**
 * How a long buffer is dealt out. It is cut into tiles, of which each invocation has a few items.
 */
final class Tiles {
    static final int GROUP = 256;

    /** A multiple of four, which one instruction can load. */
    static final int ITEMS = 12;

    static final int TILE = GROUP * ITEMS;

    private Tiles() {}

    /** {@return the tiles that cover a length} There is one even for no elements. */
    static int count(int length) {
        return Math.max(1, cover(length, TILE));
    }

    static int cover(int length, int size) {
        return length / size + (length % size == 0 ? 0 : 1);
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
