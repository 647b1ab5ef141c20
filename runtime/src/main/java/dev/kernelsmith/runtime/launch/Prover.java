package dev.kernelsmith.runtime.launch;

import dev.kernelsmith.format.proof.LaunchProof;
import dev.kernelsmith.runtime.driver.Launch;
import org.jspecify.annotations.Nullable;

/** Tells whether a launch may run without its bounds checks. Most launches repeat the last one's sizes, and its verdict. */
final class Prover {
    /** Each verdict includes the one before. */
    enum Verdict {
        UNPROVED,
        PROVED,
        ALIGNED
    }

    private final LaunchProof proof;
    private final LaunchWords layout;
    private final int[] used;
    private int @Nullable [] last;
    private Verdict verdict = Verdict.UNPROVED;

    Prover(LaunchProof proof, LaunchWords layout) {
        this.proof = proof;
        this.layout = layout;
        used = proof.words();
    }

    Verdict judge(Launch launch) {
        // The host does not know an indirect grid, and a window's buffers are shorter than its arrays.
        if (launch.counts() != null || launch.window() != null) {
            return Verdict.UNPROVED;
        }
        int[] words = layout.of(launch, layout.count());
        if (last == null || differ(last, words)) {
            Verdict best = proof.isAlignedIn(words) ? Verdict.ALIGNED : Verdict.PROVED;
            verdict = proof.holdsFor(words) ? best : Verdict.UNPROVED;
            last = words;
        }
        return verdict;
    }

    private boolean differ(int[] first, int[] second) {
        for (int index : used) {
            if (first[index] != second[index]) {
                return true;
            }
        }
        return false;
    }
}
