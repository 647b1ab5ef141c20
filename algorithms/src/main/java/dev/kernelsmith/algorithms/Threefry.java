package dev.kernelsmith.algorithms;

import dev.kernelsmith.intrinsic.Int2;

/**
 * Random numbers without state, for kernels and for plain Java, which get the same bits. Each is a function of a seed, a
 * stream (such as the invocation's id) and a position in that stream.
 *
 * <pre>{@code
 * float x = Threefry.uniform(seed, i, step);
 * }</pre>
 *
 * <p>The generator is Threefry-2x32 with 20 rounds, by Salmon, Moraes, Dror and Shaw. It is not for cryptography.
 */
public final class Threefry {
    private static final int PARITY = 0x1BD11BDA;

    private Threefry() {}

    /** {@return 32 random bits} */
    public static int bits(int seed, int stream, int position) {
        return block(new Int2(seed, 0), new Int2(stream, position)).x();
    }

    /** {@return a multiple of 2<sup>-24</sup> that is at least 0 and less than 1} */
    public static float uniform(int seed, int stream, int position) {
        return (bits(seed, stream, position) >>> 8) * 0x1p-24f;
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
