package dev.kernelsmith.intrinsic;

/**
 * Exchanges between the invocations that the hardware runs in lockstep: a warp, wave or SIMD group.
 *
 * <p>The size of a subgroup, and which invocations share one, are the device's choice. On the JVM a subgroup is 32
 * consecutive flat local indices. The last subgroup of a workgroup may be partly empty; its missing lanes add nothing
 * to a result.
 *
 * <p>As with a barrier, every invocation of the workgroup must reach an exchange. Unlike a barrier, an exchange does not
 * make writes to memory visible.
 *
 * <p>These methods work only in a launch. A WebGPU device without the feature {@code subgroups} emulates them.
 * Called as plain Java, they throw {@link IllegalStateException}.
 */
@SuppressWarnings("DoNotCallSuggester") // A launch replaces the calls.
public final class Subgroup {
    private Subgroup() {}

    /** {@return the number of lanes in a full subgroup, a power of two} */
    public static int size() {
        throw outsideLaunch("size");
    }

    /** {@return this invocation's position in its subgroup, from 0} */
    public static int lane() {
        throw outsideLaunch("lane");
    }

    /** {@return the sum of all values in the subgroup} */
    public static int sum(int value) {
        throw outsideLaunch("sum");
    }

    /** {@return the sum of all values in the subgroup} */
    public static float sum(float value) {
        throw outsideLaunch("sum");
    }

    /** {@return the least value in the subgroup, as by {@code Math.min}} */
    public static int min(int value) {
        throw outsideLaunch("min");
    }

    /** {@return the least value in the subgroup, as by {@code Math.min}} */
    public static float min(float value) {
        throw outsideLaunch("min");
    }

    /** {@return the greatest value in the subgroup, as by {@code Math.max}} */
    public static int max(int value) {
        throw outsideLaunch("max");
    }

    /** {@return the greatest value in the subgroup, as by {@code Math.max}} */
    public static float max(float value) {
        throw outsideLaunch("max");
    }

    /** {@return the sum of the values in lower lanes, which is 0 for the first} */
    public static int exclusiveSum(int value) {
        throw outsideLaunch("exclusiveSum");
    }

    /** {@return the sum of the values in lower lanes, which is 0 for the first} */
    public static float exclusiveSum(float value) {
        throw outsideLaunch("exclusiveSum");
    }

    /** {@return the sum of the values in this lane and lower ones} */
    public static int inclusiveSum(int value) {
        throw outsideLaunch("inclusiveSum");
    }

    /** {@return the sum of the values in this lane and lower ones} */
    public static float inclusiveSum(float value) {
        throw outsideLaunch("inclusiveSum");
    }

    /** {@return whether the condition holds in at least one lane of the subgroup} */
    public static boolean any(boolean condition) {
        throw outsideLaunch("any");
    }

    /** {@return whether the condition holds in every lane of the subgroup} */
    public static boolean all(boolean condition) {
        throw outsideLaunch("all");
    }

    /** {@return the value in {@code lane}, which is taken modulo {@link #size()}; unspecified if that lane is missing} */
    public static int shuffle(int value, int lane) {
        throw outsideLaunch("shuffle");
    }

    /** {@return the value in {@code lane}, which is taken modulo {@link #size()}; unspecified if that lane is missing} */
    public static float shuffle(float value, int lane) {
        throw outsideLaunch("shuffle");
    }

    /** {@return {@code shuffle(value, lane() ^ mask)}} */
    public static int shuffleXor(int value, int mask) {
        throw outsideLaunch("shuffleXor");
    }

    /** {@return {@code shuffle(value, lane() ^ mask)}} */
    public static float shuffleXor(float value, int mask) {
        throw outsideLaunch("shuffleXor");
    }

    /**
     * {@return a mask in which bit {@code n} says whether the condition holds in lane {@code n}, for lanes below 64} Being
     * a {@code long}, it makes the kernel an emulated one on a device without the feature {@code i64}.
     */
    public static long ballot(boolean condition) {
        throw outsideLaunch("ballot");
    }

    private static IllegalStateException outsideLaunch(String operation) {
        return OutsideLaunch.failure("Subgroup." + operation);
    }
}
