package dev.kernelsmith.intrinsic;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class AtomicsTest {
    @Test
    void eachOperationReturnsTheOldElement() {
        int[] a = {0, 12};
        assertThat(Atomics.add(a, 1, 3)).isEqualTo(12);
        assertThat(Atomics.min(a, 1, -6)).isEqualTo(15);
        assertThat(Atomics.max(a, 1, 6)).isEqualTo(-6);
        assertThat(Atomics.and(a, 1, 3)).isEqualTo(6);
        assertThat(Atomics.or(a, 1, 10)).isEqualTo(2);
        assertThat(Atomics.xor(a, 1, 3)).isEqualTo(10);
        assertThat(Atomics.exchange(a, 1, 4)).isEqualTo(9);
        assertThat(Atomics.compareAndSet(a, 1, 5, 7)).isFalse();
        assertThat(Atomics.compareAndSet(a, 1, 4, 8)).isTrue();
        assertThat(a).containsExactly(0, 8);
    }

    @Test
    void eachOperationOnLongsAndDoublesReturnsTheOldElement() {
        long unit = 1L << 40;
        long[] a = {0, 12 * unit};
        assertThat(Atomics.add(a, 1, 3 * unit)).isEqualTo(12 * unit);
        assertThat(Atomics.min(a, 1, -6 * unit)).isEqualTo(15 * unit);
        assertThat(Atomics.max(a, 1, 6 * unit)).isEqualTo(-6 * unit);
        assertThat(Atomics.and(a, 1, 3 * unit)).isEqualTo(6 * unit);
        assertThat(Atomics.or(a, 1, 10 * unit)).isEqualTo(2 * unit);
        assertThat(Atomics.xor(a, 1, 3 * unit)).isEqualTo(10 * unit);
        assertThat(Atomics.exchange(a, 1, 4 * unit)).isEqualTo(9 * unit);
        assertThat(Atomics.compareAndSet(a, 1, 5 * unit, 7)).isFalse();
        assertThat(Atomics.compareAndSet(a, 1, 4 * unit, 8)).isTrue();
        assertThat(Atomics.get(a, 1)).isEqualTo(8);

        double[] d = {0, 1};
        assertThat(Atomics.add(d, 1, 0x1p-52)).isEqualTo(1);
        assertThat(Atomics.min(d, 1, -2)).isEqualTo(1 + 0x1p-52);
        assertThat(Atomics.max(d, 1, 3)).isEqualTo(-2);
        assertThat(Atomics.get(d, 1)).isEqualTo(3);
    }

    @Test
    void floatExtremesTreatNanAndSignedZeroAsMathDoes() {
        float[] a = {0f, -0f, 1f, Float.NaN};
        Atomics.min(a, 0, -0f);
        Atomics.max(a, 1, 0f);
        Atomics.min(a, 2, Float.NaN);
        Atomics.max(a, 3, 1f);
        assertThat(a).isEqualTo(new float[] {-0f, 0f, Float.NaN, Float.NaN});
    }

    @Test
    void noUpdateIsLostBetweenThreads() {
        int[] ints = new int[1];
        float[] floats = new float[1];
        IntStream.range(0, 1_000_000).parallel().forEach(i -> {
            Atomics.add(ints, 0, 1);
            Atomics.add(floats, 0, 1f);
        });
        assertThat(ints).containsExactly(1_000_000);
        assertThat(floats).containsExactly(1_000_000f);
    }
}
