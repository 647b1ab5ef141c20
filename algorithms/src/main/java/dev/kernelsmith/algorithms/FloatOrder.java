package dev.kernelsmith.algorithms;

import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;

/** Maps floats to ints that compare as {@link Float#compare} does: -0 before 0, and NaN last. */
final class FloatOrder {
    private FloatOrder() {}

    @Kernel
    static void toKeys(@GlobalId int i, float[] values, int[] keys) {
        keys[i] = key(values[i]);
    }

    @Kernel
    static void fromKeys(@GlobalId int i, int[] keys, float[] values) {
        values[i] = Float.intBitsToFloat(flipNegative(keys[i]));
    }

    static int key(float value) {
        return flipNegative(Float.floatToIntBits(value));
    }

    private static int flipNegative(int bits) {
        return bits ^ ((bits >> 31) & Integer.MAX_VALUE);
    }
}
