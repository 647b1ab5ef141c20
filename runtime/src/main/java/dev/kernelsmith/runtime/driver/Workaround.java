package dev.kernelsmith.runtime.driver;

import dev.kernelsmith.format.KernelFormat;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Something that the WebGPU driver does only on the adapters that need it, unless it is told otherwise. */
public enum Workaround {
    /** Kernels test whether the driver has ended their loops early. */
    CHECK_LOOPS,
    /** Kernels clamp each index to its array. */
    CONFINE_INDICES,
    /** Kernels correct quotients and roots of doubles. */
    ROUND_DOUBLES,
    /** Kernels compare floats as ints. */
    COMPARE_KEYS,
    /** Dispatches and copies leave proof that they have run. */
    RECEIPTS,
    /** Kernels with long shaders run as their short ones. */
    COMPACT_SHADERS,
    /** No workgroup is made larger than the usual one. */
    MODEST_WORKGROUPS;

    /**
     * Reads a list such as {@code +receipts,-check-loops}.
     *
     * @return for each workaround that it names, whether that is on
     * @throws IllegalArgumentException if an item is anything else
     */
    public static Map<Workaround, Boolean> parse(String list) {
        Map<Workaround, Boolean> changes = new EnumMap<>(Workaround.class);
        for (String item : Stream.of(list.split(",", -1)).map(String::strip).toList()) {
            if (item.isEmpty()) {
                continue;
            }
            Workaround named = Stream.of(values())
                    .filter(each -> item.equals("+" + each) || item.equals("-" + each))
                    .findFirst()
                    .orElseThrow(() -> new IllegalArgumentException(
                            "'" + item + "' must be + or -, and then one of " + List.of(values())));
            changes.put(named, item.startsWith("+"));
        }
        return changes;
    }

    @Override
    public String toString() {
        return KernelFormat.word(this);
    }
}
