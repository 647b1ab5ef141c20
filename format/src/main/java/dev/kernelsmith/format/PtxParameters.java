package dev.kernelsmith.format;

/**
 * The byte offsets in the block of parameters that a PTX variant takes.
 *
 * @param buffers the bound arrays, the tables and any print buffer, which are numbered by {@link Bindings}
 * @param words the variant's launch words
 */
public record PtxParameters(int buffers, int words) {
    /** The address of the launch's own fault record. */
    public static final int FAULT_RECORD = 0;

    /** A 64-bit number above zero, which no earlier launch of the module has had. The slices of a launch share it. */
    public static final int SERIAL = 8;

    /** The module's variable with the {@link #SERIAL} of the last launch that has faulted. */
    public static final String LAST_FAULTED = "last_faulted";

    /** The same for a warning. */
    public static final String LAST_WARNED = "last_warned";

    /** Every buffer starts at a multiple of this, and its memory goes on to the next one. An empty one has this many bytes. */
    public static final int BUFFER_ALIGNMENT = 16;

    private static final int ADDRESSES = 16;
    private static final int MOST_DIRECT_BYTES = 4096;

    /** {@return the name of the entry point for a kernel method} */
    public static String entry(String method) {
        return "kernel_" + method.replaceAll("\\W", "_");
    }

    /** {@return the offset of the 64-bit address of the buffer with this binding} */
    public int address(int binding) {
        return ADDRESSES + Long.BYTES * (binding - 1);
    }

    /** {@return the offset of the number of flat elements that the buffer with this binding holds} */
    public int length(int binding) {
        return address(buffers + 1) + Integer.BYTES * (binding - 1);
    }

    /** {@return the offset of the launch word with this index} */
    public int word(int index) {
        return length(buffers + 1) + Integer.BYTES * index;
    }

    public int bytes() {
        return word(words);
    }

    /** {@return whether the block is too large for a parameter}, so that the entry point takes its address instead */
    public boolean isInMemory() {
        return bytes() > MOST_DIRECT_BYTES;
    }
}
