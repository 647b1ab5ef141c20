package dev.kernelsmith.runtime.checked;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kernelsmith.annotation.Axis;
import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.intrinsic.Workgroup;
import dev.kernelsmith.runtime.CompiledKernel;
import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.GpuBuffer;
import dev.kernelsmith.runtime.GpuOptions;
import dev.kernelsmith.runtime.GpuOptions.Device;
import dev.kernelsmith.runtime.Grid;
import dev.kernelsmith.runtime.KernelFaultException;
import dev.kernelsmith.runtime.jvm.Described;
import dev.kernelsmith.runtime.jvm.Described.In;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class RaceTest {
    static Stream<String> planted() {
        return Arrays.stream(PlantedRaces.class.getDeclaredMethods())
                .filter(method -> method.isAnnotationPresent(Kernel.class))
                .map(Method::getName)
                .sorted();
    }

    @ParameterizedTest
    @MethodSource("planted")
    void findsEachPlantedRace(String kernel) {
        assertThat(messageOf(kernel))
                .matches("Kernel PlantedRaces\\." + kernel + " faulted at PlantedRaces.java:\\d+: data race on"
                        + " \\w+(\\[\\d+])+\\. It is [\\w ]+ at PlantedRaces.java:\\d+ by global id \\d+.*, and [\\w ]+"
                        + " at PlantedRaces.java:\\d+ by global id \\d+.*");
    }

    @Test
    void namesTheElementBothInvocationsAndBothLines() {
        assertThat(messageOf("readAfterWrite"))
                .endsWith("data race on tile[8]. It is read at " + place("reverses it")
                        + " by global id 7 (local id 7 of workgroup 0), and written at " + place("fills the tile")
                        + " by global id 8 (local id 8 of workgroup 0). No barrier lies between them: add"
                        + " Workgroup.barrier(), or use Atomics");
    }

    @Test
    void saysWhenNoBarrierCanHelp() {
        assertThat(messageOf("barrierDoesNotSpanWorkgroups"))
                .contains("out[0]. It is written at " + place("before the barrier"))
                .contains("read at " + place("after the barrier") + " by global id 16 (local id 0 of workgroup 1)")
                .contains("No barrier orders different workgroups");
    }

    @Test
    void tellsAtomicFromPlainAccess() {
        assertThat(messageOf("readsAtomicTooSoon"))
                .contains("read at " + place("reads the count"), "updated atomically at " + place("counts"))
                .endsWith("use Atomics for both, with Atomics.get for the read");
    }

    @Test
    void givesEveryIndexOfASharedMatrix() {
        assertThat(messageOf("transpose")).contains("data race on tile[1][0].");
    }

    @Kernel
    static void reverse(@GlobalId int i, @In int[] from, int[] to) {
        to[i] = from[from.length - 1 - i];
    }

    @Test
    void findsARaceThatComesFromPassingOneArrayTwice() {
        int[] array = {1, 2};
        assertThatThrownBy(() -> launch("reverse", Grid.of(2), array, array))
                .hasMessageContaining("from[0], which is also to[0] since one array was passed twice");
        assertThat(array).containsExactly(1, 2);
    }

    @Kernel
    static void forgetsTheRow(@GlobalId int x, @GlobalId(Axis.Y) int y, float[] out) {
        out[x] = y;
    }

    @Test
    void givesIdsOnEveryAxis() {
        assertThatThrownBy(() -> launch("forgetsTheRow", Grid.of(3, 2), (Object) new float[3]))
                .hasMessageContainingAll("global id [0, 0]", "global id [0, 1]");
    }

    @Kernel
    static void raisesAFlag(@GlobalId int i, @In int[] x, boolean[] found, float[] marks) {
        if (x[i] > 1) found[0] = true;
        marks[0] = Float.NaN;
    }

    @Test
    void storingTheSameValueIsNoRace() {
        boolean[] found = {false};
        launch("raisesAFlag", Grid.of(4), new int[] {1, 2, 3, 4}, found, new float[1]);
        assertThat(found).containsExactly(true);
    }

    @Kernel
    static void signedZeros(@GlobalId int i, float[] out) {
        out[0] = i == 0 ? 0f : -0f;
    }

    @Test
    void valuesAreComparedByTheirBits() {
        assertThatThrownBy(() -> launch("signedZeros", Grid.of(2), (Object) new float[1]))
                .hasMessageContaining("data race on out[0]");
    }

    @Kernel(workgroupSize = 16)
    static void exchangesThroughABuffer(@GlobalId int i, byte[] scratch, int[] out) {
        scratch[i] = (byte) (i + 1);
        int total = Workgroup.sum(1);
        out[i] = scratch[i ^ 1] + total;
    }

    @Test
    void aCollectiveOrdersBufferAccessesWithinAWorkgroup() {
        int[] out = new int[32];
        launch("exchangesThroughABuffer", Grid.of(32), new byte[32], out);
        assertThat(out).isEqualTo(IntStream.range(0, 32).map(i -> (i ^ 1) + 17).toArray());
    }

    @Test
    void launchesDoNotRaceWithEachOther() {
        CompiledKernel reverse = Described.kernel(RaceTest.class, "reverse");
        try (Gpu gpu = Gpu.open(GpuOptions.defaults().withDevice(Device.CHECKED));
                GpuBuffer<int[]> a = gpu.upload(new int[] {1, 2, 3});
                GpuBuffer<int[]> b = gpu.allocate(int[].class, 3)) {
            reverse.launchWithBuffers(gpu, Grid.of(3), new Object[] {a, b});
            reverse.launchWithBuffers(gpu, Grid.of(3), new Object[] {b, a});
            assertThat(a.read()).containsExactly(1, 2, 3);
        }
    }

    private static String messageOf(String kernel) {
        int[] x = IntStream.rangeClosed(1, 64).toArray();
        return Assertions.assertThrows(
                        KernelFaultException.class,
                        () -> Described.launch(Device.CHECKED, PlantedRaces.class, kernel, Grid.of(64), x, new int[64]))
                .getMessage();
    }

    private static String place(String comment) {
        return Described.placeOf(PlantedRaces.class, comment);
    }

    private static void launch(String kernel, Grid grid, Object... arguments) {
        Described.launch(Device.CHECKED, RaceTest.class, kernel, grid, arguments);
    }
}
