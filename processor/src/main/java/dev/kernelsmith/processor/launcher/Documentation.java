package dev.kernelsmith.processor.launcher;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * What a kernel's author has said about it, in words that mean the same in its launcher.
 *
 * @param parameters the description of each parameter that has one, by name
 * @param tags the other block tags, each with its text
 * @param deprecation the kernel's {@code @Deprecated} annotation, or nothing
 */
public record Documentation(
        boolean isMarkdown, String description, Map<String, String> parameters, List<String> tags, String deprecation) {
    /** javac would take this for a broken Unicode escape, even in a comment. */
    private static final Pattern FALSE_ESCAPE = Pattern.compile("(?<!\\\\)((?:\\\\\\\\)*)\\\\u(?!\\p{XDigit}{4})");

    /** {@return that of a kernel without a comment} */
    public static Documentation none(String deprecation) {
        return new Documentation(false, "", Map.of(), List.of(), deprecation);
    }

    Documentation withParameter(String name, String text) {
        Map<String, String> all = new HashMap<>(parameters);
        all.put(name, text);
        return new Documentation(isMarkdown, description, all, tags, deprecation);
    }

    /** {@return the same with a block tag in front of the others} */
    Documentation withTag(String tag) {
        List<String> all = new ArrayList<>(tags);
        all.add(0, tag);
        return new Documentation(isMarkdown, description, parameters, all, deprecation);
    }

    /** {@return the lines above a launch method} */
    String above(String launch, String grid, List<LaunchMethod.Argument> arguments) {
        List<String> parts = new ArrayList<>();
        if (!description.isEmpty()) parts.add(description + "\n");
        parts.add((description.isEmpty() || isMarkdown ? "" : "<p>") + launch + "\n");
        parts.add("@param " + grid + " the invocations to run");
        for (LaunchMethod.Argument argument : arguments)
            parts.add("@param " + argument.name() + " " + parameters.getOrDefault(argument.name(), "as in the kernel"));
        parts.addAll(tags);
        String text = String.join("\n", parts);
        if (text.contains("\\u")) text = FALSE_ESCAPE.matcher(text).replaceAll("$1\\\\u005cu");
        StringBuilder lines = new StringBuilder(isMarkdown ? "" : "    /**\n");
        for (String line : text.lines().toList())
            lines.append(((isMarkdown ? "    /// " : "     * ") + line).stripTrailing())
                    .append('\n');
        if (!isMarkdown) lines.append("     */\n");
        if (!deprecation.isEmpty()) lines.append("    ").append(deprecation).append('\n');
        return lines.toString();
    }
}
