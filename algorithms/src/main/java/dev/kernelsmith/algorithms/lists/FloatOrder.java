package dev.kernelsmith.algorithms.lists;

import static dev.kernelsmith.algorithms.lists.Element.doubles;
import static dev.kernelsmith.algorithms.lists.Element.floats;

import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.GpuBuffer;
import dev.kernelsmith.runtime.Grid;
import java.util.function.Consumer;

/** Maps floats and doubles to integers that compare as {@link Float#compare} does: -0 before 0, and NaN last. */
final class FloatOrder {
    private FloatOrder() {}

    /**
     * Runs code that changes a buffer of ints or longs on any list. It gets a copy of floats or doubles as integers, which
     * is then copied back.
     *
     * @param ordered whether the integers are keys, or else the numbers' own bits
     */
    static void asIntegers(Gpu gpu, GpuBuffer<?> list, boolean ordered, Consumer<GpuBuffer<?>> change) {
        FloatOrderGpu kernels = new FloatOrderGpu(gpu);
        Grid grid = Grid.of(list.length());
        switch (Element.of(list)) {
            case INT, LONG -> change.accept(list);
            case FLOAT -> {
                try (GpuBuffer<int[]> bits = gpu.allocate(int[].class, list.length())) {
                    kernels.fromFloats(grid, ordered, floats(list), bits);
                    change.accept(bits);
                    kernels.toFloats(grid, ordered, bits, floats(list));
                }
            }
            case DOUBLE -> {
                try (GpuBuffer<long[]> bits = gpu.allocate(long[].class, list.length())) {
                    kernels.fromDoubles(grid, ordered, doubles(list), bits);
                    change.accept(bits);
                    kernels.toDoubles(grid, ordered, bits, doubles(list));
                }
            }
        }
    }

    @Kernel
    static void fromFloats(@GlobalId int i, boolean ordered, float[] values, int[] bits) {
        float value = values[i];
        bits[i] = ordered ? key(value) : Float.floatToRawIntBits(value);
    }

    @Kernel
    static void toFloats(@GlobalId int i, boolean ordered, int[] bits, float[] values) {
        int own = bits[i];
        values[i] = Float.intBitsToFloat(ordered ? flipNegative(own) : own);
    }

    @Kernel
    static void fromDoubles(@GlobalId int i, boolean ordered, double[] values, long[] bits) {
        double value = values[i];
        bits[i] = ordered ? key(value) : Double.doubleToRawLongBits(value);
    }

    @Kernel
    static void toDoubles(@GlobalId int i, boolean ordered, long[] bits, double[] values) {
        long own = bits[i];
        values[i] = Double.longBitsToDouble(ordered ? flipNegative(own) : own);
    }

    static int key(float value) {
        return flipNegative(Float.floatToIntBits(value));
    }

    static float value(int key) {
        return Float.intBitsToFloat(flipNegative(key));
    }

    private static int flipNegative(int bits) {
        return bits ^ ((bits >> (Integer.SIZE - 1)) & Integer.MAX_VALUE);
    }

    static long key(double value) {
        return flipNegative(Double.doubleToLongBits(value));
    }

    static double value(long key) {
        return Double.longBitsToDouble(flipNegative(key));
    }

    private static long flipNegative(long bits) {
        return bits ^ ((bits >> (Long.SIZE - 1)) & Long.MAX_VALUE);
    }
}
