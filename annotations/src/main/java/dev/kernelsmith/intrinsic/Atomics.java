package dev.kernelsmith.intrinsic;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/**
 * Indivisible reads and updates of one element of a buffer or a shared array, which any number of invocations may make at once.
 *
 * <p>An atomic operation orders no other access: a plain write of the same element is still a race unless a barrier lies
 * between, and so is a plain read beside an update. The methods are atomic as plain Java too.
 *
 * <p>The methods on longs and doubles need the device feature {@code atomics64}, which CUDA and the JVM devices have. Only
 * an {@code add} on longs whose result is unused runs on every device that has longs.
 */
public final class Atomics {
    private static final VarHandle INTS = MethodHandles.arrayElementVarHandle(int[].class);
    private static final VarHandle LONGS = MethodHandles.arrayElementVarHandle(long[].class);
    private static final VarHandle FLOATS = MethodHandles.arrayElementVarHandle(float[].class);
    private static final VarHandle DOUBLES = MethodHandles.arrayElementVarHandle(double[].class);

    private Atomics() {}

    /** Returns the element, which other invocations may be updating. */
    public static int get(int[] array, int index) {
        return (int) INTS.getVolatile(array, index);
    }

    /** Returns the element, which other invocations may be updating. */
    public static long get(long[] array, int index) {
        return (long) LONGS.getVolatile(array, index);
    }

    /** Returns the element, which other invocations may be updating. */
    public static float get(float[] array, int index) {
        return (float) FLOATS.getVolatile(array, index);
    }

    /** Returns the element, which other invocations may be updating. */
    public static double get(double[] array, int index) {
        return (double) DOUBLES.getVolatile(array, index);
    }

    /** Adds the value to the element, and returns the old element. */
    public static int add(int[] array, int index, int value) {
        return (int) INTS.getAndAdd(array, index, value);
    }

    /**
     * Adds the value to the element, and returns the old element. A kernel that ignores the result does not need the
     * feature {@code atomics64} for this call.
     */
    public static long add(long[] array, int index, long value) {
        return (long) LONGS.getAndAdd(array, index, value);
    }

    /** Adds the value to the element, and returns the old element. */
    public static float add(float[] array, int index, float value) {
        return (float) FLOATS.getAndAdd(array, index, value);
    }

    /** Adds the value to the element, and returns the old element. */
    public static double add(double[] array, int index, double value) {
        return (double) DOUBLES.getAndAdd(array, index, value);
    }

    /** Stores {@code Math.min} of the element and the value, and returns the old element. */
    public static int min(int[] array, int index, int value) {
        int old;
        do {
            old = (int) INTS.getVolatile(array, index);
        } while (!INTS.weakCompareAndSet(array, index, old, Math.min(old, value)));
        return old;
    }

    /** Stores {@code Math.min} of the element and the value, and returns the old element. */
    public static long min(long[] array, int index, long value) {
        long old;
        do {
            old = (long) LONGS.getVolatile(array, index);
        } while (!LONGS.weakCompareAndSet(array, index, old, Math.min(old, value)));
        return old;
    }

    /** Stores {@code Math.min} of the element and the value, and returns the old element. */
    public static float min(float[] array, int index, float value) {
        float old;
        do {
            old = (float) FLOATS.getVolatile(array, index);
        } while (!FLOATS.weakCompareAndSet(array, index, old, Math.min(old, value)));
        return old;
    }

    /** Stores {@code Math.min} of the element and the value, and returns the old element. */
    public static double min(double[] array, int index, double value) {
        double old;
        do {
            old = (double) DOUBLES.getVolatile(array, index);
        } while (!DOUBLES.weakCompareAndSet(array, index, old, Math.min(old, value)));
        return old;
    }

    /** Stores {@code Math.max} of the element and the value, and returns the old element. */
    public static int max(int[] array, int index, int value) {
        int old;
        do {
            old = (int) INTS.getVolatile(array, index);
        } while (!INTS.weakCompareAndSet(array, index, old, Math.max(old, value)));
        return old;
    }

    /** Stores {@code Math.max} of the element and the value, and returns the old element. */
    public static long max(long[] array, int index, long value) {
        long old;
        do {
            old = (long) LONGS.getVolatile(array, index);
        } while (!LONGS.weakCompareAndSet(array, index, old, Math.max(old, value)));
        return old;
    }

    /** Stores {@code Math.max} of the element and the value, and returns the old element. */
    public static float max(float[] array, int index, float value) {
        float old;
        do {
            old = (float) FLOATS.getVolatile(array, index);
        } while (!FLOATS.weakCompareAndSet(array, index, old, Math.max(old, value)));
        return old;
    }

    /** Stores {@code Math.max} of the element and the value, and returns the old element. */
    public static double max(double[] array, int index, double value) {
        double old;
        do {
            old = (double) DOUBLES.getVolatile(array, index);
        } while (!DOUBLES.weakCompareAndSet(array, index, old, Math.max(old, value)));
        return old;
    }

    /** Stores {@code element & value}, and returns the old element. */
    public static int and(int[] array, int index, int value) {
        return (int) INTS.getAndBitwiseAnd(array, index, value);
    }

    /** Stores {@code element & value}, and returns the old element. */
    public static long and(long[] array, int index, long value) {
        return (long) LONGS.getAndBitwiseAnd(array, index, value);
    }

    /** Stores {@code element | value}, and returns the old element. */
    public static int or(int[] array, int index, int value) {
        return (int) INTS.getAndBitwiseOr(array, index, value);
    }

    /** Stores {@code element | value}, and returns the old element. */
    public static long or(long[] array, int index, long value) {
        return (long) LONGS.getAndBitwiseOr(array, index, value);
    }

    /** Stores {@code element ^ value}, and returns the old element. */
    public static int xor(int[] array, int index, int value) {
        return (int) INTS.getAndBitwiseXor(array, index, value);
    }

    /** Stores {@code element ^ value}, and returns the old element. */
    public static long xor(long[] array, int index, long value) {
        return (long) LONGS.getAndBitwiseXor(array, index, value);
    }

    /** Stores the value, and returns the old element. */
    public static int exchange(int[] array, int index, int value) {
        return (int) INTS.getAndSet(array, index, value);
    }

    /** Stores the value, and returns the old element. */
    public static long exchange(long[] array, int index, long value) {
        return (long) LONGS.getAndSet(array, index, value);
    }

    /** Stores the value if the element equals {@code expected}, and returns whether it did. It never fails spuriously. */
    public static boolean compareAndSet(int[] array, int index, int expected, int value) {
        return INTS.compareAndSet(array, index, expected, value);
    }

    /** Stores the value if the element equals {@code expected}, and returns whether it did. It never fails spuriously. */
    public static boolean compareAndSet(long[] array, int index, long expected, long value) {
        return LONGS.compareAndSet(array, index, expected, value);
    }
}
