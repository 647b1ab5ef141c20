package dev.kernelsmith.conformance.workgroup;

import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.conformance.harness.Device;
import dev.kernelsmith.conformance.harness.Extent;
import dev.kernelsmith.conformance.harness.Inputs;
import dev.kernelsmith.conformance.harness.KernelMethod;
import dev.kernelsmith.conformance.harness.OnEveryDevice;
import dev.kernelsmith.intrinsic.Atomics;

/** Many invocations add to a few floats that the kernel never reads. The terms are quarters, so any order is exact. */
class CrowdedSumsTest {
    private static final int SIZE = 20_001;
    private static final KernelMethod ADD = KernelMethod.of(CrowdedSumsTest.class, "add");

    @Kernel
    static void add(@GlobalId int i, float[] x, float[] sums) {
        for (int k = 0; k < i % 4; k++) Atomics.add(sums, (i >> k) % sums.length, x[i]);
    }

    @OnEveryDevice
    void noTermIsLostOrCountedTwice(Device device) {
        for (int length : new int[] {1, 3, 500})
            ADD.assertMatchesJava(device, Extent.of(SIZE), Inputs.floats("x", SIZE), Inputs.floats("sums", length));
    }

    @Kernel
    static void addInRuns(@GlobalId int i, int run, float[] x, float[] sums) {
        Atomics.add(sums, 0, x[i]);
        Atomics.add(sums, 1 + i / run, x[i]);
        if (i % 100 > 2) Atomics.add(sums, 1, x[i]);
        for (int k = 0; k < i % 50 / 16; k++) Atomics.add(sums, k, x[i]);
    }

    @Kernel(workgroupSize = 100)
    static void addInGroups(@GlobalId int i, int run, float[] x, float[] sums) {
        Atomics.add(sums, i / run, x[i]);
    }

    @OnEveryDevice
    void lanesThatShareAnElementAddEachTermOnce(Device device) {
        int size = 3_001;
        for (String kernel : new String[] {"addInRuns", "addInGroups"}) {
            for (int run : new int[] {5, 45, size})
                KernelMethod.of(getClass(), kernel)
                        .assertMatchesJava(
                                device, Extent.of(size), run, Inputs.floats("x", size), Inputs.floats("sums", size));
        }
    }

    @OnEveryDevice
    void anInfinityOrNaNStays(Device device) {
        for (float special : new float[] {Float.NEGATIVE_INFINITY, Float.NaN}) {
            float[] x = Inputs.floats("x", SIZE);
            x[SIZE / 2 + 1] = special;
            ADD.assertMatchesJava(device, Extent.of(SIZE), x, new float[2]);
        }
    }
}
