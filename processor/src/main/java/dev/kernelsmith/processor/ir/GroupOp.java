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
    UNANIMOUS,
    /** Opens a product on tensor cores. The operands say where its factors start, and must be uniform. */
    TILE_START,
    /** Four squares of 8x8 shorts from the array that is the first operand. Each lane's second is the index of one row. */
    TILE_LOAD,
    /** The same, with each square transposed. */
    TILE_LOAD_TURNED,
    /** Four squares of halves times two, plus the lane's four sums. */
    TILE_HALVES,
    TILE_BFLOAT16,
    /** A load or a product has four results, and gives the first. This is the one after its operand. */
    TILE_NEXT;

    public boolean isOnTensorCores() {
        return compareTo(TILE_START) >= 0;
    }
}
