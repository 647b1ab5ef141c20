package dev.kernelsmith.conformance.graphs;

import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;

/** The kernels of which the graphs are made. */
final class Steps {
    /** A driver joins a graph's commands at its second launch, and the third shows that they can be used again. */
    static final int LAUNCHES = 3;

    private Steps() {}

    /** No two of these commute, so the result shows their order. */
    @Kernel
    static void mix(@GlobalId int i, int salt, int[] values) {
        values[i] = 31 * values[i] + salt;
    }

    @Kernel
    static void add(@GlobalId int i, int[] source, int[] target) {
        target[i] += source[i];
    }

    /** A launch that wrongly takes itself for faulted would leave the loop early. */
    @Kernel
    static void gather(@GlobalId int i, int passes, int[] indices, int[] source, int[] target) {
        int sum = 0;
        for (int pass = 0; pass < passes; pass++) sum += source[indices[i] + pass % 2];
        target[i] = sum;
    }

    @Kernel
    static void say(@GlobalId int i, int[] values) {
        System.out.println("value " + values[i]);
    }
}
