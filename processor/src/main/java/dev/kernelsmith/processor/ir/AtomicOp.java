package dev.kernelsmith.processor.ir;

/** The atomic updates. Each gives the old value, but {@link #COMPARE_AND_SET}, which gives whether it stored. */
public enum AtomicOp {
    ADD,
    MIN,
    MAX,
    AND,
    OR,
    XOR,
    EXCHANGE,
    COMPARE_AND_SET
}
