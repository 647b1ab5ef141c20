package dev.kernelsmith.conformance.language;

import dev.kernelsmith.annotation.Axis;
import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.conformance.harness.Device;
import dev.kernelsmith.conformance.harness.Extent;
import dev.kernelsmith.conformance.harness.KernelMethod;
import dev.kernelsmith.conformance.harness.OnTranslatedCode;
import java.util.Random;

/** Neighbouring bytes and shorts share words, wherever in a word they start. */
class PackedNeighboursTest {
    @Kernel
    static void runs(@GlobalId int i, int count, byte[] text, char[] wide, int[] out) {
        int hash = 0;
        for (int k = 0; k < count; k++) hash = hash * 31 + text[i + k] - wide[i + count - 1 - k];
        if (i > 0) hash += text[i - 1];
        out[i] = hash + text[i] * text[i + 1] - text[i + 2] * text[i + 3];
    }

    @Kernel
    static void stores(
            @GlobalId int x, @GlobalId(Axis.Y) int y, int stride, byte[] in, byte[] low, short[] wide, boolean[] odd) {
        int at = y * stride + x;
        wide[at + 1] = (short) (in[at] * 300);
        odd[at] = in[at] % 2 != 0;
        if (at != 70) low[at] = (byte) ~in[at];
    }

    @OnTranslatedCode
    void runsOfLoadsReachBothEndsOfTheirArrays(Device device) {
        for (int count : new int[] {4, 7, 21, 38}) {
            int length = 50 + count - 1;
            char[] wide = new char[length];
            for (int i = 0; i < length; i++) wide[i] = (char) (i * 7919);
            KernelMethod.of(getClass(), "runs")
                    .assertMatchesJava(device, Extent.of(50), count, bytes(length), wide, new int[50]);
        }
    }

    @OnTranslatedCode
    void storesLeaveTheElementsBetweenRowsAlone(Device device) {
        for (int stride : new int[] {64, 65, 67, 70}) {
            int length = 5 * stride;
            KernelMethod.of(getClass(), "stores")
                    .assertMatchesJava(
                            device,
                            new Extent(64, 5, 1),
                            stride,
                            bytes(length),
                            bytes(length + 1),
                            new short[length + 1],
                            new boolean[length]);
        }
    }

    private static byte[] bytes(int count) {
        byte[] bytes = new byte[count];
        new Random(count).nextBytes(bytes);
        return bytes;
    }
}
