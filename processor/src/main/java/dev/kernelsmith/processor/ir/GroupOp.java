package dev.kernelsmith.processor.ir;

/** What the invocations of a workgroup or subgroup compute together. */
public enum GroupOp {
    SUM,
    /** Only on integers, like {@link #MAX}. */
    MIN,
    MAX,
    EXCLUSIVE_SUM,
    INCLUSIVE_SUM,
    ANY,
    ALL,
    /** The first operand of the invocation that the second names. */
    PICK,
    /** A bit for each of the first 32 lanes. */
    BALLOT_LOW,
    /** A bit for each of the next 32 lanes. */
    BALLOT_HIGH,
    /** Whether all lanes, whose number is the second operand, are here with the same first. Unlike the others, any lanes may reach it. */
    UNANIMOUS
}
