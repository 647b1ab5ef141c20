package dev.kernelsmith.processor.targets.ptx.code;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One line of a function.
 *
 * @param pattern the text, with a {@code #} for each result and then for each source
 * @param access what a plain load or store reaches
 */
public record Instruction(
        Effect effect,
        String pattern,
        List<Token> results,
        List<Token> sources,
        @Nullable Transfer access) {
    /** What a line does beside setting its results. */
    public enum Effect {
        NONE,
        STORE,
        /** Memory may be anything after it, and all earlier stores must have been made. */
        FENCE,
        BRANCH,
        LABEL,
        COMMENT
    }

    /** {@return an instruction that does nothing but set its result} */
    public static Instruction pure(String opcode, Token result, List<Token> sources) {
        return new Instruction(
                Effect.NONE, opcode + " #" + ", #".repeat(sources.size()), List.of(result), sources, null);
    }

    public static Instruction of(Effect effect, String pattern, Token... sources) {
        return new Instruction(effect, pattern, List.of(), List.of(sources), null);
    }

    /** {@return an instruction whose first token is its result} */
    public static Instruction setting(Token result, Effect effect, String pattern, Token... sources) {
        return new Instruction(effect, pattern, List.of(result), List.of(sources), null);
    }

    boolean jumpsTo(Instruction label) {
        return effect == Effect.BRANCH && pattern.endsWith("bra " + label.pattern);
    }

    /** {@return the same instruction with this text in front} */
    Instruction after(String text) {
        return new Instruction(effect, text + pattern, results, sources, access);
    }

    void appendTo(StringBuilder text) {
        if (effect == Effect.LABEL || effect == Effect.COMMENT) {
            text.append(effect == Effect.LABEL ? pattern + ":" : "\t// " + pattern)
                    .append('\n');
            return;
        }
        text.append('\t');
        int from = 0;
        for (int i = 0; i < results.size() + sources.size(); i++) {
            int place = pattern.indexOf('#', from);
            text.append(pattern, from, place)
                    .append(i < results.size() ? results.get(i) : sources.get(i - results.size()));
            from = place + 1;
        }
        text.append(pattern, from, pattern.length()).append(";\n");
    }
}
