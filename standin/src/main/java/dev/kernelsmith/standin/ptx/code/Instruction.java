package dev.kernelsmith.standin.ptx.code;

import java.util.Locale;

/**
 * One decoded step. A PTX instruction becomes one or a few. Its operands are slots of a thread's register file, in which
 * the constants also lie.
 */
public final class Instruction {
    /** The commonest operations have a code of their own, which spares a call. */
    public enum Code {
        MOVE,
        ADD,
        SUBTRACT,
        MULTIPLY_ADD,
        AND,
        OR,
        XOR,
        SELECT,
        COMPUTE,
        LOAD,
        STORE,
        ATOMIC,
        JUMP,
        JUMP_IF,
        JUMP_UNLESS,
        JUMP_BY_TABLE,
        CALL,
        RETURN,
        EXIT,
        TRAP,
        MEET
    }

    /** What the threads do when they have met. */
    public enum Meeting {
        BARRIER,
        BARRIER_OR,
        BARRIER_AND,
        BARRIER_POPC,
        WARP,
        SHUFFLE_IDX,
        SHUFFLE_UP,
        SHUFFLE_DOWN,
        SHUFFLE_BFLY,
        VOTE_ANY,
        VOTE_ALL,
        VOTE_UNI,
        VOTE_BALLOT,
        ACTIVE_MASK,
        MATRIX_LOAD,
        MATRIX_LOAD_TURNED,
        MATRIX_HALVES,
        MATRIX_BFLOAT16;

        public static Meeting named(String name) {
            return valueOf(name.toUpperCase(Locale.ROOT));
        }

        public boolean isBarrier() {
            return compareTo(WARP) < 0;
        }

        public boolean isOnTensorCores() {
            return compareTo(MATRIX_LOAD) >= 0;
        }
    }

    private static final int[] NONE = {};
    private static final Operation FIRST = (a, b, c) -> a;

    public final Code code;
    public final int line;
    public final int result;
    public final int a;
    public final int b;
    public final int c;

    public Operation operation = FIRST;

    /** The position that a jump goes to, or the index of the routine that is called. */
    public int target;

    /** The registers of a load or store, the arguments of a call or of tensor cores, or the positions in a jump's table. */
    public int[] list = NONE;

    /** The registers that take the results of a call or of tensor cores, or a shuffle's predicate. */
    public int[] results = NONE;

    public Type type = Type.B32;
    public Space space = Space.GLOBAL;
    public long offset;

    /** Drops the bits above a 32-bit address. */
    public long addressMask = -1;

    public boolean readOnly;
    public Meeting meeting = Meeting.BARRIER;

    /** The slot with a warp instruction's lanes, or with a barrier's number. */
    public int members;

    public Instruction(Code code, int line, int result, int a, int b, int c) {
        this.code = code;
        this.line = line;
        this.result = result;
        this.a = a;
        this.b = b;
        this.c = c;
    }
}
