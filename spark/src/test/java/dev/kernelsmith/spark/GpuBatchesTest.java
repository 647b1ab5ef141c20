package dev.kernelsmith.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.GpuOptions;
import dev.kernelsmith.runtime.KernelFaultException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.TextInputFormat;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.api.java.function.Function2;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import scala.Tuple2;

/** In local mode, where the tasks can tell the test what they saw. Each task has two attempts. */
@Timeout(value = 5, unit = TimeUnit.MINUTES)
class GpuBatchesTest {
    private static final Queue<String> EVENTS = new ConcurrentLinkedQueue<>();

    @TempDir
    static Path folder;

    private static JavaSparkContext spark;

    @BeforeAll
    static void start() {
        spark = new JavaSparkContext(Fixtures.settings("local[2,2]", folder));
    }

    @AfterAll
    static void stop() {
        spark.close();
    }

    @BeforeEach
    void forgetEvents() {
        EVENTS.clear();
    }

    @Test
    void theManualsRddIsScaled() {
        assertThat(Examples.scaled(spark.parallelize(List.of(new Point(1, 2), new Point(3, 4), new Point(5, 6)), 2))
                        .collect())
                .containsExactly(new Point(2, 4), new Point(6, 8), new Point(10, 12));
    }

    @Test
    void theManualsDatasetIsPainted() {
        Dataset<Integer> codes =
                SparkSession.builder().getOrCreate().createDataset(List.of(2, 0, 1, 2), Encoders.INT());
        assertThat(Examples.painted(spark, codes, new int[] {10, 20, 30}).collectAsList())
                .containsExactly(30, 10, 20, 30);
    }

    @Test
    void batchesAreFullButForTheLastOfAPartition() {
        assertThat(numbers(10, 2)
                        .mapPartitions(GpuBatches.of(3, (gpu, batch) -> List.of(batch.toString())))
                        .collect())
                .containsExactly("[0, 1, 2]", "[3, 4]", "[5, 6, 7]", "[8, 9]");
    }

    @Test
    void aBatchMayGiveNoResults() {
        assertThat(numbers(9, 1)
                        .mapPartitions(GpuBatches.of(2, (gpu, batch) -> batch.contains(5) ? batch : List.<Integer>of()))
                        .collect())
                .containsExactly(4, 5);
    }

    @Test
    void stagesOfOneTaskShareTheGpu() {
        assertThat(numbers(100, 3)
                        .mapPartitions(GpuBatches.of(7, Fixtures::scrambled))
                        .mapPartitions(GpuBatches.of(Integer.MAX_VALUE, Fixtures::scrambled))
                        .collect())
                .isEqualTo(Fixtures.scrambledInJava(Fixtures.scrambledInJava(Fixtures.upTo(100))));
    }

    @Test
    void anEmptyPartitionRunsNothing() {
        assertThat(numbers(1, 4).mapPartitions(logged((gpu, batch) -> batch)).collect())
                .containsExactly(0);
        assertThat(EVENTS).containsExactly("open", "batch", "close");
    }

    @Test
    void anEndlessPartitionIsReadOnlyAsFarAsItIsWanted() {
        assertThat(endless().mapPartitions(logged((gpu, batch) -> batch)).take(3))
                .containsExactly(0, 1, 2);
        assertThat(EVENTS).containsExactly("open", "batch", "batch", "close");
    }

    @Test
    void aKilledTaskStopsAndClosesItsState() throws Exception {
        Future<Long> job = endless()
                .mapPartitions(logged((gpu, batch) -> {
                    Fixtures.await("the kill", TaskContext.get()::isInterrupted);
                    return batch;
                }))
                .countAsync();
        Fixtures.await("a batch", () -> EVENTS.contains("batch"));
        job.cancel(true);
        Fixtures.await("the state to be closed", () -> EVENTS.contains("close"));
        assertThat(EVENTS).containsExactly("open", "batch", "close");
    }

