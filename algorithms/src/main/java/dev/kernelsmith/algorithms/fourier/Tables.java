package dev.kernelsmith.algorithms.fourier;

import dev.kernelsmith.runtime.GpuBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntToLongFunction;

/** The roots of unity that a plan keeps on the device. They are worked out in doubles, and are the same on every JVM. */
final class Tables<A> implements AutoCloseable {
    private static final int BINARY = 0;

    private final Precision<A> precision;
    private final List<GpuBuffer<A>> all = new ArrayList<>();
    private final Map<Integer, GpuBuffer<A>> byRadix = new HashMap<>();

    Tables(Precision<A> precision) {
        this.precision = precision;
    }

    GpuBuffer<A> forBinaryPass() {
        return byRadix.computeIfAbsent(
                BINARY,
                key -> roots(
                        BinaryPass.TABLE_POWERS.size() * Pass.GROUP,
                        BinaryPass.TILE,
                        i -> (long) BinaryPass.TABLE_POWERS.get(i / Pass.GROUP) * (i % Pass.GROUP)));
    }

    GpuBuffer<A> forMixedPass(int radix) {
        return byRadix.computeIfAbsent(radix, key -> roots(radix, radix, i -> i));
    }

    /** @param power gives a place's power, or a negative number for a zero */
    GpuBuffer<A> roots(int count, long order, IntToLongFunction power) {
        GpuBuffer<A> table = precision.upload(2 * count, i -> part(power.applyAsLong(i / 2), order, i % 2));
        all.add(table);
        return table;
    }

    /** The angle is brought within an eighth of a turn in integers, since its rounding would cost several ULP. */
    private static double part(long power, long order, int imaginary) {
        if (power < 0) return 0;
        long quarters = (8 * power + order) / (2 * order);
        double angle = (4 * power - quarters * order) * (Math.PI / 2) / order;
        // The imaginary part is the cosine of a quarter turn more.
        long turn = quarters + imaginary;
        double value = turn % 2 == 0 ? StrictMath.cos(angle) : -StrictMath.sin(angle);
        return turn % 4 < 2 ? value : -value;
    }

    @Override
    public void close() {
        all.forEach(GpuBuffer::close);
    }
}
