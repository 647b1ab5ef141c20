package dev.kernelsmith.conformance.workgroup;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.annotation.Pad;
import dev.kernelsmith.conformance.harness.Device;
import dev.kernelsmith.conformance.harness.Extent;
import dev.kernelsmith.conformance.harness.Inputs;
import dev.kernelsmith.conformance.harness.KernelMethod;
import dev.kernelsmith.conformance.harness.Values;
import dev.kernelsmith.intrinsic.Atomics;
import dev.kernelsmith.intrinsic.Subgroup;
import dev.kernelsmith.runtime.Grid;
import java.util.Arrays;
import java.util.Comparator;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * The operations of {@code Subgroup}. Which invocations share one is the device's choice, so each kernel also reports
 * its place: the id of its subgroup's first lane, its own lane, and the size.
 */
class SubgroupTest {
    private static final String DEVICES = "dev.kernelsmith.conformance.harness.Device#selectedAndEmulating";
    private static final int PLACE = 3;
    private static final int RESULTS = 9;

    static void report(int i, int[] places) {
        places[PLACE * i] = Subgroup.shuffle(i, 0);
        places[PLACE * i + 1] = Subgroup.lane();
        places[PLACE * i + 2] = Subgroup.size();
    }

    static void onInts(int i, int[] x, int[] places, long[] out) {
        report(i, places);
        int v = x[i];
        out[RESULTS * i] = Subgroup.sum(v);
        out[RESULTS * i + 1] = Subgroup.min(v);
        out[RESULTS * i + 2] = Subgroup.max(v);
        out[RESULTS * i + 3] = Subgroup.exclusiveSum(v);
        out[RESULTS * i + 4] = Subgroup.inclusiveSum(v);
        out[RESULTS * i + 5] = Subgroup.shuffle(v, v);
        out[RESULTS * i + 6] = Subgroup.shuffleXor(v, 1);
        out[RESULTS * i + 7] = Subgroup.ballot(v > 0);
        out[RESULTS * i + 8] = (Subgroup.any(v % 16 == 0) ? 1 : 0) + (Subgroup.all(v % 16 != 1) ? 2 : 0);
    }

    @Kernel(workgroupSize = 128)
    static void ints128(@GlobalId int i, int[] x, int[] places, long[] out) {
        onInts(i, x, places, out);
    }

