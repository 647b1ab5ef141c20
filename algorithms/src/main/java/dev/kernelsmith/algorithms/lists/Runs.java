package dev.kernelsmith.algorithms.lists;

import static dev.kernelsmith.algorithms.lists.Element.ints;
import static dev.kernelsmith.algorithms.lists.Element.longs;
import static dev.kernelsmith.algorithms.lists.Tiles.GROUP;

import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.GpuBuffer;
import dev.kernelsmith.runtime.Grid;

/** The runs of equal neighbours in a list of int or long keys. It holds the number of each key's run until it is closed. */
public final class Runs<K> implements AutoCloseable {
    private final Gpu gpu;
    private final GpuBuffer<K> keys;

    /** A number for each key, and then the count. */
    private final GpuBuffer<int[]> numbers;

    public Runs(Gpu gpu, GpuBuffer<K> keys) {
        this.gpu = gpu;
        this.keys = keys;
        numbers = gpu.allocate(int[].class, Math.addExact(keys.length(), 1));
        Grid grid = Grid.of(keys.length());
        if (Element.of(keys).isWide()) new RunsGpu(gpu).endsOfLongs(grid, longs(keys), numbers);
        else new RunsGpu(gpu).endsOfInts(grid, ints(keys), numbers);
        Scans.scan(gpu, false, numbers, numbers);
    }

    /** {@return the number of runs} It waits. */
    public int count() {
        return numbers.read(keys.length(), 1)[0];
    }

    public void copyCountTo(GpuBuffer<int[]> count) {
        numbers.copyTo(keys.length(), count, 0, 1);
    }

    /** Gives each run's key to {@code runKeys}, and its combined values to {@code results}. */
    public <A> void reduce(Operator operator, GpuBuffer<A> values, GpuBuffer<K> runKeys, GpuBuffer<A> results) {
        GpuBuffer<int[]> ofKeys = numbers.slice(0, keys.length());
        // All of a run store the same key, which is no race.
        IndexedCopies.scatter(gpu, keys, ofKeys, runKeys);
        RunReductions.reduce(gpu, operator, false, ofKeys, values, results);
    }

    @Override
    public void close() {
        numbers.close();
    }

    @Kernel(workgroupSize = GROUP)
    static void endsOfInts(@GlobalId int i, int[] keys, int[] ends) {
        ends[i] = i == keys.length - 1 || keys[i] != keys[i + 1] ? 1 : 0;
    }

    @Kernel(workgroupSize = GROUP)
    static void endsOfLongs(@GlobalId int i, long[] keys, int[] ends) {
        ends[i] = i == keys.length - 1 || keys[i] != keys[i + 1] ? 1 : 0;
    }
}
