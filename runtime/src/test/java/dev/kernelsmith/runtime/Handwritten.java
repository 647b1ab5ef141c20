package dev.kernelsmith.runtime;

import dev.kernelsmith.annotation.Axis;
import dev.kernelsmith.intrinsic.Atomics;
import java.lang.invoke.MethodHandles;
import java.util.stream.IntStream;

/** Kernels whose descriptors and WGSL are written by hand, so that the runtime is tested without the processor. Those that also run on the JVM device have a method here. */
public final class Handwritten {
    static final int SCALE = Integer.parseInt("7");
    static final long WIDE = Long.parseLong("-5000000000");

    /** {@code y[i] = a * x[i] + y[i]} in ints. */
    public static final CompiledKernel AXPY = inRow("axpy")
            .scalar("a", int.class)
            .array("x", int[].class, "read")
            .array("y", int[].class, "read-write")
            .parameterIndexSite("Handwritten.java", 7, "x")
            .parameterIndexSite("Handwritten.java", 7, "y")
            .variant("future.wgsl", 64, 1, 1, "a-later-precondition")
            .variant("axpy.wgsl", 64, 1, 1, "distinct-arrays")
            .variant("axpy.aliased.wgsl", 64, 1, 1)
            .build();

    /** {@code out[i] = churned(i, rounds)}, for work of any length. */
    public static final CompiledKernel CHURN = inRow("churn")
            .scalar("rounds", int.class)
            .array("out", int[].class, "fill")
            .variant("churn.wgsl", 64, 1, 1, "distinct-arrays")
            .build();

    /** {@code counts[i]++} atomically, in workgroups of one. */
    public static final CompiledKernel COUNT_ROW = inRow("countRow")
            .array("counts", int[].class, "read-write")
            .workgroupSize(1, 1, 1)
            .variant("countRow.wgsl", 1, 1, 1, "distinct-arrays")
            .build();

    /** {@code counts[(z * height + y) * width + x]++} atomically, in workgroups of 2x1x2. */
    public static final CompiledKernel COUNT_BOX = inRow("countBox")
            .id("y", "global-id", Axis.Y)
            .id("z", "global-id", Axis.Z)
            .id("width", "grid-size", Axis.X)
            .id("height", "grid-size", Axis.Y)
            .array("counts", int[].class, "read-write")
            .workgroupSize(2, 1, 2)
            .variant("countBox.wgsl", 2, 1, 2, "distinct-arrays")
            .build();

    /** Copies its launch words from the ninth on to {@code out}. */
    public static final CompiledKernel ECHO = inRow("echo")
            .scalar("z", boolean.class)
            .scalar("b", byte.class)
            .scalar("s", short.class)
            .scalar("c", char.class)
            .scalar("j", long.class)
            .scalar("f", float.class)
            .scalar("d", double.class)
            .array("unused", float[].class, "none")
            .array("out", int[].class, "write")
            .staticField(Handwritten.class.getName(), "SCALE", int.class)
            .staticField(Handwritten.class.getName(), "WIDE", long.class)
            .assertionStatus(Handwritten.class.getName())
            .variant("echo.wgsl", 1, 1, 1, "distinct-arrays")
            .build();

    /** Reports the fault site that it is given, with the payload -3, 0x3FC00000, 1. */
    public static final CompiledKernel FAULT = inRow("fault")
            .scalar("site", int.class)
            .localIndexSite("Handwritten.java", 11, "tile", 8)
            .divisionSite("Handwritten.java", 12)
            .assertionSite("Handwritten.java", 13, "%d, %s, %b", int.class, float.class, boolean.class)
            .assertionSite("Handwritten.java", 14, "")
            .faultSite("Handwritten.java", 15, "no case matched")
            .variant("fault.wgsl", 64, 1, 1, "distinct-arrays")
            .build();

    /** Each invocation prints, at the site that it is given, its id plus {@code base}. */
    public static final CompiledKernel PRINT = inRow("print")
            .scalar("site", int.class)
            .scalar("base", int.class)
            .printSite("item %d%n", int.class)
            .printSite("%f", int.class)
            .variant("print.wgsl", 64, 1, 1, "distinct-arrays")
            .build();

    /** {@code y[i] += x[i] + i + x.length}, and {@code bins[i % 3]++} unless there are no bins. Only for windows. */
    public static final CompiledKernel STREAM = inRow("stream")
            .array("x", int[].class, "read")
            .array("y", int[].class, "read-write")
            .array("bins", int[].class, "read-write")
            .ownIndex("x")
            .ownIndex("y")
            .parameterIndexSite("Handwritten.java", 7, "x")
            .variant("absent.wgsl", 64, 1, 1, "distinct-arrays")
            .variant("stream.wgsl", 64, 1, 1, "distinct-arrays", "windowed")
            .build();

    private Handwritten() {}

    public static CompiledKernel.Builder inRow(String name) {
        return CompiledKernel.builder(1, MethodHandles.lookup(), Handwritten.class, name)
                .id("i", "global-id", Axis.X);
    }

    public static void withArrays(CompiledKernel kernel, Gpu gpu, Grid grid, Object... arguments) {
        kernel.launchWithArrays(gpu, grid, arguments);
    }

    public static void queue(CompiledKernel kernel, Gpu gpu, Grid grid, Object... arguments) {
        kernel.launchWithBuffers(gpu, grid, arguments);
    }

    public static int[] iota(int length) {
        return IntStream.range(0, length).toArray();
    }

    static void axpy(int i, int a, int[] x, int[] y) {
        y[i] = a * x[i] + y[i];
    }

    static void churn(int i, int rounds, int[] out) {
        out[i] = churned(i, rounds);
    }

    static void countRow(int i, int[] counts) {
        Atomics.add(counts, i, 1);
    }

    static void countBox(int x, int y, int z, int width, int height, int[] counts) {
        Atomics.add(counts, (z * height + y) * width + x, 1);
    }

    public static int churned(int i, int rounds) {
        int value = i;
        for (int round = 0; round < rounds; round++) {
            value = (value ^ value >>> 13) * 1664525 + round;
        }
        return value;
    }
}
