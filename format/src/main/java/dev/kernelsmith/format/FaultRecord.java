package dev.kernelsmith.format;

/** The indices of the words through which one launch reports its first fault, or a warning. All start as zero. */
public final class FaultRecord {
    /** Set to 1, atomically, by the one invocation that fills in the site and the payload. */
    public static final int CLAIMED = 0;

    /** The fault site, counted from 1. */
    public static final int SITE = 1;

    public static final int PAYLOAD = 2;
    public static final int PAYLOAD_WORDS = 14;
    public static final int WORDS = PAYLOAD + PAYLOAD_WORDS;

    /** The site of a warning, in a record that is not claimed. */
    public static final int WARNING = WORDS - 1;

    /** The start of the line that declares the records, in every format. */
    public static final String WGSL_BINDING =
            "@group(0) @binding(" + Bindings.FAULTS + ") var<storage, read_write> faults:";

    /** The two lines that declare them. */
    public static final String WGSL = "struct Fault { claimed: atomic<u32>, site: u32, words: array<u32, "
            + PAYLOAD_WORDS + "> }\n" + WGSL_BINDING + " array<Fault>;";

    private FaultRecord() {}
}
