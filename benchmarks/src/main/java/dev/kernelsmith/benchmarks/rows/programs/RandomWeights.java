package dev.kernelsmith.benchmarks.rows.programs;

import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.intrinsic.Half;

/** Weights that look random. The device makes its own, and plain Java works each out again. */
final class RandomWeights {
    /** The bytes that share a scale. */
    static final int BLOCK = 32;

    /** That of a random byte. */
    private static final float DEVIATION = 74;

    private RandomWeights() {}

    /** {@return the scale with which a row keeps the size of a vector's elements} */
    static float usualScale(int columns) {
        return 1 / (DEVIATION * (float) Math.sqrt(columns));
    }

    static byte level(int seed, int index) {
        int bits = (index + seed * 0x3779_B97F) * 0x9E37_79B1;
        bits = (bits ^ (bits >>> 15)) * 0x85EB_CA6B;
        bits = (bits ^ (bits >>> 13)) * 0xC2B2_AE35;
        return (byte) (bits >> 24);
    }

    static float scale(int seed, int block, float usual) {
        return (256 + level(~seed, block)) * (usual * 0x1p-8f);
    }

    static float scaledByte(int seed, int index, float usual) {
        return level(seed, index) * scale(seed, index / BLOCK, usual);
    }

    static short half(int seed, int index, float usual) {
        return Half.fromFloat(scaledByte(seed, index, usual));
    }

    /** {@return a factor of a normalisation, near 1} */
    static float gain(int index) {
        return 1 + level(-99, index) * 0x1p-10f;
    }

    @Kernel
    static void levels(@GlobalId int i, int seed, byte[] levels) {
        levels[i] = level(seed, i);
    }

    @Kernel
    static void scales(@GlobalId int i, int seed, float usual, float[] scales) {
        scales[i] = scale(seed, i, usual);
    }

    @Kernel
    static void halves(@GlobalId int i, int seed, float usual, short[] halves) {
        halves[i] = half(seed, i, usual);
    }
}
