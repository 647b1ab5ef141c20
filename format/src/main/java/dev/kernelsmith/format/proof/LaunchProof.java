package dev.kernelsmith.format.proof;

import dev.kernelsmith.format.KernelFormat;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;

/**
 * Works out, from a launch's words, the values that a kernel's ints can take in any invocation. It holds if each
 * {@link Rule#INSIDE} step leaves no value that may be outside.
 *
 * @param aligned the indices of the launch words that the aligned variants take for multiples of four
 * @param divisors those whose factors follow the other launch words, in a launch for which it holds
 */
public record LaunchProof(List<Step> steps, List<Integer> aligned, List<Divisor> divisors) {
    private static final String ALIGNED = "aligned";

    /** A rule, with the numbers of the earlier steps that it takes or else with its own number. */
    public record Step(Rule rule, List<Long> arguments) {
        /** {@return the step's values, given those of the earlier ones} */
        public Bounds evaluate(IntFunction<Bounds> earlier, IntUnaryOperator words) {
            long first = arguments.get(0);
            if (rule == Rule.WORD) return Bounds.of(words.applyAsInt((int) first));
            if (rule == Rule.NUMBER) return Bounds.of(first);
            int last = arguments.size() - 1;
            return rule.apply(
                    earlier.apply((int) first),
                    earlier.apply(arguments.get(Math.min(1, last)).intValue()),
                    earlier.apply(arguments.get(last).intValue()));
        }
    }

    /** @throws IllegalArgumentException if the text is not one that {@link #toString} gives */
    public static LaunchProof parse(String text) {
        List<Step> steps = new ArrayList<>();
        List<Integer> aligned = new ArrayList<>();
        List<Divisor> divisors = new ArrayList<>();
        for (String line : text.split(";", -1)) {
            String[] words = line.split(" ", -1);
            if (words[0].equals(Divisor.KEYWORD)) {
                divisors.add(Divisor.parse(words));
                continue;
            }
            if (words[0].equals(ALIGNED) && words.length == 2 && !words[1].startsWith("-")) {
                aligned.add(Integer.parseInt(words[1]));
                continue;
            }
            Rule rule = Rule.valueOf(words[0].toUpperCase(Locale.ROOT));
            List<Long> arguments = new ArrayList<>();
            boolean isSound = words.length == 1 + Math.max(1, rule.operands());
            for (int i = 1; i < words.length; i++) {
                long argument = Long.parseLong(words[i]);
                isSound &= rule == Rule.NUMBER || (argument >= 0 && (rule == Rule.WORD || argument < steps.size()));
                arguments.add(argument);
            }
            if (!isSound) throw new IllegalArgumentException("Step " + steps.size() + " of a proof is '" + line + "'");
            steps.add(new Step(rule, arguments));
        }
        return new LaunchProof(steps, aligned, divisors);
    }

    /** {@return the indices of the launch words that it depends on} */
    public int[] words() {
        int[] words = new int[steps.size() + aligned.size()];
        int count = 0;
        for (int word : aligned) words[count++] = word;
        for (Step step : steps) {
            if (step.rule() == Rule.WORD)
                words[count++] = step.arguments().get(0).intValue();
        }
        return Arrays.copyOf(words, count);
    }

    public boolean holdsFor(int[] words) {
        List<Bounds> values = new ArrayList<>(steps.size());
        IntFunction<Bounds> earlier = values::get;
        IntUnaryOperator word = index -> words[index];
        for (Step step : steps) {
            Bounds value = step.evaluate(earlier, word);
            if (step.rule() == Rule.INSIDE && !value.isEmpty()) return false;
            values.add(value);
        }
        return true;
    }

    public boolean isAlignedIn(int[] words) {
        int bits = 0;
        for (int word : aligned) bits |= words[word];
        return bits % 4 == 0;
    }

    @Override
    public String toString() {
        StringJoiner text = new StringJoiner(";");
        for (Step step : steps) {
            StringBuilder line = new StringBuilder(KernelFormat.word(step.rule()));
            for (long argument : step.arguments()) line.append(' ').append(argument);
            text.add(line);
        }
        for (int word : aligned) text.add(ALIGNED + " " + word);
        for (Divisor divisor : divisors) text.add(divisor.toString());
        return text.toString();
    }
}
