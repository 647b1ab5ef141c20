package dev.kernelsmith.intrinsic;

/**
 * Multiplies two matrices of 16-bit floats in shared memory, with the whole workgroup. On CUDA, a card of compute capability
 * 8.0 or more does so on its tensor cores. Every other device uses plain arithmetic, and none needs a feature for it.
 *
 * <p>The result is a <i>tile</i> of float sums, of which each invocation keeps its share in a local array. Element
 * {@code sums[i][j]} belongs to row {@link #row row(i)} and column {@link #column column(j)} of the tile.
 *
 * <pre>
 * &#64;Kernel(workgroupSize = 32)
 * static void product(&#64;Shared({16, 16}) short[][] a, &#64;Shared({16, 16}) short[][] b, float[][] c, ...) {
 *     // Fill a and b.
 *     Workgroup.barrier();
 *     float[][] sums = new float[2][4];
 *     MatrixTile.addHalves(a, b, sums);
 *     for (int i = 0; i &lt; 2; i++) {
 *         for (int j = 0; j &lt; 4; j++) c[MatrixTile.row(i)][MatrixTile.column(j)] = sums[i][j];
 *     }
 * }
 * </pre>
 *
 * <p>A workgroup of X by Y invocations, each with a {@code float[R][C]}, makes a tile of {@code 8 * R * Y} rows and
 * {@code C * X / 8} columns. The build refuses a call unless all of this holds:
 *
 * <ul>
 *   <li>X is a multiple of 32, R of 2 and C of 4.
 *   <li>{@code a} and {@code b} are shared, and the same in every invocation. Each may be one of several matrices in an
 *       array of three dimensions.
 *   <li>{@code a} has the tile's rows. The number of rows of {@code b} is the <i>depth</i>, a multiple of 16.
 *   <li>A row of {@code a} has at least as many elements as the depth, and a row of {@code b} as the tile has columns. Both
 *       lengths are multiples of 8. The elements beyond those are not read.
 *   <li>Every invocation of the workgroup reaches the call, though it is no barrier.
 * </ul>
 *
 * <p>Tensor cores add in an order of their own, and may round towards zero. A kernel with {@code exactFloats} does not use
 * them.
 *
 * <p>These methods work only in a launch. Called as plain Java, they throw {@link IllegalStateException}.
 */
public final class MatrixTile {
    private static final int WARP = 32;

    /** A warp holds squares of this side, in which each invocation has two neighbours of one row. */
    private static final int SIDE = 8;

    private static final int LANES_IN_A_ROW = SIDE / 2;

    private MatrixTile() {}

    /** Adds the product of two matrices of {@link Half halves} to the sums. */
    public static void addHalves(short[][] a, short[][] b, float[][] sums) {
        add(false, a, b, sums);
    }

    /** Adds the product of two matrices of {@link BFloat16 bfloat16 numbers} to the sums. */
    public static void addBFloat16(short[][] a, short[][] b, float[][] sums) {
        add(true, a, b, sums);
    }

    /** {@return the tile's row for {@code sums[i]} in this invocation} It grows with {@code i}. */
    public static int row(int i) {
        int flat = Workgroup.flatIndex();
        return (i * Workgroup.height() + flat / Workgroup.width()) * SIDE + flat % WARP / LANES_IN_A_ROW;
    }

    /**
     * {@return the tile's column for the sums at index {@code j} of a row in this invocation} It grows with {@code j}. For an
     * even {@code j} it is even, and {@code column(j + 1)} is the next.
     */
    public static int column(int j) {
        int x = Workgroup.flatIndex() % Workgroup.width();
        return ((j >> 1) * (Workgroup.width() / WARP) + x / WARP) * SIDE + x % LANES_IN_A_ROW * 2 + (j & 1);
    }

    private static void add(boolean isBFloat16, short[][] a, short[][] b, float[][] sums) {
        // The invocations meet as they do on tensor cores, so the overshoot guard leaves the call in on every device.
        Subgroup.all(true);
        for (int i = 0; i < sums.length; i++) {
            short[] fromA = a[row(i)];
            for (int j = 0; j < sums[i].length; j++) {
                int column = column(j);
                float sum = sums[i][j];
                for (int k = 0; k < b.length; k++) sum += value(isBFloat16, fromA[k]) * value(isBFloat16, b[k][column]);
                sums[i][j] = sum;
            }
        }
    }

    private static float value(boolean isBFloat16, short bits) {
        return isBFloat16 ? BFloat16.toFloat(bits) : Half.toFloat(bits);
    }
}
