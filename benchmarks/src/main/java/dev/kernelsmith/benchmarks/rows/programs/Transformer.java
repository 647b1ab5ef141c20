package dev.kernelsmith.benchmarks.rows.programs;

/**
 * The sizes of a transformer, which all follow from its width. At 2,048 it has a hidden width of 8,192, 16 layers and 32,000
 * words. The matrix that embeds a word also gives the words' scores.
 */
record Transformer(int width) {
    static final int HEADS = 32;
    static final int KEY_HEADS = 8;

    /** The tokens in a sequence. After the last, decoding starts again. */
    static final int CONTEXT = 256;

    static final int FIRST_TOKEN = 1;
    static final float EPSILON = 1e-5f;

    /** The angles by which a position turns the pairs of a head fall from 1 to nearly the inverse of this. */
    static final float LONGEST_WAVE = 10_000;

    /** The kinds of weights. The matrices of all layers lie one below another. */
    enum Matrix {
        /** It makes the queries, the keys and the values. */
        ATTENTION,
        MIXING,
        /** It makes the gates, and then what they let through. */
        EXPANSION,
        CONTRACTION,
        WORDS
    }

    Transformer {
        if (width % (2 * HEADS) != 0 || width > 2048)
            throw new IllegalArgumentException("The width must be a multiple of 64 up to 2048, not " + width);
    }

    int layers() {
        return Math.max(2, width / 128);
    }

    int hidden() {
        return 4 * width;
    }

    int words() {
        return width / 8 * 125;
    }

    int headSize() {
        return width / HEADS;
    }

    /** {@return the length of a token's keys, and that of its values} */
    int keyWidth() {
        return KEY_HEADS * headSize();
    }

    /** {@return the rows in one layer} */
    int rows(Matrix matrix) {
        return switch (matrix) {
            case ATTENTION -> width + 2 * keyWidth();
            case MIXING, CONTRACTION -> width;
            case EXPANSION -> 2 * hidden();
            case WORDS -> words();
        };
    }

    int columns(Matrix matrix) {
        return matrix == Matrix.CONTRACTION ? hidden() : width;
    }

    /** {@return the weights in all layers} */
    int weights(Matrix matrix) {
        return rows(matrix) * columns(matrix) * (matrix == Matrix.WORDS ? 1 : layers());
    }

    long weights() {
        long all = 0;
        for (Matrix matrix : Matrix.values()) all += weights(matrix);
        return all;
    }
}
