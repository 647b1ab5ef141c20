package dev.kernelsmith.examples.divergence;

import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;

/** Scrambles the even items of an array one way and the odd items another. Both kernels give the same result. */
public final class Scramble {
    private Scramble() {}

    /** Neighbours take different branches. A warp runs one branch and then the other, with half its lanes idle. */
    @Kernel
    public static void divergent(@GlobalId int i, int rounds, int[] in, int[] out) {
        out[i] = scramble(i, in[i], rounds);
    }

    /** The first half of the grid takes the even items and the second half the odd ones, so neighbours agree. */
    @Kernel
    public static void cured(@GlobalId int i, int rounds, int[] in, int[] out) {
        int evens = (in.length + 1) / 2;
        int item = i < evens ? 2 * i : 2 * (i - evens) + 1;
        out[item] = scramble(item, in[item], rounds);
    }

    public static int scramble(int item, int start, int rounds) {
        int value = start;
        if (item % 2 == 0) {
            for (int round = 0; round < rounds; round++) value = (value ^ (value >>> 15)) * 69069;
        } else {
            for (int round = 0; round < rounds; round++) value = (value * 40503 + 1) ^ (value >>> 7);
        }
        return value;
    }
}
