package dev.kernelsmith.algorithms.sparse;

import dev.kernelsmith.intrinsic.Workgroup;

/**
 * A workgroup's share of a matrix. The work is one list of steps, which has each row's entries and then its end. It is cut
 * into equal tiles, so that neither a long row nor many empty ones hold a workgroup up. Merrill and Garland call it a merge path.
 *
 * @param first the first row that ends in the tile or later
 * @param end the first row that ends later
 */
record Rows(int first, int end, int firstEntry, int entries) {
    static final int GROUP = 256;
    static final int ITEMS = 6;
    static final int TILE = GROUP * ITEMS;

    /** Half of the workgroup looks for each end of the tile. */
    private static final int PROBES = GROUP / 2;

    /** {@return the tiles of a matrix} The last has the step after all others. */
    static int tiles(int rows, int entries) {
        return (rows + entries) / TILE + 1;
    }

    /** {@return the tile that has a row's first step} */
    static int firstTile(int[] rowStart, int row) {
        return (rowStart[row] + row) / TILE;
    }

    /** Even if {@code rowStart} is malformed, the tiles' rows follow one another, so each row gets checked once. */
    static Rows of(int lane, int tile, int[] rowStart, int entries) {
        int rows = rowStart.length - 1;
        int start = tile * TILE;
        int end = Math.min(start + TILE, rows + entries);
        boolean seeksEnd = lane >= PROBES;
        int firstRow = 0;
        int endRow = 0;
        int gap = 1;
        while (gap <= rows / PROBES) gap *= PROBES;
        for (; gap > 0; gap /= PROBES) {
            int from = seeksEnd ? endRow : firstRow;
            int probe = lane % PROBES + 1;
            int row = from + probe * gap;
            boolean hasEnded = probe < PROBES && probe <= (rows - from) / gap && rowStart[row] <= (seeksEnd ? end : start) - row;
            int counts = Workgroup.sum(hasEnded ? (seeksEnd ? GROUP : 1) : 0);
            firstRow += counts % GROUP * gap;
            endRow += counts / GROUP * gap;
        }
        if (tile == 0 && lane == 0 && (rowStart[0] != 0 || rowStart[rows] != entries)) {
            throw new IllegalArgumentException("rowStart must run from 0 to the " + entries + " entries, not from "
                    + rowStart[0] + " to " + rowStart[rows]);
        }
        return new Rows(firstRow, endRow, start - firstRow, end - endRow - (start - firstRow));
    }
}
