package dev.kernelsmith.spark;

import dev.kernelsmith.runtime.Gpu;
import java.io.Serializable;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.function.FlatMapFunction;
import org.apache.spark.api.java.function.Function;
import org.apache.spark.api.java.function.Function2;
import org.apache.spark.api.java.function.Function3;
import org.apache.spark.api.java.function.MapPartitionsFunction;

/**
 * A function for the {@code mapPartitions} of an RDD or a Dataset, which hands a partition to your code in batches,
 * together with the executor's {@link Gpu}.
 *
 * <pre>{@code
 * JavaRDD<Point> moved = points.mapPartitions(GpuBatches.of(65_536, (gpu, batch) -> {
 *     Point[] array = batch.toArray(new Point[0]);
 *     new PhysicsGpu(gpu).step(Grid.of(array.length), array);
 *     return Arrays.asList(array);
 * }));
 * }</pre>
 *
 * <p>The {@code Gpu} is the one that Spark has assigned to the task, or that of {@link Gpu#open()} where Spark assigns
 * none. The tasks of an executor share it, so do not close it.
 *
 * <p>A task holds one batch and its results at a time. A fault in any launch of a batch fails the task, whether or not
 * its result is read. Spark may run a task again, so the functions should have no effect but their results.
 *
 * @param <T> the type of the partition's elements
 * @param <R> the type of the results
 */
public final class GpuBatches<T, R> implements FlatMapFunction<Iterator<T>, R>, MapPartitionsFunction<T, R> {
    private static final long serialVersionUID = 1L;

    private final int batchSize;
    private final Setup<T, R> setup;

    /** Makes the function for the batches of one task. */
    private interface Setup<T, R> extends Serializable {
        Function<List<T>, List<R>> start(GpuTask task);
    }

    private GpuBatches(int batchSize, Setup<T, R> setup) {
        if (batchSize < 1) {
            throw new IllegalArgumentException("A batch needs at least 1 element, not " + batchSize);
        }
        this.batchSize = batchSize;
        this.setup = setup;
    }

    /**
     * Maps each batch to any number of results.
     *
     * @param <T> the type of the partition's elements
     * @param <R> the type of the results
     * @param batchSize the length of a batch. The last of a partition may be shorter, but none is empty.
     * @param function gets the batches in order, each as a new list that it may change
     * @return the function for {@code mapPartitions}
     */
    public static <T, R> GpuBatches<T, R> of(int batchSize, Function2<Gpu, List<T>, List<R>> function) {
        Objects.requireNonNull(function, "function is null");
        return new GpuBatches<>(batchSize, task -> batch -> function.call(task.gpu(), batch));
    }

    /**
     * Does what {@link #of} does, with something that stays on the device for all the batches of a partition.
     *
     * @param <T> the type of the partition's elements
     * @param <S> the type of the state, such as a {@code GpuBuffer} or a record of several
     * @param <R> the type of the results
     * @param batchSize the length of a batch. The last of a partition may be shorter, but none is empty.
     * @param open makes the state before a task's first batch. It is closed when the task ends, however it ends.
     * @param function gets the state and the batches, in order
     * @return the function for {@code mapPartitions}
     */
    public static <T, S extends AutoCloseable, R> GpuBatches<T, R> withState(
            int batchSize, Function<Gpu, S> open, Function3<Gpu, S, List<T>, List<R>> function) {
        Objects.requireNonNull(open, "open is null");
        Objects.requireNonNull(function, "function is null");
        return new GpuBatches<>(batchSize, task -> {
            S state = task.run(() -> task.closeAtEnd(
                    Objects.requireNonNull(open.call(task.gpu()), "The function that makes the state returned null")));
            return batch -> function.call(task.gpu(), state, batch);
        });
    }

    /**
     * Called by Spark, once for each attempt at a partition.
     *
     * @return the results, of which each batch is computed when it is first needed
     * @throws dev.kernelsmith.runtime.GpuException if the GPU that Spark has assigned cannot be opened
     * @throws IllegalStateException if this thread is not running a Spark task
     */
    @Override
    public Iterator<R> call(Iterator<T> partition) {
        TaskContext context = TaskContext.get();
        if (context == null) {
            throw new IllegalStateException("GpuBatches runs only in a Spark task. Give it to mapPartitions.");
        }
        if (!partition.hasNext()) {
            return Collections.emptyIterator();
        }
        GpuTask task = new GpuTask(context, ExecutorGpus.ofThisJvm().get(Assignment.addressFor(context)));
        Function<List<T>, List<R>> function = setup.start(task);
        return new Batches<>(partition, batchSize, batch -> task.run(() -> function.call(batch)));
    }
}
