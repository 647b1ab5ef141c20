package dev.kernelsmith.runtime.checked;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.annotation.LocalId;
import dev.kernelsmith.annotation.Shared;
import dev.kernelsmith.intrinsic.Workgroup;
import dev.kernelsmith.runtime.Grid;
import dev.kernelsmith.runtime.KernelFaultException;
import dev.kernelsmith.runtime.PerformanceReport;
import dev.kernelsmith.runtime.jvm.Described;
import dev.kernelsmith.runtime.jvm.Described.In;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PerformanceReportTest {
    @Kernel
    static void branches(@GlobalId int i, int[] out) {
        int value = i; // all lanes
        if (i % 4 == 0) {
            value *= 3; // a quarter of the lanes
        }
        if (i / 32 == 1) {
            value++; // one whole warp
        }
        for (int pass = 0; pass <= i % 2; pass++) {
            value += pass; // one or two passes
        }
        out[i] = i % 2 == 0 ? triple(value) : triple(-value);
    }

    static int triple(int value) {
        return 3 * value; // called from both arms
    }

    @Test
    void countsTheLanesThatBranchesLeaveIdle() {
        PerformanceReport report = report("branches", Grid.of(64), (Object) new int[64]);
        assertThat(line(report, "all lanes").idleShare()).isZero();
        assertThat(line(report, "all lanes").warpSteps()).isEqualTo(2);
        assertThat(line(report, "a quarter of the lanes").idleShare()).isEqualTo(0.75);
        assertThat(line(report, "one whole warp").idleShare()).isZero();
        assertThat(line(report, "one whole warp").warpSteps()).isEqualTo(1);
        assertThat(line(report, "one or two passes").idleShare()).isEqualTo(0.25);
        assertThat(line(report, "called from both arms").idleShare()).isEqualTo(0.5);
        assertThat(report.idleShare()).isStrictlyBetween(0.0, 0.5);
    }

    @Test
    void lanesPastTheGridAreNotIdle() {
        assertThat(line(report("branches", Grid.of(5), (Object) new int[5]), "all lanes")
                        .idleShare())
                .isZero();
    }

    @Kernel
    static void strides(@GlobalId int i, @In float[] x, @In double[] wide, float[] out) {
        float sum = x[i]; // adjacent
        sum += x[0]; // one element for all
        sum += x[2 * i]; // every other
        sum += x[16 * i]; // far apart
        sum += (float) wide[i]; // adjacent doubles
        out[31 - i] = sum; // backwards
    }

    @Test
    void measuresUncoalescedAccess() {
        PerformanceReport report = report("strides", Grid.of(32), new float[512], new double[32], new float[32]);
        assertThat(Stream.of(
                                "adjacent",
                                "one element for all",
                                "every other",
                                "far apart",
                                "adjacent doubles",
                                "backwards")
                        .map(comment -> line(report, comment).bufferTraffic()))
                .containsExactly(1.0, 1.0, 2.0, 8.0, 1.0, 1.0);
    }

    @Kernel(workgroupSize = 32)
    static void banks(
            @LocalId int lane,
            @Shared({32, 32}) int[][] square,
            @Shared({32, 33}) int[][] padded,
            @Shared(64) long[] longs) {
        square[0][lane] = 1; // along a row
        Workgroup.barrier();
        square[lane][1] = 2; // down a column
        padded[lane][1] = 3; // down a padded column
        longs[lane] = 4; // adjacent longs
        Workgroup.barrier();
        padded[0][lane] = square[5][5]; // broadcast
        longs[2 * lane] = 5; // every other long
    }

    @Test
    void measuresBankConflicts() {
        PerformanceReport report = report("banks", Grid.of(32));
        assertThat(Stream.of(
                                "along a row",
                                "down a column",
                                "down a padded column",
                                "adjacent longs",
                                "broadcast",
                                "every other long")
                        .map(comment -> line(report, comment).bankConflicts()))
                .containsExactly(1.0, 32.0, 1.0, 1.0, 1.0, 2.0);
        assertThat(report.toString().lines())
                .anyMatch(row -> row.matches("PerformanceReportTest.banks +"
                        + Described.placeOf(getClass(), "down a column") + " +1 +0% +1.0x +32.0x"));
    }

    @Test
    void aFaultIsThrown() {
        assertThatThrownBy(() -> report("branches", Grid.of(2), (Object) new int[1]))
                .isInstanceOf(KernelFaultException.class);
    }

    @Test
    void withoutLaunchesItIsEmpty() {
        PerformanceReport report = PerformanceReport.of(gpu -> {});
        assertThat(report.lines()).isEmpty();
        assertThat(report.idleShare()).isZero();
    }

    private static PerformanceReport report(String kernel, Grid grid, Object... arguments) {
        return PerformanceReport.of(
                gpu -> Described.kernel(PerformanceReportTest.class, kernel).launchWithArrays(gpu, grid, arguments));
    }

    private static PerformanceReport.Line line(PerformanceReport report, String comment) {
        int number = Described.lineOf(PerformanceReportTest.class, comment);
        return report.lines().stream()
                .filter(line -> line.line() == number)
                .findFirst()
                .orElseThrow();
    }
}
