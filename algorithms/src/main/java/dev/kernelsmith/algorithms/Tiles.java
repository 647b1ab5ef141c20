package dev.kernelsmith.algorithms;

import dev.kernelsmith.runtime.Grid;

/** How a long buffer is dealt out: a tile to each workgroup, and a few items to each of its invocations. */
final class Tiles {
    static final int GROUP = 256;

    /** Odd, so that invocations which each walk their own run of a shared tile use different banks. */
    static final int ITEMS = 13;

    static final int TILE = GROUP * ITEMS;

    private Tiles() {}

    /** {@return the tiles that cover a length} There is one even for no elements, to give their sum. */
    static int count(int length) {
        return Math.max(1, cover(length, TILE));
    }

    static Grid grid(int length) {
        return Grid.workgroups(count(length));
    }

    static int cover(int length, int size) {
        return length / size + (length % size == 0 ? 0 : 1);
    }

    /** {@return a place in the tile such that neighbouring invocations get neighbouring places} */
    static int striped(int lane, int item) {
        return item * GROUP + lane;
    }

    /** {@return a place in the tile such that each invocation gets one run of places} */
    static int blocked(int lane, int item) {
        return lane * ITEMS + item;
    }
}
