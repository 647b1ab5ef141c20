package dev.kernelsmith.conformance.types;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.annotation.LocalId;
import dev.kernelsmith.annotation.Shared;
import dev.kernelsmith.conformance.harness.Device;
import dev.kernelsmith.conformance.harness.OnEveryDevice;
import dev.kernelsmith.intrinsic.Workgroup;
import dev.kernelsmith.runtime.Grid;
import java.util.stream.IntStream;

/** Null elements of arrays of records and enums, and shared arrays of them. */
class NullElementsTest {
    record Entry(int key, float value) {}

    enum State {
        IDLE,
        BUSY
    }

    @Kernel
    static void keys(@GlobalId int i, Entry[] entries, State[] states, int[] out) {
        out[i] = entries[i].key() + states[i].ordinal();
    }

    @Kernel
    static void evenOnes(@GlobalId int i, Entry[] entries, State[] states) {
        if (i % 2 == 0) {
            entries[i] = new Entry(i, 0);
            states[i] = State.IDLE;
        }
    }

    @Kernel(workgroupSize = 8)
    static void reversed(@GlobalId int i, @LocalId int lane, @Shared(8) Entry[] tile, Entry[] entries) {
        if (Workgroup.inGrid()) tile[lane] = entries[i];
        Workgroup.barrier();
        entries[i] = tile[7 - lane];
    }

    @OnEveryDevice
    void aNullThatTheKernelReadsIsAnError(Device device) {
        NullElementsTestGpu kernels = new NullElementsTestGpu(device.gpu());
        Entry entry = new Entry(1, 2);
        int[] out = {9, 9};
        assertThatThrownBy(() -> kernels.keys(Grid.of(2), new Entry[] {entry, null}, State.values(), out))
                .hasMessageContainingAll("entries", "1", "null");
        assertThatThrownBy(() -> kernels.keys(Grid.of(2), new Entry[] {entry, entry}, new State[2], out))
                .hasMessageContainingAll("states", "0", "null");
        assertThat(out).containsOnly(9);
    }

    @OnEveryDevice
    void anArrayThatIsOnlyWrittenMayHaveNullsAndKeepsThem(Device device) {
        Entry[] entries = {null, null, null, new Entry(7, 8), null};
        State[] states = new State[5];
        new NullElementsTestGpu(device.gpu()).evenOnes(Grid.of(4), entries, states);
        assertThat(entries).containsExactly(new Entry(0, 0), null, new Entry(2, 0), new Entry(7, 8), null);
        assertThat(states).containsExactly(State.IDLE, null, State.IDLE, null, null);
    }

    @OnEveryDevice
    void sharedRecordsStartAsZeros(Device device) {
        Entry[] entries =
                IntStream.range(1, 8).mapToObj(n -> new Entry(n, n / 2f)).toArray(Entry[]::new);
        new NullElementsTestGpu(device.gpu()).reversed(Grid.of(7), entries);
        assertThat(entries)
                .containsExactly(IntStream.of(0, 7, 6, 5, 4, 3, 2)
                        .mapToObj(n -> new Entry(n, n / 2f))
                        .toArray(Entry[]::new));
    }
}
