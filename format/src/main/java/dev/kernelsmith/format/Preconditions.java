package dev.kernelsmith.format;

import java.util.OptionalLong;

/** What a variant may ask of a launch, apart from a {@link Feature}. */
public final class Preconditions {
    /** No array that the kernel writes is also passed for another bound parameter. */
    public static final String DISTINCT_ARRAYS = "distinct-arrays";

    /** The launch is one window of a stream, whose own-index arrays are bound only in part. */
    public static final String WINDOWED = "windowed";

    /** The launch's arrays are ranges of buffers, which may start anywhere and overlap in any way. */
    public static final String SHIFTED = "shifted";

    /** The launch passes the kernel's proof for the variant's language, so the checks that this stands for cannot fail. */
    public static final String PROVED = "proved";

    /** The launch words that the proof wants aligned are multiples of four. */
    public static final String ALIGNED = "aligned";

    /** A store to one component of a vector touches no other. */
    public static final String COMPONENT_STORES = "component-stores";

    /** The device allows a row of {@link #LARGE_WORKGROUP} invocations as a workgroup. */
    public static final String LARGE_WORKGROUPS = "large-workgroups";

    /** The card has compute capability 8.0 or more, so its tensor cores multiply halves and bfloat16 numbers. */
    public static final String TENSOR_CORES = "tensor-cores";

    public static final int LARGE_WORKGROUP = 512;

    /** The device lacks a feature that the kernel requires, and may do without it. Such a launch takes no other variant. */
    public static final String EMULATED = "emulated";

    /** The device's shader compiler is slow, so a short shader is worth more than a fast one. */
    public static final String COMPACT = "compact";

    private Preconditions() {}

    /** A least size of the grid. It is only advice: the variant is right for any grid. */
    public enum Least {
        INVOCATIONS,
        /** The invocations along Y. */
        ROWS;

        private final String prefix = KernelFormat.word(this) + ">=";

        /** {@return the precondition that the grid has so many} */
        public String of(long count) {
            return prefix + count;
        }

        /** {@return the count, if the precondition is of this kind} */
        public OptionalLong in(String precondition) {
            return precondition.matches(prefix + "[0-9]{1,18}")
                    ? OptionalLong.of(Long.parseLong(precondition.substring(prefix.length())))
                    : OptionalLong.empty();
        }
    }
}
