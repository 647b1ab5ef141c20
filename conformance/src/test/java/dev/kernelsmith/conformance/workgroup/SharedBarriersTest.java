package dev.kernelsmith.conformance.workgroup;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.conformance.harness.Device;
import dev.kernelsmith.conformance.harness.Extent;
import dev.kernelsmith.conformance.harness.KernelMethod;
import dev.kernelsmith.conformance.harness.WithAndWithoutSubgroups;
import dev.kernelsmith.intrinsic.Workgroup;
import java.util.Arrays;
import java.util.LongSummaryStatistics;
import java.util.SplittableRandom;

/** Sums, minima and maxima that follow each other closely, with no scan among them, so that they save barriers. */
class SharedBarriersTest {
    private static final int RESULTS = 4;
    private static final int PASSES = 9;

    static void reduce(int i, int passes, long[] x, long[] out) {
        long v = x[i];
        long sum = v;
        int least = (int) (v >> 20);
        sum = Workgroup.sum(sum);
        least = Workgroup.min(least);
        long most = Workgroup.max(v);
        double real = Workgroup.sum((double) v);
        out[RESULTS * i] = sum + least + 3 * most + 5 * (long) real;
        out[RESULTS * i + 1] = Workgroup.min(v - Workgroup.max(v));
        long running = 0;
        for (int pass = 0; pass < passes; pass++) running += Workgroup.sum(v * pass + running % 7);
        out[RESULTS * i + 2] = running;
        // These are more than there is scratch memory for.
        out[RESULTS * i + 3] = Workgroup.max(-v) + Workgroup.sum(2 * v) + Workgroup.max(v + 1);
    }

    @Kernel(workgroupSize = 8)
    static void of8(@GlobalId int i, int passes, long[] x, long[] out) {
        reduce(i, passes, x, out);
    }

    @Kernel(workgroupSize = 50)
    static void of50(@GlobalId int i, int passes, long[] x, long[] out) {
        reduce(i, passes, x, out);
    }

    @Kernel(workgroupSize = 64)
    static void of64(@GlobalId int i, int passes, long[] x, long[] out) {
        reduce(i, passes, x, out);
    }

    @Kernel(workgroupSize = 512)
    static void of512(@GlobalId int i, int passes, long[] x, long[] out) {
        reduce(i, passes, x, out);
    }

    @WithAndWithoutSubgroups
    void eachGetsItsOwnResult(Device device) {
        for (int group : new int[] {8, 50, 64, 512}) {
            long[] x = new SplittableRandom(group)
                    .longs(3L * group, -1L << 40, 1L << 40)
                    .toArray();
            long[] out = new long[RESULTS * x.length];
            KernelMethod.of(getClass(), "of" + group)
                    .launchWithArrays(device.gpu(), Extent.of(x.length), new Object[] {PASSES, x, out});
            for (int i = 0; i < x.length; i++) {
                int first = i / group * group;
                assertThat(Arrays.copyOfRange(out, RESULTS * i, RESULTS * (i + 1)))
                        .as("invocation %d in workgroups of %d", i, group)
                        .isEqualTo(
                                expected(Arrays.stream(x, first, first + group).summaryStatistics()));
            }
        }
    }

    private static long[] expected(LongSummaryStatistics all) {
        long running = 0;
        for (int pass = 0; pass < PASSES; pass++) running += all.getSum() * pass + running % 7 * all.getCount();
        return new long[] {
            6 * all.getSum() + (all.getMin() >> 20) + 3 * all.getMax(),
            all.getMin() - all.getMax(),
            running,
            -all.getMin() + 2 * all.getSum() + all.getMax() + 1
        };
    }
}
