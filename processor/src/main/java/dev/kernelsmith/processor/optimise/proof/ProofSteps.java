package dev.kernelsmith.processor.optimise.proof;

import dev.kernelsmith.format.proof.Bounds;
import dev.kernelsmith.format.proof.LaunchProof;
import dev.kernelsmith.format.proof.Rule;
import dev.kernelsmith.processor.ir.Input;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;

/** The steps of a proof while it is being made. Each is made once, and is known by its number. */
final class ProofSteps {
    /** What every word holds in the launch on which claims are tried out. */
    private static final int SAMPLE = 64;

    private final List<LaunchProof.Step> steps = new ArrayList<>();
    private final List<Bounds> samples = new ArrayList<>();
    private final BitSet dependsOnLaunch = new BitSet();
    private final Map<LaunchProof.Step, Integer> numbers = new HashMap<>();
    private final List<Input> inputs = new ArrayList<>();

    int count() {
        return steps.size();
    }

    /** {@return the step's values in a launch whose scalars, lengths and extents are all alike} */
    Bounds sample(int step) {
        return samples.get(step);
    }

    boolean dependsOnLaunch(int step) {
        return dependsOnLaunch.get(step);
    }

    int word(Input input) {
        if (!inputs.contains(input)) inputs.add(input);
        return add(new LaunchProof.Step(Rule.WORD, List.of((long) inputs.indexOf(input))), true);
    }

    int number(long value) {
        return add(new LaunchProof.Step(Rule.NUMBER, List.of(value)), false);
    }

    int anyInt() {
        return of(Rule.RANGE, number(Integer.MIN_VALUE), number(Integer.MAX_VALUE));
    }

    int of(Rule rule, int... operands) {
        if (rule == Rule.PLUS || rule == Rule.TIMES) {
            int neutral = number(rule == Rule.PLUS ? 0 : 1);
            if (operands[0] == neutral) return operands[1];
            if (operands[1] == neutral) return operands[0];
        }
        if ((rule == Rule.BOTH || rule == Rule.EITHER) && operands[0] == operands[1]) return operands[0];
        List<Long> arguments = new ArrayList<>();
        boolean depends = false;
        for (int operand : operands) {
            arguments.add((long) operand);
            depends |= dependsOnLaunch(operand);
        }
        return add(new LaunchProof.Step(rule, arguments), depends);
    }

    private int add(LaunchProof.Step step, boolean depends) {
        return numbers.computeIfAbsent(step, key -> {
            dependsOnLaunch.set(steps.size(), depends);
            samples.add(step.evaluate(samples::get, word -> SAMPLE));
            steps.add(step);
            return steps.size() - 1;
        });
    }

    /** {@return these steps and those that they need}, with each input at its place among the launch words */
    List<LaunchProof.Step> proof(Collection<Integer> claims, ToIntFunction<Input> words) {
        BitSet needed = new BitSet();
        claims.forEach(needed::set);
        for (int i = needed.length() - 1; i >= 0; i = needed.previousSetBit(i - 1)) {
            LaunchProof.Step step = steps.get(i);
            if (step.rule().operands() > 0) step.arguments().forEach(operand -> needed.set(operand.intValue()));
        }
        List<LaunchProof.Step> kept = new ArrayList<>();
        long[] places = new long[steps.size()];
        needed.stream().forEach(i -> {
            LaunchProof.Step step = steps.get(i);
            List<Long> arguments = new ArrayList<>();
            for (long argument : step.arguments()) {
                if (step.rule() == Rule.WORD) arguments.add((long) words.applyAsInt(inputs.get((int) argument)));
                else arguments.add(step.rule() == Rule.NUMBER ? argument : places[(int) argument]);
            }
            places[i] = kept.size();
            kept.add(new LaunchProof.Step(step.rule(), arguments));
        });
        return kept;
    }
}
