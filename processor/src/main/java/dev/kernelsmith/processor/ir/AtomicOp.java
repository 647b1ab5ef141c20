package dev.kernelsmith.processor.ir;

/** The atomic operations. Each gives the old value, but {@link #COMPARE_AND_SET}, which gives whether it stored. */
public enum AtomicOp {
    /** Changes nothing, but has its place among the updates, and the overshoot guard skips it as it does them. */
    GET,
    ADD,
    MIN,
    MAX,
    AND,
    OR,
    XOR,
    EXCHANGE,
    COMPARE_AND_SET;

    /** {@return how many values it takes after the index} */
    public int arity() {
        return this == GET ? 0 : this == COMPARE_AND_SET ? 2 : 1;
    }
}
