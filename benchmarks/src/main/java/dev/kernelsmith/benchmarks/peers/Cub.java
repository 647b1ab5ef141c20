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
    SUM("cub::DeviceReduce::Sum(scratch, *bytes, (const float*) in, (float*) out, n)"),
    SCAN("cub::DeviceScan::ExclusiveSum(scratch, *bytes, (const int*) in, (int*) out, n)"),
    HISTOGRAM("cub::DeviceHistogram::HistogramEven(scratch, *bytes, (const int*) in, (int*) out, 257, 0, 256, n)"),
    SORT("cub::DeviceRadixSort::SortKeys(scratch, *bytes, (const int*) in, (int*) out, n)");

    private static final String SOURCE = """
            #include <cub/cub.cuh>

            extern "C"
            #ifdef _WIN32
            __declspec(dllexport)
            #endif
            int run(void* scratch, size_t* bytes, void* in, void* out, int n) { return %s; }
            """;

    private static final Map<Cub, CompletableFuture<Path>> LIBRARIES = new ConcurrentHashMap<>();

    private final String call;

    Cub(String call) {
        this.call = call;
    }

    /** Returns the code that queues this algorithm once. The first call compiles them all, side by side. */
    public Runnable launcher(CudaSession session, CudaBuffer in, CudaBuffer out, int n) {
        String architecture = session.architecture();
        List<Path> libraries = Stream.of(values()).map(each -> each.library(architecture)).toList().stream()
                .map(CompletableFuture::join)
                .toList();
        com.sun.jna.Function run =
                NativeLibrary.getInstance(libraries.get(ordinal()).toString()).getFunction("run");
        long[] bytes = new long[1];
        check(run.invokeInt(new Object[] {0L, bytes, in.address(), out.address(), n}));
        long scratch = session.scratch(bytes[0]);
        return () -> check(run.invokeInt(new Object[] {scratch, bytes, in.address(), out.address(), n}));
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