    @Kernel(workgroupSize = 37)
    static void ints37(@GlobalId int i, int[] x, int[] places, long[] out) {
        onInts(i, x, places, out);
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource(DEVICES)
    void intsInFullAndPartlyEmptySubgroups(Device device) {
        for (int group : new int[] {128, 37}) {
            int[] x = new SplittableRandom(group).ints(3 * group).toArray();
            int[] places = new int[PLACE * x.length];
            long[] out = new long[RESULTS * x.length];
            KernelMethod.of(SubgroupTest.class, "ints" + group)
                    .launchWithArrays(device.gpu(), Extent.of(x.length), new Object[] {x, places, out});
            for (int i = 0; i < x.length; i++) {
                int[] members = Arrays.stream(members(places, i, group))
                        .map(id -> x[id])
                        .toArray();
                int lane = places[PLACE * i + 1];
                int source = Math.floorMod(x[i], places[PLACE * i + 2]);
                long[] actual = Arrays.copyOfRange(out, RESULTS * i, RESULTS * (i + 1));
                assertThat(actual)
                        .as("invocation %d in workgroups of %d", i, group)
                        .containsExactly(
                                IntStream.of(members).sum(),
                                IntStream.of(members).min().orElseThrow(),
                                IntStream.of(members).max().orElseThrow(),
                                IntStream.of(members).limit(lane).sum(),
                                IntStream.of(members).limit(lane + 1).sum(),
                                source < members.length ? members[source] : actual[5],
                                (lane ^ 1) < members.length ? members[lane ^ 1] : actual[6],
                                IntStream.range(0, Math.min(64, members.length))
                                        .mapToLong(n -> members[n] > 0 ? 1L << n : 0)
                                        .sum(),
                                (IntStream.of(members).anyMatch(v -> v % 16 == 0) ? 1 : 0)
                                        + (IntStream.of(members).allMatch(v -> v % 16 != 1) ? 2 : 0));
            }
        }
    }

    @Kernel(workgroupSize = 128)
    static void floats(@GlobalId int i, float[] x, int[] places, float[] out) {
        report(i, places);
        out[7 * i] = Subgroup.sum(x[i]);
        out[7 * i + 1] = Subgroup.min(x[i]);
        out[7 * i + 2] = Subgroup.max(x[i]);
        out[7 * i + 3] = Subgroup.exclusiveSum(x[i]);
        out[7 * i + 4] = Subgroup.inclusiveSum(x[i]);
        out[7 * i + 5] = Subgroup.shuffle(x[i], Subgroup.lane() + 1);
        out[7 * i + 6] = Subgroup.shuffleXor(x[i], 3);
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource(DEVICES)
    void floatsWithSpecialValues(Device device) {
        float[] x = Inputs.floats("x", 384);
        x[3] = Float.NaN;
        x[130] = Float.NEGATIVE_INFINITY;
        int[] places = new int[PLACE * x.length];
        float[] out = new float[7 * x.length];
        new SubgroupTestGpu(device.gpu()).floats(Grid.of(x.length), x, places, out);
        float[] expected = new float[out.length];
        for (int i = 0; i < x.length; i++) {
            double[] members = Arrays.stream(members(places, i, 128))
                    .mapToDouble(id -> x[id])
                    .toArray();
            int lane = places[PLACE * i + 1];
            expected[7 * i] = (float) DoubleStream.of(members).sum();
            expected[7 * i + 1] = (float) DoubleStream.of(members).min().orElseThrow();
            expected[7 * i + 2] = (float) DoubleStream.of(members).max().orElseThrow();
            expected[7 * i + 3] = (float) DoubleStream.of(members).limit(lane).sum();
            expected[7 * i + 4] =
                    (float) DoubleStream.of(members).limit(lane + 1).sum();
            expected[7 * i + 5] = (float) members[(lane + 1) % members.length];
            expected[7 * i + 6] = (float) members[lane ^ 3];
        }
        assertThat(Values.difference(new Object[] {expected}, new Object[] {out}))
                .isEmpty();
    }

    @Kernel(workgroupSize = 128)
    static void butterflySum(@GlobalId int i, @Pad(1000) int[] x, int[] total) {
        int sum = x[i];
        for (int gap = 1; gap < Subgroup.size(); gap *= 2) sum += Subgroup.shuffleXor(sum, gap);
        if (Subgroup.lane() == 0) Atomics.add(total, 0, sum);
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource(DEVICES)
    void thosePastTheGridTakePart(Device device) {
        for (int size : Extent.sizesAround(128)) {
            int[] x = Inputs.ints("x", size);
            int[] total = new int[1];
            new SubgroupTestGpu(device.gpu()).butterflySum(Grid.of(size), x, total);
            assertThat(total).containsExactly(IntStream.of(x).sum() + 1000 * Math.floorMod(-size, 128));
        }
    }

    /** The ids in this invocation's subgroup, by lane. */
    private static int[] members(int[] places, int i, int group) {
        int size = places[PLACE * i + 2];
        int[] ids = IntStream.range(0, places.length / PLACE)
                .filter(id -> places[PLACE * id] == places[PLACE * i])
                .boxed()
                .sorted(Comparator.comparingInt(id -> places[PLACE * id + 1]))
                .mapToInt(id -> id)
                .toArray();
        assertThat(Integer.bitCount(size)).as("bits in the size %d", size).isOne();
        assertThat(ids.length).isIn(size, group % size);
        for (int lane = 0; lane < ids.length; lane++) {
            if (places[PLACE * ids[lane] + 1] != lane || ids[lane] / group != i / group) {
                fail(
                        "The subgroup of %d is %s, which are not the first lanes in one workgroup",
                        i, Arrays.toString(ids));
            }
        }
        return ids;
    }
}