    @Test
    void aFaultThatNothingReadsFailsEachAttempt() {
        assertThatThrownBy(() -> numbers(5, 1)
                        .mapPartitions(logged((gpu, batch) -> {
                            Fixtures.queueAFault(gpu);
                            return batch;
                        }))
                        .collect())
                .cause()
                .isInstanceOf(KernelFaultException.class)
                .hasMessageContaining("index 7 is out of bounds for table of length 3");
        assertThat(EVENTS).containsExactly("open", "batch", "close", "open", "batch", "close");
    }

    @Test
    void aFailedTaskLeavesNoFaultForTheNextOnItsThread() {
        // On a device with a queue, so that the wait meets the interrupt.
        List<String> seen = numbers(1, 1)
                .map(unused -> {
                    try (Gpu gpu = Gpu.open(GpuOptions.defaults().withAdapter(Fixtures.vulkanAdapter()))) {
                        GpuTask task = new GpuTask(TaskContext.get(), gpu);
                        assertThatThrownBy(() -> task.run(() -> {
                                    Fixtures.queueAFault(gpu);
                                    throw new InterruptedException("killed");
                                }))
                                .hasMessageContaining("InterruptedException: killed")
                                .cause()
                                .satisfies(thrown -> assertThat(thrown.getSuppressed())
                                        .singleElement()
                                        .isInstanceOf(KernelFaultException.class));
                        assertThat(Thread.interrupted()).isTrue();
                        return task.run(() -> "clean");
                    }
                })
                .collect();
        assertThat(seen).containsExactly("clean");
    }

    @Test
    void aRetryGetsANewGpuIfTheOldOneNoLongerWorks() {
        assertThat(numbers(4, 1)
                        .mapPartitions(GpuBatches.of(4, (gpu, batch) -> {
                            EVENTS.add("attempt");
                            if (TaskContext.get().attemptNumber() == 0) {
                                gpu.close();
                            }
                            return Fixtures.scrambled(gpu, batch);
                        }))
                        .collect())
                .isEqualTo(Fixtures.scrambledInJava(Fixtures.upTo(4)));
        assertThat(EVENTS).hasSize(2);
    }

    @Test
    void recordsThatHadoopReusesAreRefused() throws IOException {
        String file =
                Files.writeString(folder.resolve("lines"), "a\nb\nc\n").toUri().toString();
        JavaPairRDD<LongWritable, Text> lines =
                spark.hadoopFile(file, TextInputFormat.class, LongWritable.class, Text.class, 1);
        assertThatThrownBy(() -> lines.mapPartitions(GpuBatches.of(3, (gpu, batch) -> List.of(batch.toString())))
                        .collect())
                .hasMessageContaining("reuses one Hadoop Writable");
        assertThat(lines.mapToPair(line ->
                                new Tuple2<>(NullWritable.get(), line._2().toString()))
                        .mapPartitions(GpuBatches.of(
                                3, (gpu, batch) -> List.of(batch.get(0)._2())))
                        .collect())
                .containsExactly("a");
    }

    @Test
    void misuseIsNamed() {
        assertThatThrownBy(() -> GpuBatches.of(0, Fixtures::scrambled))
                .hasMessageContaining("at least 1 element, not 0");
        assertThatThrownBy(() ->
                        GpuBatches.of(1, Fixtures::scrambled).call(List.of(1).iterator()))
                .hasMessageContaining("only in a Spark task");
        assertThatThrownBy(() -> numbers(1, 1)
                        .mapPartitions(logged((gpu, batch) -> null))
                        .collect())
                .hasMessageContaining("The function for a batch returned null");
    }

    /** Batches of two, with a state that notes what happens to it. */
    private static GpuBatches<Integer, Integer> logged(Function2<Gpu, List<Integer>, List<Integer>> function) {
        return GpuBatches.withState(
                2,
                gpu -> {
                    EVENTS.add("open");
                    return (AutoCloseable) () -> EVENTS.add("close");
                },
                (gpu, state, batch) -> {
                    EVENTS.add("batch");
                    return function.call(gpu, batch);
                });
    }

    private static JavaRDD<Integer> endless() {
        return numbers(1, 1).flatMap(first -> Stream.iterate(first, n -> n + 1).iterator());
    }

    private static JavaRDD<Integer> numbers(int count, int partitions) {
        return spark.parallelize(Fixtures.upTo(count), partitions);
    }
}
