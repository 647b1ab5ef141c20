package dev.kernelsmith.algorithms.matrices;

/** Splits the sums of a product whose result alone would leave most of a large GPU idle. No device has a say, so all agree. */
final class Splitting {
    /** About four for each multiprocessor. More may not all fit at once, and then the last few take as long again. */
    private static final int WORKGROUPS_THAT_FILL = 512;

    /** So many fill half of its registers, and more would only cost scratch memory. */
    private static final int MOST_SUMS = 1 << 22;

    private static final int MOST_PARTS = 128;

    private Splitting() {}

    /**
     * {@return the terms in each part but the last}
     *
     * @param workgroups those that the result has without splitting, each with so many sums
     * @param shortest the terms that are worth a workgroup and a second launch, of which the length is a multiple too
     */
    static int partLength(int terms, int workgroups, int sums, int shortest) {
        int filling = Math.min(WORKGROUPS_THAT_FILL, MOST_SUMS / sums);
        int parts = Math.min(filling / Math.max(workgroups, 1), Math.min(terms / shortest, MOST_PARTS));
        return parts < 2 ? Math.max(terms, 1) : Blocking.cover(Blocking.cover(terms, parts), shortest) * shortest;
    }
}
