package dev.kernelsmith.conformance.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.annotation.LocalId;
import dev.kernelsmith.conformance.harness.Device;
import dev.kernelsmith.conformance.harness.OnEveryDevice;
import dev.kernelsmith.runtime.Grid;
import dev.kernelsmith.runtime.KernelFaultException;
import java.util.stream.IntStream;

/** A test for a whole tile stands for the checks of the indices in it, and for no others. */
class WholeTilesTest {
    private static final int SIZE = 8;

    @Kernel(workgroupSize = SIZE)
    static void shift(@LocalId int lane, int[] starts, boolean reachesPast, int[] x, int[] out) {
        int start = starts[0];
        if (start >= 0 && x.length - start >= SIZE) {
            out[lane] = x[start + lane];
            if (reachesPast) out[lane] = x[start + lane + 1];
        }
    }

    private static int[] run(Device device, int start, boolean reachesPast) {
        int[] x = IntStream.range(100, 111).toArray();
        int[] out = new int[SIZE];
        new WholeTilesTestGpu(device.gpu()).shift(Grid.of(SIZE), new int[] {start}, reachesPast, x, out);
        return out;
    }

    @OnEveryDevice
    void theTileMayEndWithTheArray(Device device) {
        assertThat(run(device, 3, false)).isEqualTo(IntStream.range(103, 111).toArray());
        assertThat(run(device, 2, true)).isEqualTo(IntStream.range(103, 111).toArray());
        for (int start : new int[] {4, -1, Integer.MAX_VALUE, Integer.MIN_VALUE}) {
            assertThat(run(device, start, false)).containsOnly(0);
        }
    }

    @OnEveryDevice
    void anIndexPastTheTileStillFaults(Device device) {
        assertThatExceptionOfType(KernelFaultException.class).isThrownBy(() -> run(device, 3, true));
    }
}
