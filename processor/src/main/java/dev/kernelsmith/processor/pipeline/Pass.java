package dev.kernelsmith.processor.pipeline;

import java.util.Locale;

/** The passes that the option {@code kernelsmith.disablePasses} can name. */
public enum Pass {
    SPLIT_CONDITIONS,
    PLAIN_STEPS,
    PROPAGATE,
    UNROLL_CONSTANT,
    SCALARISE,
    REUSE,
    HOIST,
    RANGES,
    SKIP_CLEARING,
    PROMOTE,
    SELECT,
    STORE_LATE,
    PROVE,
    DIVIDE_AT_LAUNCH,
    ALIGN_ROWS,
    COARSEN,
    SPLIT_INTERIOR,
    SHARE_DIVISORS,
    UNROLL_OPEN,
    UNROLL_COUNTED,
    BATCH_CHECKS,
    COMBINE_ATOMICS,
    COMBINE_STORES,
    VECTORISE,
    LOAD_RUNS,
    LOAD_EARLY;

    /** {@return the name in the option, such as {@code unroll-constant}} */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
