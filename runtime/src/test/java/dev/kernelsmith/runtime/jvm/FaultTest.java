package dev.kernelsmith.runtime.jvm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.annotation.LocalId;
import dev.kernelsmith.annotation.Pad;
import dev.kernelsmith.annotation.Shared;
import dev.kernelsmith.intrinsic.Atomics;
import dev.kernelsmith.intrinsic.Workgroup;
import dev.kernelsmith.runtime.GpuOptions.Device;
import dev.kernelsmith.runtime.Grid;
import dev.kernelsmith.runtime.KernelFaultException;
import dev.kernelsmith.runtime.jvm.Described.In;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FaultTest {
    private static final int[] TABLE = {10, 20, 30};
    private static int mutable;

    @Kernel
    static void gather(@GlobalId int i, @In int[] indices, @In int[] x, int[] out) {
        out[i] = at(x, indices[i]);
    }

    static int at(int[] renamed, int index) {
        return renamed[index]; // in the helper
    }

    @OnBothDevices
    void aBadIndexNamesTheKernelsParameterAndLeavesTheArraysAlone(Device device) {
        int[] out = {7, 7};
        assertThatThrownBy(() -> launch(device, "gather", Grid.of(2), new int[] {0, -3}, new int[] {1}, out))
                .isInstanceOf(KernelFaultException.class)
                .hasMessageStartingWith("Kernel FaultTest.gather faulted at " + place("in the helper")
                        + ": index -3 is out of bounds for x of length 1");
        assertThat(out).containsExactly(7, 7);
    }

    @Test
    void theCheckedDeviceNamesTheInvocation() {
        assertThatThrownBy(() -> launch(Device.CHECKED, "gather", Grid.of(2), new int[] {0, 1}, new int[1], new int[2]))
                .hasMessageEndingWith("It happened in the invocation with global id 1");
    }

    @Kernel(workgroupSize = 4)
    static void choose(@GlobalId int i, int which, int divisor, @Shared({2, 3}) int[][] tile, @Pad(9) int[] padded) {
        int[] mine = new int[2];
        int value = switch (which) {
            case 0 -> mine[2];
            case 1 -> tile[2][0];
            case 2 -> tile[1][3];
            case 3 -> TABLE[3];
            case 4 -> 1 / divisor;
            case 5 -> (int) (1L % divisor);
            case 6 -> Math.floorMod(1, divisor);
            case 7 -> padded[4] = 1;
            case 8 -> Atomics.add(padded, -1, 1);
            case 10 -> Math.addExact(Integer.MAX_VALUE, which);
            default -> Workgroup.broadcast(i, 4);
        };
        padded[i] = value;
    }

    @ParameterizedTest
    @CsvSource({
        "0, index 2 is out of bounds for mine of length 2",
        "1, index 2 is out of bounds for tile of length 2",
        "2, index 3 is out of bounds for tile of length 3",
        "3, index 3 is out of bounds for TABLE of length 3",
        "4, integer division by zero",
        "5, integer division by zero",
        "6, integer division by zero",
        "7, index 4 is out of bounds for padded of length 4",
        "8, index -1 is out of bounds for padded of length 4",
        "10, integer overflow",
        "9, the index of Workgroup.broadcast is outside the workgroup"
    })
    void eachKindOfFaultHasItsMessage(int which, String message) {
        for (Device device : List.of(Device.JVM, Device.CHECKED)) {
            assertThatThrownBy(() -> launch(device, "choose", Grid.of(4), which, 0, new int[4]))
                    .isInstanceOf(KernelFaultException.class)
                    .hasMessageContaining(message);
        }
    }

    @Kernel
    static void padded(
            @GlobalId int i,
            @In @Pad(-0.5) boolean[] flags,
            @In @Pad(200) byte[] bytes,
            @In @Pad(-1e30) long[] longs,
            @In @Pad(1.5) float[] a,
            @In @Pad(2.5) float[] b,
            double[] out) {
        out[0] = flags[-1] ? 1 : 0;
        out[1] = bytes[0];
        out[2] = longs[7];
        out[3] = (i == 0 ? b : a)[1];
    }

    @OnBothDevices
    void paddingIsCastToTheElementType(Device device) {
        double[] out = new double[4];
        launch(device, "padded", Grid.of(1), new boolean[0], new byte[0], new long[0], new float[1], new float[1], out);
        assertThat(out).containsExactly(1, -56, Long.MIN_VALUE, 2.5);
    }

    @Kernel(workgroupSize = 4)
    static void unpadded(@GlobalId int i, @In int[] x, int[] out) {
        out[0] = Workgroup.sum(x[i]);
    }

    @OnBothDevices
    void aReadPastTheGridOffersPadding(Device device) {
        assertThatThrownBy(() -> launch(device, "unpadded", Grid.of(3), new int[3], new int[1]))
                .hasMessageContainingAll("index 3", "@Pad(value) on x", "Workgroup.inGrid()");
    }

    @Kernel(workgroupSize = 4)
    static void leavesEarly(@LocalId int lane) {
        if (lane == 2) return;
        Workgroup.barrier();
    }

    @OnBothDevices
    void aBarrierThatSomeMissIsAFault(Device device) {
        assertThatThrownBy(() -> launch(device, "leavesEarly", Grid.of(4)))
                .hasMessageContainingAll(
                        "not every invocation reaches this Workgroup.barrier", "global id 2", "has returned");
    }

    @Kernel(boundsChecks = false)
    static void unchecked(@GlobalId int i, int zero, int[] out) {
        out[i + 1] = out[-1] + i / zero;
    }

    @Test
    void onlyTheCheckedDeviceFaultsWithoutBoundsChecks() {
        Assertions.assertDoesNotThrow(() -> launch(Device.JVM, "unchecked", Grid.of(2), 0, new int[2]));
        assertThatThrownBy(() -> launch(Device.CHECKED, "unchecked", Grid.of(2), 0, new int[2]))
                .hasMessageContaining("index -1");
    }

    @Kernel(workgroupSize = 2)
    static void talks(@GlobalId int i, int limit) {
        assert i < limit : "item " + i; // the assertion
        System.out.printf("%d of %d%n", i, Workgroup.sum(1));
    }

    @OnBothDevices
    void assertsAndPrints(Device device) {
        PrintStream original = System.out;
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        System.setOut(new PrintStream(printed, true, StandardCharsets.UTF_8));
        try {
            launch(device, "talks", Grid.of(2), 2);
        } finally {
            System.setOut(original);
        }
        assertThat(printed.toString(StandardCharsets.UTF_8).lines()).containsExactly("0 of 2", "1 of 2");
        assertThatThrownBy(() -> launch(device, "talks", Grid.of(2), 1))
                .hasMessageContaining(place("the assertion") + ": assertion failed: item 1");
    }

    @Kernel
    static void recursive(@GlobalId int i) {
        if (i > 0) recursive(i - 1);
    }

    @Kernel
    static void readsMutable(@GlobalId int i, int[] out) {
        out[i] = mutable;
    }

    @Kernel
    static void leaksArray(@GlobalId int i, int[] out) {
        Arrays.sort(out);
    }

    @Test
    void codeThatWouldMeanSomethingElseIsRefused() {
        assertThatThrownBy(() -> launch(Device.JVM, "recursive", Grid.of(1))).hasMessageContaining("is recursive");
        assertThatThrownBy(() -> launch(Device.JVM, "readsMutable", Grid.of(1), (Object) new int[1]))
                .hasMessageContaining("mutable, which is not final");
        assertThatThrownBy(() -> launch(Device.JVM, "leaksArray", Grid.of(1), (Object) new int[1]))
                .hasMessageContaining("passing an array parameter to sort");
    }

    private static String place(String comment) {
        return Described.placeOf(FaultTest.class, comment);
    }

    private static void launch(Device device, String kernel, Grid grid, Object... arguments) {
        Described.launch(device, FaultTest.class, kernel, grid, arguments);
    }
}
