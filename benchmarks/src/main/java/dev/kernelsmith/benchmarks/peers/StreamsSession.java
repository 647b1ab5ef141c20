package dev.kernelsmith.benchmarks.peers;

import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/** Parallel streams on the common pool, working on the workload's own arrays. */
public final class StreamsSession implements Session {

    /** The body of a loop over two dimensions. */
    public interface Body {
        void accept(int x, int y);
    }

    public Runnable forEach(int count, IntConsumer body) {
        return () -> IntStream.range(0, count).parallel().forEach(body);
    }

    /** Runs rows in parallel, and each row as a plain loop. */
    public Runnable forEach(int width, int height, Body body) {
        return forEach(height, y -> {
            for (int x = 0; x < width; x++) body.accept(x, y);
        });
    }

    @Override
    public String device() {
        return Runtime.getRuntime().availableProcessors() + " cores, Java " + Runtime.version();
    }

    @Override
    public void finish() {}

    @Override
    public void readOutputs() {}

    @Override
    public void close() {}
}
