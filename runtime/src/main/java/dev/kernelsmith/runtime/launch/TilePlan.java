package dev.kernelsmith.runtime.launch;

import dev.kernelsmith.format.Parts;
import dev.kernelsmith.format.WorkgroupSize;
import dev.kernelsmith.runtime.driver.Launch;

/**
 * How the workgroups of a kernel that returns a value share the {@linkplain Parts tiles} of a grid. That fixes the order of
 * combining, so it depends on nothing but the grid and the variant.
 */
final class TilePlan {
    /** These fill a large GPU, so each takes further tiles before there are more. */
    private static final int ENOUGH_GROUPS = 1024;

    /** After this many tiles a workgroup's own reduction costs nothing, and more of them end the launch more evenly. */
    private static final int ENOUGH_PASSES = 16;

    private final int[] tiles;
    private final int[] passes = new int[3];
    private final int[] groups = new int[3];

    TilePlan(Launch launch, WorkgroupSize tile) {
        tiles = new int[] {parts(launch.x(), tile.x()), parts(launch.y(), tile.y()), parts(launch.z(), tile.z())};
        double all = (double) tiles[0] * tiles[1] * tiles[2];
        int allowed = (int) Math.min(Parts.MOST, Math.max(ENOUGH_GROUPS, all / ENOUGH_PASSES));
        // The outer axes are cut first, so that a workgroup's tiles are neighbours in memory.
        for (int axis = tiles.length - 1; axis >= 0; axis--) {
            passes[axis] = parts(tiles[axis], allowed);
            groups[axis] = parts(tiles[axis], passes[axis]);
            allowed /= groups[axis];
        }
    }

    /** The workgroups along X, Y and Z. Not to be changed. */
    int[] groups() {
        return groups;
    }

    /** Writes the section of the launch words that begins at {@code start}. */
    void write(int[] words, int start) {
        System.arraycopy(tiles, 0, words, start + Parts.Word.TILES_X.index(), tiles.length);
        System.arraycopy(passes, 0, words, start + Parts.Word.PASSES_X.index(), passes.length);
        words[start + Parts.Word.GROUPS_X.index()] = groups[0];
        words[start + Parts.Word.GROUPS_Y.index()] = groups[1];
        words[start + Parts.Word.GROUPS.index()] = groups[0] * groups[1] * groups[2];
    }

    private static int parts(int whole, int size) {
        return (whole - 1) / size + 1;
    }
}
