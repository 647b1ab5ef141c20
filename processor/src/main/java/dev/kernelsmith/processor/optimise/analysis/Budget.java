package dev.kernelsmith.processor.optimise.analysis;

import dev.kernelsmith.processor.ir.Routine;

/** How much a routine may still grow by unrolling. Drivers take long over large ones. */
public final class Budget {
    private long left;

    public Budget(Routine routine, UnrollLimits limits) {
        left = (long) limits.largestRoutine() - routine.size();
    }

    /** {@return whether the growth fits, in which case it is now counted} */
    public boolean spend(long growth) {
        if (growth > left) return false;
        left -= growth;
        return true;
    }

    /** Gives back growth that was counted, and has folded away. */
    public void refund(long saved) {
        left += saved;
    }
}
