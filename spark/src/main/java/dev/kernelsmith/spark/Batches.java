package dev.kernelsmith.spark;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.function.Function;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Writable;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** The results of a partition's batches. It reads no further than the batch whose results are wanted. */
final class Batches<T, R> implements Iterator<R> {
    private final Iterator<T> partition;
    private final int batchSize;
    private final Function<List<T>, List<R>> function;
    private Iterator<R> results = Collections.emptyIterator();

    Batches(Iterator<T> partition, int batchSize, Function<List<T>, List<R>> function) {
        this.partition = partition;
        this.batchSize = batchSize;
        this.function = function;
    }

    @Override
    public boolean hasNext() {
        while (!results.hasNext() && partition.hasNext()) {
            // Frees the old results before the new ones take room.
            results = Collections.emptyIterator();
            results = Objects.requireNonNull(function.apply(nextBatch()), "The function for a batch returned null")
                    .iterator();
        }
        return results.hasNext();
    }

    @Override
    public R next() {
        if (!hasNext()) {
            throw new NoSuchElementException("The partition has no more results");
        }
        return results.next();
    }

    private List<T> nextBatch() {
        List<T> batch = new ArrayList<>();
        while (batch.size() < batchSize && partition.hasNext()) {
            batch.add(partition.next());
        }
        if (batch.size() > 1 && isReused(batch.get(0), batch.get(1))) {
            throw new IllegalArgumentException(
                    "The partition reuses one Hadoop Writable for all its records, so a batch"
                            + " would hold copies of the last. Map the records to plain values first.");
        }
        return batch;
    }

    private static boolean isReused(@Nullable Object first, @Nullable Object second) {
        if (first instanceof Tuple2<?, ?> one && second instanceof Tuple2<?, ?> other) {
            return isReused(one._1(), other._1()) || isReused(one._2(), other._2());
        }
        return first == second && first instanceof Writable && !(first instanceof NullWritable);
    }
}
