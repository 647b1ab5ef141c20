package dev.kernelsmith.format;

/**
 * How a kernel that returns a value shares out its grid, and where its workgroups leave their parts of the result. A
 * <em>tile</em> is what one workgroup of the variant would cover in any other kernel. Here each runs a box of tiles.
 */
public final class Parts {
    /** The name of the last array parameter, whose one element takes the result. No Java parameter can have it. */
    public static final String RESULT = "return";

    /** The most workgroups in a launch, and so the distance between two words of one part. */
    public static final int MOST = 8192;

    /** The word of the scratch buffer that counts the workgroups which have finished. It is zero between launches. */
    public static final int FINISHED = 0;

    /** The word at which the parts begin. */
    public static final int START = 32;

    /** The launch words of {@link LaunchSection#REDUCTION}, in order. */
    public enum Word {
        /** The tiles of the grid. */
        TILES_X,
        TILES_Y,
        TILES_Z,
        /** The tiles of a workgroup. The last along an axis may have fewer, but has some. */
        PASSES_X,
        PASSES_Y,
        PASSES_Z,
        GROUPS_X,
        GROUPS_Y,
        /** All the launch's workgroups. */
        GROUPS,
        /** 1 in the second dispatch of WGSL, which only combines the parts. */
        COMBINES;

        /** {@return its place in the section} */
        public int index() {
            return ordinal();
        }
    }

    private Parts() {}

    /** {@return the ints in the scratch buffer}, for values of this many words and one that says whether there is a value */
    public static int scratchLength(int valueWords) {
        return START + (valueWords + 1) * MOST;
    }
}
