package dev.kernelsmith.runtime.webgpu;

import dev.kernelsmith.runtime.webgpu.api.Backend;
import dev.kernelsmith.runtime.webgpu.api.Capabilities;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * On GL, Mesa 22's llvmpipe can index a local array with the next value of a loop's counter, if the loop also uses that
 * value. An index that is the result of an addition of its own is safe.
 */
final class LocalIndices {
    private static final Pattern DECLARATION = Pattern.compile("\\bvar (\\w+) = array<");
    private static final Pattern BRACKET = Pattern.compile("(\\w*)\\[|]");

    private LocalIndices() {}

    static boolean areAtRisk(Capabilities adapter) {
        return adapter.backend() == Backend.GL && adapter.kind() == Capabilities.Kind.SOFTWARE;
    }

    /** Adds a zero that the driver cannot see through to each index of a local array. */
    static String protect(String wgsl) {
        Set<String> arrays =
                DECLARATION.matcher(wgsl).results().map(found -> found.group(1)).collect(Collectors.toSet());
        if (arrays.isEmpty()) {
            return wgsl;
        }
        Deque<Boolean> open = new ArrayDeque<>();
        StringBuilder result = new StringBuilder();
        Matcher bracket = BRACKET.matcher(wgsl);
        while (bracket.find()) {
            if (bracket.group(1) != null) {
                open.push(arrays.contains(bracket.group(1)));
                bracket.appendReplacement(result, open.element() ? "$0i32(" : "$0");
            } else {
                bracket.appendReplacement(result, Boolean.TRUE.equals(open.poll()) ? ") + i32(launch.zero)]" : "]");
            }
        }
        return bracket.appendTail(result).toString();
    }
}
