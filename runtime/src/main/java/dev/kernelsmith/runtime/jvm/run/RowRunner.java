package dev.kernelsmith.runtime.jvm.run;

import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs invocations that do not cooperate, numbered through the grid with X running fastest. */
public final class RowRunner implements Cores.Worker {
    /** The parts of a result that threads share out. They depend on the grid alone, so every run combines in the same order. */
    private static final int MOST_PARTS = 1024;

    /** The most values that are combined one after another. */
    private static final int LONGEST_RUN = 256;

    private final Entry entry;
    private final Geometry geometry;
    private final InvocationState invocation;
    private final @Nullable Object[] arguments;

    public RowRunner(Execution execution) {
        entry = execution.loaded().entry();
        geometry = execution.geometry();
        invocation = new InvocationState(execution, Observer.NONE, 0);
        arguments = execution.asDeclared(execution.newArguments());
    }

    /** Runs all the invocations of a kernel that returns a value, and stores its result. */
    public static void reduce(Execution execution) {
        long invocations = execution.geometry().invocations();
        long size = (invocations - 1) / MOST_PARTS + 1;
        Object[] parts = new Object[(int) ((invocations - 1) / size + 1)];
        execution.loaded().cores().share(parts.length, () -> {
            RowRunner runner = new RowRunner(execution);
            Total total = new Total(execution);
            return (from, to) -> {
                for (long part = from; part < to; part++) {
                    runner.run(part * size, Math.min(invocations, (part + 1) * size), total);
                    parts[(int) part] = total.take();
                }
            };
        });
        Total all = new Total(execution);
        Stream.of(parts).forEach(all::add);
        execution.setResult(all.take());
    }

    @Override
    public void run(long from, long to) {
        run(from, to, null);
    }

    private void run(long from, long to, @Nullable Total total) {
        int width = geometry.extent(0);
        int height = geometry.extent(1);
        int x = (int) (from % width);
        invocation.y = (int) (from / width % height);
        invocation.z = (int) (from / width / height);
        for (long left = to - from; left > 0; ) {
            int length = (int) Math.min(left, total == null ? width - x : Math.min(LONGEST_RUN, width - x));
            entry.runRow(invocation, arguments, x, x + length);
            if (total != null) {
                total.add(invocation.returned);
            }
            left -= length;
            x = (x + length) % width;
            if (x == 0 && ++invocation.y == height) {
                invocation.y = 0;
                invocation.z++;
            }
        }
    }
}
