package dev.kernelsmith.runtime.jvm.run;

import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Combines values in pairs, then pairs of pairs, so that a long sum of floats is as accurate as on a GPU. */
final class Total {
    private final Entry entry;
    private final InvocationState invocation;

    /** At each index, two to that power of the values combined, or none. */
    private final @Nullable Object[] levels = new Object[Long.SIZE];

    Total(Execution execution) {
        entry = execution.loaded().entry();
        invocation = new InvocationState(execution, Observer.NONE, 0);
    }

    void add(@Nullable Object value) {
        Object carried = Objects.requireNonNull(value, "the kernel has returned null");
        int level = 0;
        for (Object earlier = levels[0]; earlier != null; earlier = levels[++level]) {
            carried = entry.combine(earlier, carried, invocation);
            levels[level] = null;
        }
        levels[level] = carried;
    }

    /** All the values so far, of which there are some. The next one starts a new total. */
    Object take() {
        Object all = null;
        for (Object earlier : levels) {
            if (earlier != null) {
                all = all == null ? earlier : entry.combine(earlier, all, invocation);
            }
        }
        Arrays.fill(levels, null);
        return Objects.requireNonNull(all);
    }
}
