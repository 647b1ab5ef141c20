package dev.kernelsmith.benchmarks.rows.programs;

import dev.kernelsmith.algorithms.Doubles;
import dev.kernelsmith.algorithms.Longs;
import dev.kernelsmith.benchmarks.data.Check;
import dev.kernelsmith.benchmarks.data.Data;
import dev.kernelsmith.benchmarks.model.Peer;
import dev.kernelsmith.benchmarks.model.Row;
import dev.kernelsmith.benchmarks.model.Workload;
import dev.kernelsmith.benchmarks.peers.Cub;
import dev.kernelsmith.benchmarks.peers.CudaBuffer;
import dev.kernelsmith.benchmarks.peers.CudaSession;
import dev.kernelsmith.benchmarks.peers.KernelsmithSession;
import dev.kernelsmith.benchmarks.peers.StreamsSession;
import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.GpuBuffer;
import dev.kernelsmith.runtime.GpuGraph;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Collector;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Sums a column of doubles for each distinct long key. On a GPU that is a sort and a sum by key. The keys use all 64 bits.
 * The library sorts in place and CUB does not, so its time includes a copy of both columns.
 */
final class GroupBy implements Workload {
    static final Row FEW = row("group-by-1000", 1000);
    static final Row MANY = row("group-by-10m", 10_000_000);

    /** Odd, so that different groups get different keys. */
    private static final long SPREAD = 0x9E3779B97F4A7C15L;

    /** Up to here each thread fills a map of its own. Merging larger ones costs more than sharing one. */
    private static final int MOST_GROUPS_OF_OWN_MAPS = 100_000;

    private final int groups;
    private final long[] keys;
    private final double[] values;
    private final long[] groupKeys;
    private final double[] sums;
    private final int[] count = new int[1];
    private Map<Long, Double> collected = Map.of();

    private GroupBy(int rows, int groups) {
        this.groups = groups;
        keys = new long[rows];
        values = new double[rows];
        for (int i = 0; i < rows; i++) {
            keys[i] = groupOf(i) * SPREAD;
            // Quarters, whose sums are exact in any order.
            values[i] = (Data.intAt(2, i) >> 16) / 4.0;
        }
        groupKeys = new long[Math.min(rows, groups)];
        sums = new double[groupKeys.length];
    }

    private static Row row(String name, int groups) {
        return Row.of(
                        name,
                        rows -> new GroupBy(rows, groups),
                        new Row.Sizes(1 << 27, 1 << 27, 10_007),
                        new Row.Work("Grow/s", n -> n * 1e-9))
                .withPeers(Peer.CUB, Peer.STREAMS);
    }

    private int groupOf(int row) {
        return Math.floorMod(Data.intAt(1, row), groups);
    }

    @Override
    public Runnable on(KernelsmithSession session) {
        Gpu gpu = session.gpu();
        GpuBuffer<long[]> keysIn = gpu.upload(keys);
        GpuBuffer<double[]> valuesIn = gpu.upload(values);
        GpuBuffer<long[]> sortedKeys = gpu.allocate(long[].class, keys.length);
        GpuBuffer<double[]> sortedValues = gpu.allocate(double[].class, keys.length);
        GpuBuffer<long[]> keysOut = session.readLater(gpu.upload(groupKeys), groupKeys);
        GpuBuffer<double[]> sumsOut = session.readLater(gpu.upload(sums), sums);
        GpuBuffer<int[]> countOut = session.output(count);
        // The graph keeps the scratch buffers, as CUB is given its own beforehand.
        GpuGraph graph = gpu.capture(() -> {
            keysIn.copyTo(sortedKeys);
            valuesIn.copyTo(sortedValues);
            new Longs(gpu).sort(sortedKeys, sortedValues);
            new Doubles(gpu).sumByKey(sortedKeys, sortedValues, keysOut, sumsOut, countOut);
        });
        return graph::launch;
    }

    @Override
    public Runnable on(CudaSession session) {
        CudaBuffer sortedKeys = session.input(keys);
        CudaBuffer sortedValues = session.input(values);
        Runnable sort = Cub.SORT_PAIRS.launcher(
                session, keys.length, session.input(keys), sortedKeys, session.input(values), sortedValues);
        Runnable sum = Cub.SUM_BY_KEY.launcher(
                session,
                keys.length,
                sortedKeys,
                session.output(groupKeys),
                sortedValues,
                session.output(sums),
                session.output(count));
        return () -> {
            sort.run();
            sum.run();
        };
    }

    @Override
    public Runnable on(StreamsSession session) {
        Collector<Integer, ?, Double> sum = Collectors.summingDouble(i -> values[i]);
        return () -> {
            Stream<Integer> rows = IntStream.range(0, keys.length).parallel().boxed();
            collected = groups <= MOST_GROUPS_OF_OWN_MAPS
                    ? rows.collect(Collectors.groupingBy(i -> keys[i], sum))
                    : rows.collect(Collectors.groupingByConcurrent(i -> keys[i], sum));
        };
    }

    @Override
    public void check(long launches) {
        double[] expected = new double[groups];
        boolean[] occurs = new boolean[groups];
        int distinct = 0;
        for (int i = 0; i < keys.length; i++) {
            int group = groupOf(i);
            expected[group] += values[i];
            if (!occurs[group]) distinct++;
            occurs[group] = true;
        }
        Map<Long, Double> actual = new HashMap<>(collected);
        for (int i = 0; i < count[0]; i++) actual.put(groupKeys[i], sums[i]);
        int found = collected.size() + count[0];
        if (found != distinct) throw Check.wrong("there are " + found + " groups, not " + distinct);
        Check.every(
                "sums",
                groups,
                group -> !occurs[group] || actual.getOrDefault(group * SPREAD, Double.NaN) == expected[group]);
    }
}
