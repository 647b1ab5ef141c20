package dev.kernelsmith.algorithms;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kernelsmith.algorithms.lists.RadixPass;
import dev.kernelsmith.algorithms.lists.Tiles;
import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.GpuBuffer;
import dev.kernelsmith.runtime.GpuOptions;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * The scan and the sort in which workgroups wait for each other. The other tests run them on the JVM device, whose
 * workgroups run on several threads.
 */
class WaitingTest {
    private static final String FEATURE = "forward-progress";

    @ParameterizedTest(autoCloseArguments = false)
    @MethodSource(Cases.DEVICES)
    void onlyWebGpuLacksTheFeature(Gpu gpu) {
        assertThat(gpu.info().features().contains(FEATURE))
                .isEqualTo(List.of("CUDA", "JVM").contains(gpu.info().backend()));
    }

    @Test
    void theirPtxRunsAlsoInTheAutotunersTrials(@TempDir Path folder) {
        try (Gpu gpu =
                Cases.openStandIn(GpuOptions.defaults().withAutotuning(folder).withTimeSlice(Duration.ofNanos(1)))) {
            assertThat(gpu.info().features()).contains(FEATURE);
            ScansTest.check(gpu, Kind.DOUBLES, 2 * Tiles.TILE + 1);
            SortTest.checkBits(gpu, Kind.LONGS, 2 * RadixPass.TILE + 1, 11, true);
        }
    }

    @Test
    void aDeviceWaitsOnlyIfItMay() {
        GpuOptions noOp = GpuOptions.defaults().withDevice(GpuOptions.Device.NO_OP);
        assertThat(launches(noOp, 3 * Tiles.TILE, (ints, list) -> ints.inclusiveScan(list, list)))
                .isEqualTo(1);
        assertThat(launches(noOp, 2 * RadixPass.TILE, Ints::sort)).isEqualTo(1 + 4);
        GpuOptions without = noOp.withoutFeatures(FEATURE);
        assertThat(launches(without, 300 * Tiles.TILE, (ints, list) -> ints.inclusiveScan(list, list)))
                .isEqualTo(3);
        assertThat(launches(without, 2 * RadixPass.TILE, Ints::sort)).isEqualTo(3 * 4);
        assertThat(launches(without, 1000, Ints::sort)).isEqualTo(1);
        assertThat(launches(without, 1000, (ints, list) -> ints.inclusiveScan(list, list)))
                .isEqualTo(1);
        assertThat(launches(without, 1000, Ints::sum)).isEqualTo(1);
    }

    private static int launches(GpuOptions options, int length, BiConsumer<Ints, GpuBuffer<int[]>> call) {
        try (Gpu gpu = Gpu.open(options)) {
            call.accept(new Ints(gpu), gpu.allocate(int[].class, length));
            return gpu.takeRecordedLaunches().size();
        }
    }
}
