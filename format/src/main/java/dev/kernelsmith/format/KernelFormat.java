package dev.kernelsmith.format;

import java.util.Locale;

/** The format's version, and how a launcher spells constants. */
public final class KernelFormat {
    /** What the processor writes. The runtime runs every version up to this. */
    public static final int VERSION = 2;

    /** The language that every kernel has variants in, and the only one of version 1. */
    public static final String WGSL = "wgsl";

    /** The language of the variants for NVIDIA's CUDA driver. */
    public static final String PTX = "ptx";

    private KernelFormat() {}

    /** {@return {@code read-write} for {@code READ_WRITE}} */
    public static String word(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /** {@return the constant that has this {@link #word}} */
    public static <E extends Enum<E>> E constant(Class<E> type, String word) {
        return Enum.valueOf(type, word.toUpperCase(Locale.ROOT).replace('-', '_'));
    }

    /** {@return the message of the fault at a call that is nested more deeply than a kernel allows} */
    public static String tooDeep(int recursionDepth) {
        return "this call is nested in itself more deeply than the kernel's recursionDepth of " + recursionDepth;
    }
}
