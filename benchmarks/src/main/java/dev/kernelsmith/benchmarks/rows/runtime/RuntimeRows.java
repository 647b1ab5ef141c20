package dev.kernelsmith.benchmarks.rows.runtime;

import dev.kernelsmith.benchmarks.model.Row;
import dev.kernelsmith.benchmarks.rows.kernels.KernelRows;
import java.util.List;

/** The rows of this package, and the one that launches a kernel with Java arrays. */
public final class RuntimeRows {
    public static final List<Row> ALL = List.of(
            Launches.AWAITED,
            LaunchAndRead.ROW,
            Launches.QUEUED,
            GraphLaunches.ROW,
            Upload.ROW,
            Download.ROW,
            KernelRows.ON_ARRAYS,
            Startup.ROW);

    private RuntimeRows() {}
}
