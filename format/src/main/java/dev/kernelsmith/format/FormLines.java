package dev.kernelsmith.format;

import java.util.Map;
import java.util.StringJoiner;

/**
 * The comments by which one file serves variants that differ in a few lines. The resource {@code k.wgsl#small} is the file
 * {@code k.wgsl}, with each line that has a comment {@code // #small} replaced by the words of that comment.
 */
public final class FormLines {
    /** Stands between a file's name and that of a form. */
    public static final String SEPARATOR = "#";

    private static final String COMMENT = " // " + SEPARATOR;

    private FormLines() {}

    /** {@return the name of the file that holds the resource} */
    public static String file(String resource) {
        int end = resource.indexOf(SEPARATOR);
        return end < 0 ? resource : resource.substring(0, end);
    }

    /** {@return whether the two texts can share a file} */
    public static boolean match(String usual, String other) {
        return usual.lines().count() == other.lines().count() && !(usual + other).contains(COMMENT);
    }

    /** @param forms texts that {@link #match} the usual one, by their names */
    public static String join(String usual, Map<String, String> forms) {
        String[] lines = usual.split("\n", -1);
        String[] joined = lines.clone();
        forms.forEach((form, text) -> {
            String[] own = text.split("\n", -1);
            for (int i = 0; i < lines.length; i++) {
                if (!own[i].equals(lines[i])) joined[i] += COMMENT + form + " " + own[i].strip();
            }
        });
        return String.join("\n", joined);
    }

    /** {@return the text of the resource}, given that of its file */
    public static String apply(String text, String resource) {
        int separator = resource.indexOf(SEPARATOR);
        if (separator < 0) return text;
        String own = COMMENT + resource.substring(separator + 1) + " ";
        StringJoiner result = new StringJoiner("\n");
        for (String line : text.split("\n", -1)) {
            int start = line.indexOf(own);
            result.add(start < 0 ? line : line.substring(start + own.length()));
        }
        return result.toString();
    }
}
