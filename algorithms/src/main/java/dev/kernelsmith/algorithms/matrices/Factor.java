package dev.kernelsmith.algorithms.matrices;

/**
 * The elements of one factor, on their way from its buffer through an invocation's slots to two stages of shared memory. The
 * <i>outer</i> index is a row of the first factor, or a column of the second.
 */
@SuppressWarnings("ArrayRecordComponent") // A kernel never compares its records.
interface Factor {
    /** Takes the element at that place in the run that starts at this index. */
    void fetch(int slot, int run, int place);

    /** Stores the slot's element, or else zero. */
    void share(int slot, boolean counts, int stage, int outer, int deep);

    /** A factor of which each invocation picks its own elements out of the slices. */
    interface Plain extends Factor {
        void pick(int slot, int stage, int outer, int deep);
    }

    record OfFloats(float[] matrix, float[][][] slices, float[] fetched, float[] picked) implements Plain {
        @Override
        public void fetch(int slot, int run, int place) {
            fetched[slot] = matrix[run + place];
        }

        @Override
        public void share(int slot, boolean counts, int stage, int outer, int deep) {
            slices[stage][deep][outer] = counts ? fetched[slot] : 0;
        }

        @Override
        public void pick(int slot, int stage, int outer, int deep) {
            picked[slot] = slices[stage][deep][outer];
        }
    }

    record OfDoubles(double[] matrix, double[][][] slices, double[] fetched, double[] picked) implements Plain {
        @Override
        public void fetch(int slot, int run, int place) {
            fetched[slot] = matrix[run + place];
        }

        @Override
        public void share(int slot, boolean counts, int stage, int outer, int deep) {
            slices[stage][deep][outer] = counts ? fetched[slot] : 0;
        }

        @Override
        public void pick(int slot, int stage, int outer, int deep) {
            picked[slot] = slices[stage][deep][outer];
        }
    }

    /** Its slices lie as {@code MatrixTile} takes them, which differs between the two factors. */
    record OfShorts(short[] matrix, short[][][] slices, short[] fetched, boolean isFirst) implements Factor {
        @Override
        public void fetch(int slot, int run, int place) {
            fetched[slot] = matrix[run + place];
        }

        @Override
        public void share(int slot, boolean counts, int stage, int outer, int deep) {
            slices[stage][isFirst ? outer : deep][isFirst ? deep : outer] = counts ? fetched[slot] : 0;
        }
    }
}
