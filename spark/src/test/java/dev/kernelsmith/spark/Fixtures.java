package dev.kernelsmith.spark;

import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.GpuBuffer;
import dev.kernelsmith.runtime.GpuInfo;
import dev.kernelsmith.runtime.Grid;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import org.apache.spark.SparkConf;

/** The kernels, data and settings that the tests share. */
final class Fixtures {
    /** Only a test that has gone wrong waits this long. */
    private static final Duration PATIENCE = Duration.ofMinutes(3);

    private Fixtures() {}

    @Kernel
    static void scramble(@GlobalId int i, int[] values) {
        for (int round = 0; round < 5; round++) {
            values[i] = (values[i] ^ values[i] >>> 15) * 0x2C1B3C6D + round;
        }
    }

    static List<Integer> scrambled(Gpu gpu, List<Integer> batch) {
        int[] values = unboxed(batch);
        new FixturesGpu(gpu).scramble(Grid.of(values.length), values);
        return Arrays.stream(values).boxed().toList();
    }

    static List<Integer> scrambledInJava(List<Integer> all) {
        int[] values = unboxed(all);
        IntStream.range(0, values.length).forEach(i -> scramble(i, values));
        return Arrays.stream(values).boxed().toList();
    }

    /** Queues a launch that reads index 7 of a table of 3, and never asks for its result. */
    static void queueAFault(Gpu gpu) {
        try (GpuBuffer<int[]> table = gpu.allocate(int[].class, 3);
                GpuBuffer<int[]> values = gpu.upload(new int[] {7})) {
            new PaletteGpu(gpu).lookUp(Grid.of(1), table, values);
        }
    }

    static int[] unboxed(List<Integer> values) {
        return values.stream().mapToInt(Integer::intValue).toArray();
    }

    static List<Integer> upTo(int count) {
        return IntStream.range(0, count).boxed().toList();
    }

    static GpuInfo vulkanAdapter() {
        return Gpu.adapters().stream()
                .filter(adapter -> adapter.uuid().isPresent())
                .findFirst()
                .orElseThrow();
    }

    /** Writes a stand-in for nvidia-smi, which insists on the arguments for a list of indices and UUIDs. */
    static Path nvidiaSmi(Path folder, String body) throws IOException {
        Path script = Files.writeString(
                folder.resolve("nvidia-smi"),
                "#!/bin/sh\n[ \"$*\" = '--query-gpu=index,uuid --format=csv,noheader' ] || exit 2\n" + body + "\n");
        return Files.setPosixFilePermissions(script, PosixFilePermissions.fromString("rwx------"));
    }

    /** Settings under which Spark listens on the loopback address alone, and serves no pages. */
    static SparkConf settings(String master, Path folder) {
        return new SparkConf()
                .setMaster(master)
                .setAppName("test")
                .set("spark.ui.enabled", "false")
                .set("spark.driver.host", "127.0.0.1")
                .set("spark.driver.bindAddress", "127.0.0.1")
                .set("spark.local.dir", folder.toString())
                .set("spark.sql.warehouse.dir", folder.resolve("warehouse").toString());
    }

    static void await(String what, Callable<Boolean> condition) throws Exception {
        long start = System.nanoTime();
        while (!condition.call()) {
            if (System.nanoTime() - start > PATIENCE.toNanos()) {
                throw new AssertionError("Gave up waiting for " + what);
            }
            Thread.sleep(20);
        }
    }
}
