package dev.kernelsmith.algorithms;

import dev.kernelsmith.intrinsic.Int2;

/**
 * Random numbers without state, for kernels and for plain Java. Each is a function of a seed, a stream (such as the
 * invocation's id) and a position in that stream. Bits and uniform numbers are the same on every device. Gaussian numbers
 * go through a logarithm, a root and a cosine, so a GPU's may differ from Java's in their last few bits.
 *
 * <pre>{@code
 * float x = Threefry.uniform(seed, i, step);
 * }</pre>
 *
 * <p>The generator is Threefry-2x32 with 20 rounds, by Salmon, Moraes, Dror and Shaw. It is not for cryptography.
 */
public final class Threefry {
    private static final int PARITY = 0x1BD11BDA;

    // The second word of the key, so that different methods give independent numbers for the same arguments.
    private static final int UNIFORM_DOUBLE = 1;
    private static final int GAUSSIAN = 2;
    private static final int GAUSSIAN_DOUBLE_RADIUS = 3;
    private static final int GAUSSIAN_DOUBLE_ANGLE = 4;

    private Threefry() {}

    /** {@return 32 random bits} */
    public static int bits(int seed, int stream, int position) {
        return block(new Int2(seed, 0), new Int2(stream, position)).x();
    }

    /** {@return a multiple of 2<sup>-24</sup> that is at least 0 and less than 1} */
    public static float uniform(int seed, int stream, int position) {
        return (bits(seed, stream, position) >>> 8) * 0x1p-24f;
    }

    /** {@return a multiple of 2<sup>-53</sup> that is at least 0 and less than 1} */
    public static double uniformDouble(int seed, int stream, int position) {
        return fraction(block(new Int2(seed, UNIFORM_DOUBLE), new Int2(stream, position)));
    }

    /** {@return a normally distributed number with mean 0 and standard deviation 1} Its magnitude is below 6.7. */
    public static float gaussian(int seed, int stream, int position) {
        Int2 bits = block(new Int2(seed, GAUSSIAN), new Int2(stream, position));
        // Both products are exact, so a device that fuses one into the sum gets the same float.
        float tail = (bits.x() >>> 8) * 0x1p-24f + ((bits.x() & 0xFE) | 1) * 0x1p-32f;
        float radius = (float) Math.sqrt(-2 * (float) StrictMath.log(tail));
        return radius * (float) StrictMath.cos(((bits.y() >>> 9) + 0.5f) * (float) (Math.PI * 0x1p-23));
    }

    /** {@return a normally distributed number with mean 0 and standard deviation 1} Its magnitude is below 8.6. */
    public static double gaussianDouble(int seed, int stream, int position) {
        Int2 counter = new Int2(stream, position);
        double tail = 1 - fraction(block(new Int2(seed, GAUSSIAN_DOUBLE_RADIUS), counter));
        double angle = Math.PI * fraction(block(new Int2(seed, GAUSSIAN_DOUBLE_ANGLE), counter));
        return Math.sqrt(-2 * StrictMath.log(tail)) * StrictMath.cos(angle);
    }

    private static double fraction(Int2 bits) {
        return (bits.x() >>> 6) * 0x1p-26 + (bits.y() >>> 5) * 0x1p-53;
    }

    /** {@return the generator's whole output of 64 bits, for a key and a counter of 64 bits} */
    public static Int2 block(Int2 key, Int2 counter) {
        int third = PARITY ^ key.x() ^ key.y();
        Int2 state = counter.plus(key);
        state = fourRounds(state, 13, 15, 26, 6).plus(new Int2(key.y(), third + 1));
        state = fourRounds(state, 17, 29, 16, 24).plus(new Int2(third, key.x() + 2));
        state = fourRounds(state, 13, 15, 26, 6).plus(new Int2(key.x(), key.y() + 3));
        state = fourRounds(state, 17, 29, 16, 24).plus(new Int2(key.y(), third + 4));
        return fourRounds(state, 13, 15, 26, 6).plus(new Int2(third, key.x() + 5));
    }

    private static Int2 fourRounds(Int2 state, int first, int second, int third, int fourth) {
        return round(round(round(round(state, first), second), third), fourth);
    }

    private static Int2 round(Int2 state, int rotation) {
        int sum = state.x() + state.y();
        return new Int2(sum, Integer.rotateLeft(state.y(), rotation) ^ sum);
    }
}
