package dev.kernelsmith.algorithms;

import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.GpuBuffer;
import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;

/** One of the four types of number. A test holds its elements as longs: integers as they are, and the others as their bits. */
record Kind<A>(Class<A> type, Function<Gpu, Numbers<A>> library) {
    static final Kind<int[]> INTS = new Kind<>(int[].class, Ints::new);
    static final Kind<long[]> LONGS = new Kind<>(long[].class, Longs::new);
    static final Kind<float[]> FLOATS = new Kind<>(float[].class, Floats::new);
    static final Kind<double[]> DOUBLES = new Kind<>(double[].class, Doubles::new);
    static final List<Kind<?>> ALL = List.of(INTS, LONGS, FLOATS, DOUBLES);

    Numbers<A> on(Gpu gpu) {
        return library.apply(gpu);
    }

    boolean isFloating() {
        return type == float[].class || type == double[].class;
    }

    boolean isWide() {
        return type == long[].class || type == double[].class;
    }

    /** The element that is nearest to a number. */
    long of(double value) {
        if (!isFloating()) return isWide() ? (long) value : (int) value;
        return isWide() ? Double.doubleToLongBits(value) : Float.floatToIntBits((float) value);
    }

    double real(long element) {
        return isWide() ? Double.longBitsToDouble(element) : Float.intBitsToFloat((int) element);
    }

    /** The element, with any NaN as Java's own. */
    long canonical(long element) {
        return isFloating() ? of(real(element)) : element;
    }

    int compare(long a, long b) {
        return isFloating() ? Double.compare(real(a), real(b)) : Long.compare(a, b);
    }

    long plus(long a, long b) {
        return isFloating() ? of(real(a) + real(b)) : narrow(a + b);
    }

    long times(long a, long b) {
        return isFloating() ? of(real(a) * real(b)) : narrow(a * b);
    }

    long min(long a, long b) {
        return isFloating() ? of(Math.min(real(a), real(b))) : Math.min(a, b);
    }

    long max(long a, long b) {
        return isFloating() ? of(Math.max(real(a), real(b))) : Math.max(a, b);
    }

    /** Elements whose sums are the same in any order: any integers, or else small whole numbers. */
    long[] summands(int length, int seed) {
        SplittableRandom random = new SplittableRandom(31L * length + seed);
        long[] elements = new long[length];
        Arrays.setAll(elements, i -> isFloating() ? of(random.nextInt(-8, 9)) : narrow(random.nextLong()));
        return elements;
    }

    /** Random bits, with edge values that repeat in every other place. Some of those differ only in their lowest bits. */
    long[] mixed(int length, int seed) {
        long[] edges = {
            of(Double.NaN),
            isFloating() ? -1 : of(-1),
            of(Double.POSITIVE_INFINITY),
            of(Double.NEGATIVE_INFINITY),
            of(-0.0),
            0,
            1,
            narrow(1L << 31),
            narrow(1L << 32)
        };
        SplittableRandom random = new SplittableRandom(31L * length + seed);
        long[] elements = new long[length];
        Arrays.setAll(
                elements, i -> i % 2 == 0 ? edges[random.nextInt(edges.length)] : quiet(narrow(random.nextLong())));
        return elements;
    }

    /** The indices of the elements in ascending or descending order, with equal ones as they were. */
    int[] order(long[] elements, boolean descending) {
        Comparator<Integer> ascending = (i, j) -> compare(elements[i], elements[j]);
        return IntStream.range(0, elements.length)
                .boxed()
                .sorted(descending ? ascending.reversed() : ascending)
                .mapToInt(i -> i)
                .toArray();
    }

    static long[] pick(long[] elements, int[] indices) {
        return IntStream.of(indices).mapToLong(i -> elements[i]).toArray();
    }

    GpuBuffer<A> allocate(Gpu gpu, int length) {
        return gpu.allocate(type, length);
    }

    GpuBuffer<A> upload(Gpu gpu, long... elements) {
        GpuBuffer<A> buffer = allocate(gpu, elements.length);
        write(buffer, elements);
        return buffer;
    }

    void write(GpuBuffer<A> buffer, long[] elements) {
        Object array = Array.newInstance(type.componentType(), elements.length);
        for (int i = 0; i < elements.length; i++) {
            if (array instanceof int[] ints) ints[i] = (int) elements[i];
            else if (array instanceof long[] longs) longs[i] = elements[i];
            else if (array instanceof float[] floats) floats[i] = Float.intBitsToFloat((int) elements[i]);
            else ((double[]) array)[i] = Double.longBitsToDouble(elements[i]);
        }
        buffer.write(type.cast(array));
    }

    long[] read(GpuBuffer<A> buffer) {
        Object array = buffer.read();
        if (array instanceof long[] longs) return longs;
        long[] elements = new long[buffer.length()];
        if (array instanceof int[] ints) Arrays.setAll(elements, i -> ints[i]);
        else if (array instanceof float[] floats) Arrays.setAll(elements, i -> Float.floatToRawIntBits(floats[i]));
        else Arrays.setAll(elements, i -> Double.doubleToRawLongBits(((double[]) array)[i]));
        return elements;
    }

    /** What a call puts in a buffer of one element. */
    long result(Gpu gpu, Consumer<GpuBuffer<A>> call) {
        try (GpuBuffer<A> result = upload(gpu, of(77))) {
            call.accept(result);
            return canonical(read(result)[0]);
        }
    }

    private long narrow(long value) {
        return isWide() ? value : (int) value;
    }

    /** Java may change a signalling NaN as it copies it. */
    private long quiet(long element) {
        return isFloating() && Double.isNaN(real(element)) ? -1 : element;
    }

    @Override
    public String toString() {
        return type.getSimpleName();
    }
}
