package dev.kernelsmith.processor.optimise.proof;

import dev.kernelsmith.format.proof.Bounds;
import dev.kernelsmith.format.proof.LaunchProof;
import dev.kernelsmith.format.proof.Rule;
import dev.kernelsmith.processor.ir.Constant;
import dev.kernelsmith.processor.ir.Expr;
import dev.kernelsmith.processor.ir.Input;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.ToIntFunction;

/**
 * What the host is asked to confirm. One claim that fails sends the launch to the checked code, so a claim is made only
 * if it is likely to hold whenever the kernel is right.
 */
final class Claims {
    /** In the sample launch, an int that reaches this far is bounded by nothing but its type. */
    private static final long FARTHEST = 1 << 30;

    /** Data that fills more bits than this seldom takes all their values. */
    private static final long FARTHEST_FROM_DATA = 1 << 20;

    /** The host goes through all the steps whenever a launch's words differ from the last one's. */
    private static final int MOST_STEPS = 2_000;

    private final ProofSteps steps;
    private final Set<Integer> made = new LinkedHashSet<>();
    private final Set<Expr> doubted;

    /** @param doubted the lengths against which nothing is to be claimed. More are added as they show. */
    Claims(ProofSteps steps, Set<Expr> doubted) {
        this.steps = steps;
        this.doubted = doubted;
    }

    /** {@return whether the host will confirm that the index is inside the length} */
    boolean inside(Formula index, Expr length, Formula limit, Knowledge known) {
        if (doubted.contains(length) || steps.count() > MOST_STEPS) return false;
        int bounds = known.boundsIfReached(index);
        long low = steps.sample(bounds).low();
        // What keeps this index from going below zero is not understood, and may keep others from going too high.
        if (low < 0 && index.source() != Unknown.Source.DATA && length instanceof Input) doubted.add(length);
        if (!isLikely(index, bounds)) return false;
        int claim = steps.of(Rule.INSIDE, bounds, known.bounds(limit));
        boolean isDecided = !steps.dependsOnLaunch(known.bounds(index)) && length instanceof Constant;
        if (isDecided && !steps.sample(claim).isEmpty()) return false;
        made.add(claim);
        return true;
    }

    /** {@return whether the host will confirm that none of the ints is negative} */
    boolean notNegative(Knowledge known, Formula... values) {
        if (steps.count() > MOST_STEPS) return false;
        for (Formula value : values) {
            if (!isLikely(value, known.boundsIfReached(value))) return false;
        }
        for (Formula value : values)
            made.add(steps.of(Rule.INSIDE, known.boundsIfReached(value), steps.number(Integer.MAX_VALUE)));
        return true;
    }

    private boolean isLikely(Formula formula, int bounds) {
        Bounds sample = steps.sample(bounds);
        boolean isData = formula.source() == Unknown.Source.DATA;
        if (sample.isEmpty()) return !isData;
        return sample.low() >= 0 && sample.high() < (isData ? FARTHEST_FROM_DATA : FARTHEST);
    }

    List<LaunchProof.Step> proof(ToIntFunction<Input> words) {
        return steps.proof(made, words);
    }
}
