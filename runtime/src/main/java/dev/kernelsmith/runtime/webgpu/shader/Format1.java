package dev.kernelsmith.runtime.webgpu.shader;

import dev.kernelsmith.format.FloatKeys;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What the shaders of kernel format 1 need in place of the switches that they lack. */
final class Format1 {
    private static final Pattern BUFFER = Pattern.compile("var<storage[^>]*> (\\w+): array<");
    private static final Pattern FIXED = Pattern.compile("var(?:<workgroup> (\\w+):| (\\w+) =) array<.*, (\\d+)>");
    private static final Pattern BRACKET = Pattern.compile("(\\w*)\\[|]");

    /** Only the second operand of a comparison that orders floats has this form. */
    private static final Pattern ORDERING = Pattern.compile(" ([<>]=?) (?=bitcast<f32>\\()");

    private Format1() {}

    /** Clamps each index to its array, and adds a hidden zero, as {@code confine_indices} does. */
    static String confineIndices(String wgsl) {
        Map<String, String> lengths = new HashMap<>();
        BUFFER.matcher(wgsl)
                .results()
                .forEach(found -> lengths.put(found.group(1), "arrayLength(&" + found.group(1) + ")"));
        FIXED.matcher(wgsl)
                .results()
                .forEach(found -> lengths.put(found.group(found.group(1) != null ? 1 : 2), found.group(3) + "u"));
        Deque<String> closers = new ArrayDeque<>();
        return BRACKET.matcher(wgsl).replaceAll(bracket -> {
            if (bracket.group(1) == null) {
                return closers.isEmpty() ? "]" : closers.pop();
            }
            String length = lengths.get(bracket.group(1));
            closers.push(length == null ? "]" : "), " + length + " - 1u) + launch.zero]");
            return length == null ? "$0" : "$0min(u32(";
        });
    }

    /** Orders floats by their {@link FloatKeys}. The text does not tell a test of floats for equality from one of ints. */
    static String compareKeys(String wgsl) {
        List<MatchResult> orderings = ORDERING.matcher(wgsl).results().toList();
        NavigableMap<Integer, String> insertions = new TreeMap<>();
        for (MatchResult found : orderings) {
            insertions.put(
                    startOfOperand(wgsl, found.start()),
                    FloatKeys.before(found.group(1)).function() + "(");
            insertions.put(found.start(), ")");
            insertions.put(found.end(), FloatKeys.after(found.group(1)).function() + "(");
            insertions.put(pastBrackets(wgsl, wgsl.indexOf('(', found.end()), 1), ")");
        }
        StringBuilder text = new StringBuilder(wgsl);
        insertions.descendingMap().forEach((at, added) -> text.insert(at, added));
        if (!orderings.isEmpty()) {
            Stream.of(FloatKeys.values()).forEach(key -> text.append('\n').append(key.definition()));
        }
        return text.toString();
    }

    /** An operand has spaces only inside its own brackets. */
    private static int startOfOperand(String wgsl, int end) {
        int at = end - 1;
        while (" ([".indexOf(wgsl.charAt(at)) < 0) {
            at = ")]".indexOf(wgsl.charAt(at)) < 0 ? at - 1 : pastBrackets(wgsl, at, -1);
        }
        return at + 1;
    }

    /** Goes forwards or backwards from a bracket, to just beyond its partner. */
    private static int pastBrackets(String wgsl, int from, int step) {
        int at = from;
        int depth = 0;
        do {
            char next = wgsl.charAt(at);
            depth += next == '(' || next == '[' ? 1 : next == ')' || next == ']' ? -1 : 0;
            at += step;
        } while (depth != 0);
        return at;
    }
}
