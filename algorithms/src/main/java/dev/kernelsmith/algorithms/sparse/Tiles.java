package dev.kernelsmith.algorithms.sparse;

import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;

/**
 * Shares a matrix out. The work is one list of steps, which has each row's entries and then its end. That is cut into equal
 * tiles, so that neither a long row nor many empty ones hold a workgroup up. Merrill and Garland call the list a merge path.
 *
 * <p>The launches tell each other about the tiles in one array of notes, since WebGPU may bind no more than eight. A tile's
 * note has the first row that ends after it, and then the bits of its carry: the sum of that row's entries in the tile.
 */
final class Tiles {
    static final int GROUP = 256;

    // The steps of an invocation. More floats are slower, and more doubles would not fit WebGPU's least 16 KiB.
    static final int FLOAT_ITEMS = 8;
    static final int DOUBLE_ITEMS = 6;

    static final int NOTE = 3;

    private Tiles() {}

    static int count(int[] notes) {
        return notes.length / NOTE;
    }

    static int endRow(int[] notes, int tile) {
        return notes[tile * NOTE];
    }

    /** {@return where a tile's carry is in the notes} */
    static int carry(int tile) {
        return tile * NOTE + 1;
    }

    /** Checks row {@code i}, and finds the end of tile {@code i}. Even for a malformed matrix, no two tiles get one row. */
    @Kernel(workgroupSize = GROUP)
    static void cut(@GlobalId int i, int steps, int entries, int[] rowStart, int[] notes) {
        int rows = rowStart.length - 1;
        if (i < count(notes)) {
            int end = (i + 1) * steps;
            int low = 0;
            int high = rows;
            while (low < high) {
                int middle = (low + high + 1) >>> 1;
                if (rowStart[middle] <= end - middle) low = middle;
                else high = middle - 1;
            }
            notes[i * NOTE] = low;
        }
        if (i > rows) return;
        int start = rowStart[i];
        if ((i == 0 && start != 0) || (i == rows ? start != entries : start > rowStart[i + 1])) {
            throw new IllegalArgumentException("rowStart must go from 0 to the " + entries
                    + " entries and never fall, but has " + start + " at index " + i);
        }
    }
}
