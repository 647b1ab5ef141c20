package dev.kernelsmith.benchmarks.rows;

import dev.kernelsmith.benchmarks.model.Row;
import dev.kernelsmith.benchmarks.rows.compiler.CompilerRows;
import dev.kernelsmith.benchmarks.rows.heldout.HeldOutRows;
import dev.kernelsmith.benchmarks.rows.kernels.KernelRows;
import dev.kernelsmith.benchmarks.rows.library.LibraryRows;
import dev.kernelsmith.benchmarks.rows.plain.PlainRows;
import dev.kernelsmith.benchmarks.rows.programs.ProgramRows;
import dev.kernelsmith.benchmarks.rows.runtime.RuntimeRows;
import java.util.List;
import java.util.stream.Stream;

/** The table's rows, in order, and the groups by which the command line can name several. */
public final class Rows {
    /** The groups whose kernels are written as a Java programmer first would, and count towards the means. */
    public static final List<Group> KERNEL_GROUPS = List.of(
            new Group("kernels", KernelRows.TWELVE),
            new Group("plain", PlainRows.ALL),
            new Group("held-out", HeldOutRows.ALL));

    /** The rows of those groups. */
    public static final List<Row> KERNELS = rowsOf(KERNEL_GROUPS);

    private static final List<Group> GROUPS = Stream.concat(
                    KERNEL_GROUPS.stream(),
                    Stream.of(
                            new Group("library", LibraryRows.ALL),
                            new Group("programs", ProgramRows.ALL),
                            new Group("divergence", KernelRows.DIVERGENCE),
                            new Group("runtime", RuntimeRows.ALL),
                            new Group("jvm", KernelRows.ON_JVM),
                            new Group("compile", CompilerRows.FIRST_LAUNCHES),
                            new Group("build", CompilerRows.BUILDS)))
            .toList();

    public static final List<Row> ALL = rowsOf(GROUPS);

    /** Rows that share a name on the command line. */
    public record Group(String name, List<Row> rows) {}

    private Rows() {}

    public static String groupOf(Row row) {
        return GROUPS.stream()
                .filter(group -> group.rows().contains(named(row.name())))
                .findFirst()
                .orElseThrow()
                .name();
    }

    public static Row named(String name) {
        return ALL.stream().filter(row -> row.name().equals(name)).findFirst().orElseThrow();
    }

    private static List<Row> rowsOf(List<Group> groups) {
        return groups.stream().flatMap(group -> group.rows().stream()).toList();
    }
}
