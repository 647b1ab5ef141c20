package dev.kernelsmith.examples.workgroups;

import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.annotation.LocalId;
import dev.kernelsmith.annotation.WorkgroupId;
import dev.kernelsmith.examples.ExampleException;
import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.Grid;
import java.io.PrintStream;
import java.util.Arrays;

/** Launches 3 workgroups of 4 invocations, and prints the ids that each one saw. */
public final class Workgroups {
    private static final int GROUPS = 3;
    private static final int GROUP_SIZE = 4;
    private static final int COUNT = GROUPS * GROUP_SIZE;

    private Workgroups() {}

    @Kernel(workgroupSize = GROUP_SIZE)
    static void recordIds(@GlobalId int global, @LocalId int local, @WorkgroupId int group, int[] table) {
        table[3 * global] = global;
        table[3 * global + 1] = local;
        table[3 * global + 2] = group;
    }

    public static void run(Gpu gpu, PrintStream out) {
        int[] table = new int[3 * COUNT];
        new WorkgroupsGpu(gpu).recordIds(Grid.workgroups(GROUPS), table);

        out.printf("%d workgroups of %d invocations:%n%n", GROUPS, GROUP_SIZE);
        out.println("  global id  local id  workgroup id");
        for (int i = 0; i < COUNT; i++) {
            out.printf("  %9d  %8d  %12d%n", table[3 * i], table[3 * i + 1], table[3 * i + 2]);
        }

        int[] expected = new int[3 * COUNT];
        for (int i = 0; i < COUNT; i++) recordIds(i, i % GROUP_SIZE, i / GROUP_SIZE, expected);
        if (!Arrays.equals(table, expected)) throw new ExampleException("The ids differ from plain Java's.");
        out.printf("%nChecked against plain Java: global id = workgroup id * %d + local id.%n", GROUP_SIZE);
    }
}
