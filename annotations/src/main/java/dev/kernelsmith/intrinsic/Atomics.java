package dev.kernelsmith.intrinsic;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/**
 * Indivisible updates of one element of a buffer or a shared array, which any number of invocations may make at once.
 *
 * <p>An atomic operation orders no other access: a plain read or write of the same element is still a race unless a
 * barrier lies between. The methods are atomic as plain Java too.
 */
public final class Atomics {
    private static final VarHandle INTS = MethodHandles.arrayElementVarHandle(int[].class);
    private static final VarHandle FLOATS = MethodHandles.arrayElementVarHandle(float[].class);

    private Atomics() {}

    /** Adds the value to the element, and returns the old element. */
    public static int add(int[] array, int index, int value) {
        return (int) INTS.getAndAdd(array, index, value);
    }

    /** Adds the value to the element, and returns the old element. */
    public static float add(float[] array, int index, float value) {
        return (float) FLOATS.getAndAdd(array, index, value);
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
    public static float min(float[] array, int index, float value) {
        float old;
        do {
            old = (float) FLOATS.getVolatile(array, index);
        } while (!FLOATS.weakCompareAndSet(array, index, old, Math.min(old, value)));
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
    public static float max(float[] array, int index, float value) {
        float old;
        do {
            old = (float) FLOATS.getVolatile(array, index);
        } while (!FLOATS.weakCompareAndSet(array, index, old, Math.max(old, value)));
        return old;
    }

    /** Stores {@code element & value}, and returns the old element. */
    public static int and(int[] array, int index, int value) {
        return (int) INTS.getAndBitwiseAnd(array, index, value);
    }

    /** Stores {@code element | value}, and returns the old element. */
    public static int or(int[] array, int index, int value) {
        return (int) INTS.getAndBitwiseOr(array, index, value);
    }

    /** Stores {@code element ^ value}, and returns the old element. */
    public static int xor(int[] array, int index, int value) {
        return (int) INTS.getAndBitwiseXor(array, index, value);
    }

    /** Stores the value, and returns the old element. */
    public static int exchange(int[] array, int index, int value) {
        return (int) INTS.getAndSet(array, index, value);
    }

    /** Stores the value if the element equals {@code expected}, and returns whether it did. It never fails spuriously. */
    public static boolean compareAndSet(int[] array, int index, int expected, int value) {
        return INTS.compareAndSet(array, index, expected, value);
    }
}
