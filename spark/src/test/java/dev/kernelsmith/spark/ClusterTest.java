package dev.kernelsmith.spark;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.GpuException;
import dev.kernelsmith.runtime.GpuInfo;
import dev.kernelsmith.runtime.GpuOptions;
import dev.kernelsmith.runtime.KernelFaultException;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaRDD;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/**
 * The life of one cluster, in order. Each of its two executors has two GPUs, and each GPU takes two tasks. All four
 * addresses stand for this machine's one adapter. An executor that ignored them would take the JVM device.
 */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
@Timeout(value = 5, unit = TimeUnit.MINUTES)
class ClusterTest {
    private static final int SLOTS = 8;

    @TempDir
    static Path folder;

    private static Cluster cluster;
    private static Process doomed;
    private static Process survivor;

    /** A batch's results, with where they were computed. */
    record Batch(List<Integer> results, long process, int attempt, String address, int gpu, String device)
            implements Serializable {
        static Batch of(Gpu gpu, List<Integer> values) {
            TaskContext task = TaskContext.get();
            return new Batch(
                    Fixtures.scrambled(gpu, values),
                    ProcessHandle.current().pid(),
                    task.attemptNumber(),
                    task.resourcesJMap().get("gpu").addresses()[0],
                    System.identityHashCode(gpu),
                    gpu.info() + " " + gpu.info().uuid());
        }
    }

    @BeforeAll
    static void start() throws Exception {
        cluster = new Cluster(
                folder,
                Fixtures.settings(WaitingClusterManager.MASTER, folder)
                        .set("spark.executor.cores", "4")
                        .set("spark.executor.resource.gpu.amount", "2")
                        .set("spark.task.resource.gpu.amount", "0.5")
                        .set("spark.task.maxFailures", "2"));
        doomed = cluster.start("0", "1");
        survivor = cluster.start("2", "3");
        cluster.awaitExecutors();
    }

    @AfterAll
    static void stop() {
        cluster.close();
    }

    @Test
    @Order(1)
    void aGpuWithoutAnAdapterFailsTheJob() throws Exception {
        UUID absent = new UUID(1, 2);
        listAllAs(absent);
        assertThatThrownBy(() -> numbers(10, 1)
                        .mapPartitions(GpuBatches.of(10, Fixtures::scrambled))
                        .collect())
                .cause()
                .isExactlyInstanceOf(GpuException.class)
                .hasMessageContainingAll("Spark has assigned the GPU", "no adapter has its UUID " + absent);
    }

    @Test
    @Order(2)
    void aFaultReachesTheDriverWithItsMessage() throws Exception {
        listAllAs(Fixtures.vulkanAdapter().uuid().orElseThrow());
        assertThatThrownBy(() -> numbers(10, 1)
                        .mapPartitions(GpuBatches.of(10, (gpu, batch) -> {
                            Fixtures.queueAFault(gpu);
                            return batch;
                        }))
                        .collect())
                .cause()
                .isInstanceOf(KernelFaultException.class)
                .hasMessageMatching("Kernel Palette.lookUp faulted at Examples.java:\\d+:"
                        + " index 7 is out of bounds for table of length 3");
    }

    @Test
    @Order(3)
    void anExecutorThatIsKilledMidJobLeavesTheAnswerUnchanged() throws Exception {
        int count = 100_003;
        String signals = folder.toString();
        Future<List<Batch>> job = numbers(count, 3 * SLOTS)
                .mapPartitions(GpuBatches.of(1000, (gpu, values) -> {
                    Batch batch = Batch.of(gpu, values);
                    // The second round of tasks stops after a batch each, until the executor is dead.
                    int partition = TaskContext.getPartitionId();
                    if (partition >= SLOTS) {
                        Files.writeString(Path.of(signals, "busy-" + partition), "");
                        Fixtures.await("the kill", () -> Files.exists(Path.of(signals, "killed")));
                    }
                    return List.of(batch);
                }))
                .collectAsync();
        Fixtures.await(
                "all slots to be busy",
                () -> job.isDone()
                        || Fixtures.upTo(SLOTS).stream()
                                .allMatch(slot -> Files.exists(folder.resolve("busy-" + (SLOTS + slot)))));
        doomed.destroyForcibly().waitFor();
        Files.createFile(folder.resolve("killed"));
        List<Batch> batches = job.get();

        GpuInfo adapter = Fixtures.vulkanAdapter();
        List<Integer> alone;
        try (Gpu gpu = Gpu.open(GpuOptions.defaults().withAdapter(adapter))) {
            alone = Fixtures.scrambled(gpu, Fixtures.upTo(count));
        }
        assertThat(batches.stream().flatMap(batch -> batch.results().stream()).toList())
                .isEqualTo(alone)
                .isEqualTo(Fixtures.scrambledInJava(Fixtures.upTo(count)));
        assertThat(batches).extracting(Batch::device).containsOnly(adapter + " " + adapter.uuid());
        assertThat(batches)
                .filteredOn(batch -> batch.attempt() > 0)
                .extracting(Batch::process)
                .containsOnly(survivor.pid());
        assertThat(batches.stream().collect(groupingBy(Batch::process, mapping(Batch::address, toSet()))))
                .isEqualTo(Map.of(doomed.pid(), Set.of("0", "1"), survivor.pid(), Set.of("2", "3")));
        Map<String, Set<Integer>> gpus =
                batches.stream().collect(groupingBy(Batch::address, mapping(Batch::gpu, toSet())));
        assertThat(gpus.values()).allSatisfy(opened -> assertThat(opened).hasSize(1));
        assertThat(gpus.get("2")).isNotEqualTo(gpus.get("3"));
    }

    @Test
    @Order(4)
    void anExecutorThatIsToldToStopClosesItsGpuUnderTheTasks() throws Exception {
        String signals = folder.toString();
        numbers(1, 1)
                .mapPartitions(GpuBatches.of(1, (gpu, batch) -> {
                    Runtime.getRuntime().addShutdownHook(new Thread(() -> launchUntilRefused(gpu, signals)));
                    return batch;
                }))
                .collect();
        survivor.destroy();
        assertThat(survivor.waitFor()).as("the status after SIGTERM").isEqualTo(128 + 15);
        assertThat(folder.resolve("refused")).hasContent("The Gpu is closed");
    }

    /** As a shutdown hook, so that the JVM does not halt before the refusal is on record. */
    private static void launchUntilRefused(Gpu gpu, String signals) {
        try {
            Fixtures.await("a refusal", () -> {
                try {
                    return Fixtures.scrambled(gpu, List.of(1)).isEmpty();
                } catch (IllegalStateException e) {
                    Files.writeString(Path.of(signals, "refused"), e.getMessage());
                    return true;
                }
            });
        } catch (Exception e) {
            throw new AssertionError(e);
        }
    }

    private static void listAllAs(UUID uuid) throws Exception {
        Fixtures.nvidiaSmi(folder, "for i in 0 1 2 3; do echo \"$i, GPU-" + uuid + "\"; done");
    }

    private static JavaRDD<Integer> numbers(int count, int partitions) {
        return cluster.spark().parallelize(Fixtures.upTo(count), partitions);
    }
}
