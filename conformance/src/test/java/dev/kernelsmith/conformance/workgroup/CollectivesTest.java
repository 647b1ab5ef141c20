package dev.kernelsmith.conformance.workgroup;

import static dev.kernelsmith.conformance.harness.Arithmetic.groups;
import static dev.kernelsmith.conformance.harness.Arithmetic.tabulate;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kernelsmith.annotation.Axis;
import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.annotation.LocalId;
import dev.kernelsmith.annotation.Pad;
import dev.kernelsmith.annotation.Shared;
import dev.kernelsmith.annotation.WorkgroupId;
import dev.kernelsmith.conformance.harness.Device;
import dev.kernelsmith.conformance.harness.Extent;
import dev.kernelsmith.conformance.harness.KernelMethod;
import dev.kernelsmith.conformance.harness.Values;
import dev.kernelsmith.conformance.harness.WithAndWithoutSubgroups;
import dev.kernelsmith.intrinsic.Workgroup;
import dev.kernelsmith.runtime.Grid;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.BinaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The operations of {@code Workgroup} on every type, with workgroups that subgroups do and do not divide. */
class CollectivesTest {
    private static final int RESULTS = 5;

    static void onInts(int i, int from, int[] x, int[] out) {
        int v = x[i];
        out[RESULTS * i] = Workgroup.sum(v);
        out[RESULTS * i + 1] = Workgroup.min(v);
        out[RESULTS * i + 2] = Workgroup.max(v);
        out[RESULTS * i + 3] = Workgroup.exclusiveSum(v);
        out[RESULTS * i + 4] = Workgroup.broadcast(v, from);
    }

    @Kernel(workgroupSize = 1)
    static void ints1(@GlobalId int i, int from, @Pad(7) int[] x, int[] out) {
        onInts(i, from, x, out);
    }

    @Kernel(workgroupSize = 5)
    static void ints5(@GlobalId int i, int from, @Pad(7) int[] x, int[] out) {
        onInts(i, from, x, out);
    }

    @Kernel(workgroupSize = 100)
    static void ints100(@GlobalId int i, int from, @Pad(7) int[] x, int[] out) {
        onInts(i, from, x, out);
    }

    @Kernel
    static void ints256(@GlobalId int i, int from, @Pad(7) int[] x, int[] out) {
        onInts(i, from, x, out);
    }

    @WithAndWithoutSubgroups
    void intsAtEverySize(Device device) {
        for (int group : new int[] {1, 5, 100, 256}) {
            for (int size : Extent.sizesAround(group)) {
                int[] x = new SplittableRandom(size).ints(size).toArray();
                int[] out = new int[RESULTS * size];
                KernelMethod.of(CollectivesTest.class, "ints" + group)
                        .launchWithArrays(device.gpu(), Extent.of(size), new Object[] {size % group, x, out});
                List<Integer> values = IntStream.range(0, groups(size, group) * group)
                        .mapToObj(i -> i < size ? x[i] : 7)
                        .toList();
                List<Integer> expected = sequential(values, group, size % group, 0, Integer::sum, Math::min, Math::max);
                assertThat(out)
                        .as("%d in workgroups of %d", size, group)
                        .isEqualTo(tabulate(out.length, expected::get));
            }
        }
    }

    @Kernel(workgroupSize = {5, 3, 3})
    static void volume(
            @LocalId int x,
            @LocalId(Axis.Y) int y,
            @LocalId(Axis.Z) int z,
            @WorkgroupId(Axis.Y) int group,
            int[] values,
            int[] out) {
        onInts(group * 45 + (z * 3 + y) * 5 + x, 23, values, out);
    }

    @WithAndWithoutSubgroups
    void theFlatIndexRunsAlongXFirst(Device device) {
        int[] x = new SplittableRandom(1).ints(90).toArray();
        int[] out = new int[RESULTS * x.length];
        new CollectivesTestGpu(device.gpu()).volume(Grid.workgroups(1, 2), x, out);
        List<Integer> expected =
                sequential(Arrays.stream(x).boxed().toList(), 45, 23, 0, Integer::sum, Math::min, Math::max);
        assertThat(out).isEqualTo(tabulate(out.length, expected::get));
    }

    @Kernel(workgroupSize = 70)
    static void longs(@GlobalId int i, long[] x, long[] out) {
        out[RESULTS * i] = Workgroup.sum(x[i]);
        out[RESULTS * i + 1] = Workgroup.min(x[i]);
        out[RESULTS * i + 2] = Workgroup.max(x[i]);
        out[RESULTS * i + 3] = Workgroup.exclusiveSum(x[i]);
        out[RESULTS * i + 4] = Workgroup.broadcast(x[i], 69);
    }

    @WithAndWithoutSubgroups
    void longsCarryAndWrap(Device device) {
        long[] x = new SplittableRandom(1).longs(210).toArray();
        long[] out = new long[RESULTS * x.length];
        new CollectivesTestGpu(device.gpu()).longs(Grid.of(x.length), x, out);
        assertThat(Arrays.stream(out).boxed().toList())
                .isEqualTo(sequential(Arrays.stream(x).boxed().toList(), 70, 69, 0L, Long::sum, Math::min, Math::max));
    }

