package dev.kernelsmith.processor.optimise;

import dev.kernelsmith.processor.ir.Routine;

/** How much a routine may still grow by unrolling. Shader compilers take long over large ones. */
final class Budget {
    private static final int LARGEST_ROUTINE = 40_000;

    private long left;

    Budget(Routine routine) {
        left = (long) LARGEST_ROUTINE - routine.size();
    }

    /** {@return whether the growth fits, in which case it is now counted} */
    boolean spend(long growth) {
        if (growth > left) return false;
        left -= growth;
        return true;
    }
}
