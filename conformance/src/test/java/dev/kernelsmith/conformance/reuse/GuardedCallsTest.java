package dev.kernelsmith.conformance.reuse;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.annotation.LocalId;
import dev.kernelsmith.conformance.harness.Device;
import dev.kernelsmith.conformance.harness.OnEveryDevice;
import dev.kernelsmith.intrinsic.Workgroup;
import dev.kernelsmith.runtime.Grid;
import java.util.stream.IntStream;

/** Barriers and guarded stores in the bodies of enum constants, under tests of classes, and in a copy of an array. */
class GuardedCallsTest {
    private static final int ITEMS = 5;

    enum Reduction {
        SUM {
            @Override
            int of(int value) {
                return Workgroup.sum(value);
            }

            @Override
            int slot(int i) {
                return 2 * i;
            }
        },
        MAX {
            @Override
            int of(int value) {
                return Workgroup.max(value);
            }
        };

        abstract int of(int value);

        int slot(int i) {
            return 2 * i + 1;
        }
    }

    interface Place {}

    record Cell(int index, int value) implements Place {}

    record Nowhere() implements Place {}

    static int indexOf(Place place) {
        if (place instanceof Nowhere) return 0;
        return place instanceof Cell cell ? cell.index() : 1;
    }

    @Kernel(workgroupSize = 8)
    static void reduce(@GlobalId int i, Reduction reduction, int[] out) {
        out[reduction.slot(i)] = reduction.of(i);
    }

    @Kernel(workgroupSize = 8)
    static void linear(@GlobalId int i, @LocalId int lane, Reduction reduction, int[] out) {
        int total = Workgroup.sum(1);
        out[indexOf(new Cell(i, lane))] = total;
        out[
                switch (reduction) {
                    case SUM -> i + 8;
                    case MAX -> i - 8;
                }] = 1;
        out[reduction.slot(i) - i + 16] = 2;
        System.arraycopy(new int[] {3}, 0, out, i + 24, 1);
    }

    @OnEveryDevice
    void invocationsPastTheGridAttendAndStoreNothing(Device device) {
        int[] out = new int[2 * ITEMS];
        for (Reduction reduction : Reduction.values())
            new GuardedCallsTestGpu(device.gpu()).reduce(Grid.of(ITEMS), reduction, out);

        assertThat(out).containsExactly(28, 7, 28, 7, 28, 7, 28, 7, 28, 7);
    }

    @OnEveryDevice
    void anIndexStaysLinear(Device device) {
        int[] out = new int[32];
        new GuardedCallsTestGpu(device.gpu()).linear(Grid.of(ITEMS), Reduction.SUM, out);

        int[] values = {8, 1, 2, 3};
        assertThat(out)
                .isEqualTo(IntStream.range(0, 32)
                        .map(k -> k % 8 < ITEMS ? values[k / 8] : 0)
                        .toArray());
    }
}
