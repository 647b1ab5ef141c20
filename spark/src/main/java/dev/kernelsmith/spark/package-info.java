/** Runs kernels on the executors of Apache Spark. Start at {@link dev.kernelsmith.spark.GpuBatches}. */
@NullMarked
package dev.kernelsmith.spark;

import org.jspecify.annotations.NullMarked;
