package dev.kernelsmith.runtime.jvm.run;

import org.jspecify.annotations.Nullable;

/** Runs invocations that do not cooperate, numbered through the grid with X running fastest. */
public final class RowRunner implements Cores.Worker {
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

    @Override
    public void run(long from, long to) {
        int width = geometry.extent(0);
        int height = geometry.extent(1);
        int x = (int) (from % width);
        invocation.y = (int) (from / width % height);
        invocation.z = (int) (from / width / height);
        for (long left = to - from; left > 0; x = 0) {
            int length = (int) Math.min(left, width - x);
            entry.runRow(invocation, arguments, x, x + length);
            left -= length;
            if (++invocation.y == height) {
                invocation.y = 0;
                invocation.z++;
            }
        }
    }
}
