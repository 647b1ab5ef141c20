package dev.kernelsmith.benchmarks.peers;

import com.sun.jna.NativeLibrary;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** CUB's device-wide algorithms. They are templates with host code, so each is compiled into a library of its own. */
public enum Cub {
    SUM("cub::DeviceReduce::Sum(scratch, *bytes, (const float*) b[0], (float*) b[1], n)"),
    SCAN("cub::DeviceScan::ExclusiveSum(scratch, *bytes, (const int*) b[0], (int*) b[1], n)"),
    HISTOGRAM("cub::DeviceHistogram::HistogramEven(scratch, *bytes, (const int*) b[0], (int*) b[1], 257, 0, 256, n)"),
    SORT("cub::DeviceRadixSort::SortKeys(scratch, *bytes, (const int*) b[0], (int*) b[1], n)"),
    SORT_LONGS("cub::DeviceRadixSort::SortKeys(scratch, *bytes, (const long long*) b[0], (long long*) b[1], n)"),
    /** Takes long keys, the sorted keys, double values and the moved values. */
    SORT_PAIRS("cub::DeviceRadixSort::SortPairs(scratch, *bytes, (const long long*) b[0], (long long*) b[1],"
            + " (const double*) b[2], (double*) b[3], n)"),
    /** Takes long keys, the runs' keys, double values, the runs' sums and their count. */
    SUM_BY_KEY("cub::DeviceReduce::ReduceByKey(scratch, *bytes, (const long long*) b[0], (long long*) b[1],"
            + " (const double*) b[2], (double*) b[3], (int*) b[4], cuda::std::plus<double>(), n)");

    private static final String SOURCE = """
            #include <cub/cub.cuh>
            #include <cuda/std/functional>

            extern "C"
            #ifdef _WIN32
            __declspec(dllexport)
            #endif
            int run(void* scratch, size_t* bytes, void** b, int n) { return %s; }
            """;

    private static final Map<Cub, CompletableFuture<Path>> LIBRARIES = new ConcurrentHashMap<>();

    private final String call;

    Cub(String call) {
        this.call = call;
    }

    /** Returns the code that queues this algorithm once. The first call compiles them all, side by side. */
    public Runnable launcher(CudaSession session, int n, CudaBuffer... buffers) {
        String architecture = session.architecture();
        List<Path> libraries = Stream.of(values()).map(each -> each.library(architecture)).toList().stream()
                .map(CompletableFuture::join)
                .toList();
        com.sun.jna.Function run =
                NativeLibrary.getInstance(libraries.get(ordinal()).toString()).getFunction("run");
        long[] bytes = new long[1];
        long[] addresses = Stream.of(buffers).mapToLong(CudaBuffer::address).toArray();
        check(run.invokeInt(new Object[] {0L, bytes, addresses, n}));
        long scratch = session.scratch(bytes[0]);
        return () -> check(run.invokeInt(new Object[] {scratch, bytes, addresses, n}));
    }

    private CompletableFuture<Path> library(String architecture) {
        return LIBRARIES.computeIfAbsent(
                this,
                key -> CompletableFuture.supplyAsync(() -> Nvcc.compileLibrary(SOURCE.formatted(call), architecture)));
    }

    private static void check(int status) {
        if (status != 0) throw new IllegalStateException("CUB answered with CUDA's error " + status);
    }
}