    @Kernel(workgroupSize = 70)
    static void floats(@GlobalId int i, double[] x, double[] out) {
        float v = (float) x[i];
        out[RESULTS * i] = Workgroup.sum(v);
        out[RESULTS * i + 1] = Workgroup.min(v);
        out[RESULTS * i + 2] = Workgroup.max(v);
        out[RESULTS * i + 3] = Workgroup.exclusiveSum(v);
        out[RESULTS * i + 4] = Workgroup.broadcast(v, 33);
    }

    @Kernel(workgroupSize = 70)
    static void doubles(@GlobalId int i, double[] x, double[] out) {
        out[RESULTS * i] = Workgroup.sum(x[i]);
        out[RESULTS * i + 1] = Workgroup.min(x[i]);
        out[RESULTS * i + 2] = Workgroup.max(x[i]);
        out[RESULTS * i + 3] = Workgroup.exclusiveSum(x[i]);
        out[RESULTS * i + 4] = Workgroup.broadcast(x[i], 33);
    }

    /** The sums are exact in any order. One workgroup has a NaN, one an infinity, and two have only one sign. */
    @WithAndWithoutSubgroups
    void realsWithSpecialValues(Device device) {
        for (String kernel : List.of("floats", "doubles")) {
            int range = kernel.equals("floats") ? 1000 : Integer.MAX_VALUE;
            double[] x = new SplittableRandom(1)
                    .ints(350, -range, range)
                    .mapToDouble(n -> n / 4.0)
                    .toArray();
            x[40] = Double.NaN;
            x[75] = Double.POSITIVE_INFINITY;
            for (int i = 140; i < 280; i++) x[i] = Math.copySign(Math.abs(x[i]) + 1, i - 210);
            double[] out = new double[RESULTS * x.length];
            KernelMethod.of(CollectivesTest.class, kernel)
                    .launchWithArrays(device.gpu(), Extent.of(x.length), new Object[] {x, out});
            double[] expected =
                    sequential(Arrays.stream(x).boxed().toList(), 70, 33, 0.0, Double::sum, Math::min, Math::max)
                            .stream()
                            .mapToDouble(value -> value)
                            .toArray();
            assertThat(Values.difference(new Object[] {expected}, new Object[] {out}))
                    .as(kernel)
                    .isEmpty();
        }
    }

    @Kernel(workgroupSize = 70)
    static void zeros(@GlobalId int i, float[] x, int[] out) {
        out[2 * i] = Float.floatToIntBits(Workgroup.min(x[i]));
        out[2 * i + 1] = Float.floatToIntBits(Workgroup.max(-x[i]));
    }

    @WithAndWithoutSubgroups
    void negativeZeroIsTheSmaller(Device device) {
        float[] x = new float[70];
        x[50] = -0f;
        int[] out = new int[140];
        new CollectivesTestGpu(device.gpu()).zeros(Grid.of(70), x, out);
        assertThat(out).isEqualTo(tabulate(140, n -> n % 2 == 0 ? Integer.MIN_VALUE : 0));
    }

    @Kernel(workgroupSize = 70)
    static void votes(@GlobalId int i, @LocalId int lane, @WorkgroupId int group, int[] out) {
        boolean chosen = lane == group;
        out[i] = (Workgroup.any(chosen) ? 1 : 0)
                + (Workgroup.all(!chosen) ? 2 : 0)
                + (Workgroup.broadcast(chosen, 3) ? 4 : 0);
    }

    @WithAndWithoutSubgroups
    void anyOneInvocationDecidesAVote(Device device) {
        int[] out = new int[71 * 70];
        new CollectivesTestGpu(device.gpu()).votes(Grid.of(out.length), out);
        assertThat(out).isEqualTo(tabulate(out.length, i -> i / 70 == 70 ? 2 : i / 70 == 3 ? 5 : 1));
    }

    @Kernel(workgroupSize = 70)
    static void chained(@GlobalId int i, @LocalId int lane, @Shared(70) int[] tile, int rounds, int[] out) {
        int total = 0;
        for (int round = 0; round < rounds; round++) {
            tile[lane] = lane + round;
            total += Workgroup.max(Workgroup.exclusiveSum(round)) + tile[69 - lane];
            total += Workgroup.sum(1);
        }
        out[i] = total;
    }

    @WithAndWithoutSubgroups
    void eachCollectiveIsABarrierAndMayFollowAnother(Device device) {
        int[] out = new int[140];
        new CollectivesTestGpu(device.gpu()).chained(Grid.of(out.length), 11, out);
        assertThat(out)
                .isEqualTo(tabulate(
                        out.length,
                        i -> IntStream.range(0, 11)
                                .map(round -> 69 * round + (69 - i % 70 + round) + 70)
                                .sum()));
    }

    /** The five results of each invocation in turn. */
    private static <T> List<T> sequential(
            List<T> values,
            int group,
            int from,
            T zero,
            BinaryOperator<T> sum,
            BinaryOperator<T> min,
            BinaryOperator<T> max) {
        List<T> results = new ArrayList<>();
        for (int start = 0; start < values.size(); start += group) {
            List<T> members = values.subList(start, start + group);
            List<T> reduced = Stream.of(sum, min, max)
                    .map(operator -> members.stream().reduce(operator).orElseThrow())
                    .toList();
            T before = zero;
            for (T member : members) {
                results.addAll(reduced);
                results.add(before);
                results.add(members.get(from));
                before = sum.apply(before, member);
            }
        }
        return results;
    }
}
