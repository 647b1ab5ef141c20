package dev.kernelsmith.intrinsic;

/**
 * What the invocations of one workgroup do together.
 *
 * <p>Every invocation of the workgroup must reach the same call, the same number of times; the build refuses a call under
 * a condition that can differ between them. Invocations past the grid take part like the rest. Every operation but
 * {@link #inGrid()} is also a {@link #barrier()}.
 *
 * <p>The results are equal across the workgroup, apart from those of {@code exclusiveSum}, so they may control a loop
 * with barriers in it:
 *
 * <pre>
 * while (Workgroup.any(changed)) { ... }
 * while (Workgroup.broadcast(flag[0], 0) != 0) { ... }
 * </pre>
 *
 * <p>The <i>flat local index</i> numbers the invocations of a workgroup from 0, with X running fastest. The order in
 * which floating-point values are added is the device's.
 *
 * <p>These methods work only in a launch. Called as plain Java, they throw {@link IllegalStateException}.
 */
@SuppressWarnings("DoNotCallSuggester") // A launch replaces the calls.
public final class Workgroup {
    private Workgroup() {}

    /** Waits for the whole workgroup, and makes its writes to shared arrays and buffers visible within it. */
    public static void barrier() {
        throw outsideLaunch("barrier");
    }

    /** {@return false in an invocation that only fills up a workgroup at the edge of the grid} */
    public static boolean inGrid() {
        throw outsideLaunch("inGrid");
    }

    /** {@return the sum of all values in the workgroup} */
    public static int sum(int value) {
        throw outsideLaunch("sum");
    }

    /** {@return the sum of all values in the workgroup} */
    public static long sum(long value) {
        throw outsideLaunch("sum");
    }

    /** {@return the sum of all values in the workgroup} */
    public static float sum(float value) {
        throw outsideLaunch("sum");
    }

    /** {@return the sum of all values in the workgroup} */
    public static double sum(double value) {
        throw outsideLaunch("sum");
    }

    /** {@return the least value in the workgroup, as by {@code Math.min}} */
    public static int min(int value) {
        throw outsideLaunch("min");
    }

    /** {@return the least value in the workgroup, as by {@code Math.min}} */
    public static long min(long value) {
        throw outsideLaunch("min");
    }

    /** {@return the least value in the workgroup, as by {@code Math.min}} */
    public static float min(float value) {
        throw outsideLaunch("min");
    }

    /** {@return the least value in the workgroup, as by {@code Math.min}} */
    public static double min(double value) {
        throw outsideLaunch("min");
    }

    /** {@return the greatest value in the workgroup, as by {@code Math.max}} */
    public static int max(int value) {
        throw outsideLaunch("max");
    }

    /** {@return the greatest value in the workgroup, as by {@code Math.max}} */
    public static long max(long value) {
        throw outsideLaunch("max");
    }

    /** {@return the greatest value in the workgroup, as by {@code Math.max}} */
    public static float max(float value) {
        throw outsideLaunch("max");
    }

    /** {@return the greatest value in the workgroup, as by {@code Math.max}} */
    public static double max(double value) {
        throw outsideLaunch("max");
    }

    /** {@return the sum of the values at lower flat local indices, which is 0 for the first} */
    public static int exclusiveSum(int value) {
        throw outsideLaunch("exclusiveSum");
    }

    /** {@return the sum of the values at lower flat local indices, which is 0 for the first} */
    public static long exclusiveSum(long value) {
        throw outsideLaunch("exclusiveSum");
    }

    /** {@return the sum of the values at lower flat local indices, which is 0 for the first} */
    public static float exclusiveSum(float value) {
        throw outsideLaunch("exclusiveSum");
    }

    /** {@return the sum of the values at lower flat local indices, which is 0 for the first} */
    public static double exclusiveSum(double value) {
        throw outsideLaunch("exclusiveSum");
    }

    /**
     * Gives every invocation the value of one of them.
     *
     * @param value this invocation's value
     * @param fromLocalIndex a flat local index, equal across the workgroup; one outside the workgroup is a fault
     * @return the value of the invocation at that index
     */
    public static int broadcast(int value, int fromLocalIndex) {
        throw outsideLaunch("broadcast");
    }

    /**
     * Gives every invocation the value of one of them.
     *
     * @param value this invocation's value
     * @param fromLocalIndex a flat local index, equal across the workgroup; one outside the workgroup is a fault
     * @return the value of the invocation at that index
     */
    public static long broadcast(long value, int fromLocalIndex) {
        throw outsideLaunch("broadcast");
    }

    /**
     * Gives every invocation the value of one of them.
     *
     * @param value this invocation's value
     * @param fromLocalIndex a flat local index, equal across the workgroup; one outside the workgroup is a fault
     * @return the value of the invocation at that index
     */
    public static float broadcast(float value, int fromLocalIndex) {
        throw outsideLaunch("broadcast");
    }

    /**
     * Gives every invocation the value of one of them.
     *
     * @param value this invocation's value
     * @param fromLocalIndex a flat local index, equal across the workgroup; one outside the workgroup is a fault
     * @return the value of the invocation at that index
     */
    public static double broadcast(double value, int fromLocalIndex) {
        throw outsideLaunch("broadcast");
    }

    /**
     * Gives every invocation the value of one of them.
     *
     * @param value this invocation's value
     * @param fromLocalIndex a flat local index, equal across the workgroup; one outside the workgroup is a fault
     * @return the value of the invocation at that index
     */
    public static boolean broadcast(boolean value, int fromLocalIndex) {
        throw outsideLaunch("broadcast");
    }

    /** {@return whether the condition holds in at least one invocation of the workgroup} */
    public static boolean any(boolean condition) {
        throw outsideLaunch("any");
    }

    /** {@return whether the condition holds in every invocation of the workgroup} */
    public static boolean all(boolean condition) {
        throw outsideLaunch("all");
    }

    /** {@return the flat local index} Like the next two, it serves only the body of {@link MatrixTile}. */
    static int flatIndex() {
        throw OutsideLaunch.failure("MatrixTile");
    }

    /** {@return the workgroup's size along X} */
    static int width() {
        throw OutsideLaunch.failure("MatrixTile");
    }

    /** {@return the number of its rows along X} */
    static int height() {
        throw OutsideLaunch.failure("MatrixTile");
    }

    private static IllegalStateException outsideLaunch(String operation) {
        return OutsideLaunch.failure("Workgroup." + operation);
    }
}
