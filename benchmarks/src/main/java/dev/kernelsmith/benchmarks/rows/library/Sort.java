package dev.kernelsmith.benchmarks.rows.library;

import dev.kernelsmith.algorithms.Ints;
import dev.kernelsmith.algorithms.Longs;
import dev.kernelsmith.algorithms.Numbers;
import dev.kernelsmith.benchmarks.data.Check;
import dev.kernelsmith.benchmarks.data.Data;
import dev.kernelsmith.benchmarks.model.Peer;
import dev.kernelsmith.benchmarks.model.Row;
import dev.kernelsmith.benchmarks.model.Workload;
import dev.kernelsmith.benchmarks.peers.Cub;
import dev.kernelsmith.benchmarks.peers.CudaSession;
import dev.kernelsmith.benchmarks.peers.KernelsmithSession;
import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.GpuBuffer;
import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.function.Function;

/** The library's sort of random keys. It sorts in place and CUB's does not, so its time includes a copy of the keys. */
final class Sort<A> implements Workload {
    private static final Row.Sizes SIZES = new Row.Sizes(1 << 26, 1 << 22, 10_007);
    private static final Row.Work WORK = new Row.Work("Gkey/s", n -> n * 1e-9);

    static final Row ROW =
            Row.of("sort", Sort::ofInts, SIZES, WORK).withPeers(Peer.CUB).withBatch(4);
    static final Row LONGS =
            Row.of("sort-longs", Sort::ofLongs, SIZES, WORK).withPeers(Peer.CUB).withBatch(4);
    static final Row SHORT = Row.of("sort-1000", Sort::ofInts, new Row.Sizes(1000, 1000, 1000), WORK)
            .withPeers(Peer.CUB)
            .withBatch(200);

    private final Function<Gpu, Numbers<A>> library;
    private final Cub cub;
    private final A keys;
    private final A sorted;

    private Sort(Function<Gpu, Numbers<A>> library, Cub cub, A keys, A sorted) {
        this.library = library;
        this.cub = cub;
        this.keys = keys;
        this.sorted = sorted;
    }

    private static Workload ofInts(int n) {
        return new Sort<>(Ints::new, Cub.SORT, Data.ints(1, n), new int[n]);
    }

    private static Workload ofLongs(int n) {
        long[] keys = new long[n];
        for (int i = 0; i < n; i++) keys[i] = ((long) Data.intAt(1, i) << Integer.SIZE) + Data.intAt(2, i);
        return new Sort<>(Longs::new, Cub.SORT_LONGS, keys, new long[n]);
    }

    @Override
    public Runnable on(KernelsmithSession session) {
        Numbers<A> numbers = library.apply(session.gpu());
        GpuBuffer<A> input = session.anyInput(keys);
        GpuBuffer<A> output = session.readLater(session.anyInput(sorted), sorted);
        return () -> {
            input.copyTo(output);
            numbers.sort(output);
        };
    }

    @Override
    public Runnable on(CudaSession session) {
        return cub.launcher(session, Array.getLength(keys), session.input(keys), session.output(sorted));
    }

    @Override
    public void check(long launches) {
        long[] expected = widened(keys);
        long[] actual = widened(sorted);
        Arrays.parallelSort(expected);
        Check.every("sorted", actual.length, i -> actual[i] == expected[i]);
    }

    private static long[] widened(Object array) {
        return array instanceof int[] ints ? Arrays.stream(ints).asLongStream().toArray() : ((long[]) array).clone();
    }
}
