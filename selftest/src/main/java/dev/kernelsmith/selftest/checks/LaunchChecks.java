package dev.kernelsmith.selftest.checks;

import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.GpuBuffer;
import dev.kernelsmith.runtime.Grid;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Back ends differ in how they store parts of words, size a dispatch and bind buffers. */
final class LaunchChecks {
    private static final int SMALL_GROUP = 4;

    private LaunchChecks() {}

    @Kernel
    static void stripe(@GlobalId int i, byte[] out) {
        if (i % 3 != 0) out[i] = (byte) (out[i] + i);
    }

    @Kernel(workgroupSize = SMALL_GROUP)
    static void number(@GlobalId int i, int[] out) {
        out[i] += i + 1;
    }

    @Kernel
    static void twice(@GlobalId int i, int[] from, int[] to) {
        to[i] = from[i] + 1;
        to[i] += from[i];
    }

    static void bytes(Gpu gpu, Differences found) {
        byte[] java = new byte[1_100_003];
        Arrays.fill(java, (byte) 7);
        byte[] device = java.clone();
        new LaunchChecksGpu(gpu).stripe(Grid.of(device.length), device);
        for (int i = 0; i < java.length; i++) stripe(i, java);
        found.compare("two of every three bytes", java, device);
    }

    static void largeGrids(Gpu gpu, Differences found) {
        int[] device = new int[70_000 * SMALL_GROUP + 1];
        // The first launch is cut into slices, while its time is not known.
        for (int launch = 0; launch < 2; launch++) new LaunchChecksGpu(gpu).number(Grid.of(device.length), device);
        found.compare(
                "more workgroups than fit one row",
                IntStream.rangeClosed(1, device.length).map(i -> 2 * i).toArray(),
                device);
    }

    static void indirectGrids(Gpu gpu, Differences found) {
        try (GpuBuffer<int[]> extents = gpu.upload(new int[] {0, 5});
                GpuBuffer<int[]> out = gpu.allocate(int[].class, 8)) {
            new LaunchChecksGpu(gpu).number(Grid.indirect(extents, 0, 1), out);
            new LaunchChecksGpu(gpu).number(Grid.indirect(extents, 1, 1), out);
            found.compare("grids of 0 and 5 from a buffer", new int[] {1, 2, 3, 4, 5, 0, 0, 0}, out.read());
        }
    }

    static void aliases(Gpu gpu, Differences found) {
        int[] java = IntStream.range(0, 1000).toArray();
        int[] device = java.clone();
        new LaunchChecksGpu(gpu).twice(Grid.of(device.length), device, device);
        for (int i = 0; i < java.length; i++) twice(i, java, java);
        found.compare("a load after a store through the other name", java, device);
    }
}
