package dev.kernelsmith.format;

/** The comments by which one text, in either language, serves both as an aliased variant and as the shifted one. */
public final class ShiftedLines {
    /** Starts a line that counts only in the shifted variant. */
    public static final String ONLY = "// shifted: ";

    /** Ends a line, and says that the next one does not count in the shifted variant. */
    public static final String NOT_NEXT = "// unless shifted:\n";

    private ShiftedLines() {}

    /** {@return the text of the shifted variant} */
    public static String apply(String text) {
        return text.replaceAll("(?m)^([ \t]+)" + ONLY, "$1").replaceAll("(?m)^[ \t]+" + NOT_NEXT + ".*\n", "");
    }
}
