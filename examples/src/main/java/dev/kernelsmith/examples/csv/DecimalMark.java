package dev.kernelsmith.examples.csv;

import java.util.Locale;
import java.util.regex.Pattern;

/** The two ways to write numbers. Each may group thousands with the other's mark, spaces or apostrophes. */
public enum DecimalMark {
    POINT('.', ','),
    COMMA(',', '.');

    private final char mark;
    private final Pattern grouping;
    private final Pattern number;

    DecimalMark(char mark, char other) {
        this.mark = mark;
        grouping = Pattern.compile("[" + other + " '\u2019]");
        // India groups by twos before the last three.
        String whole = "(?:\\d+|[1-9]\\d{0,2}(" + grouping + ")(?:(?:\\d{3}\\1){0,9}|(?:\\d{2}\\1){1,9})\\d{3})";
        number = Pattern.compile("(?:" + whole + "(?:[" + mark + "]\\d*)?|[" + mark + "]\\d+)(?:[eE][-+]?\\d+)?");
    }

    /** The value of a number without sign or unit, or NaN if it is not written this way. */
    double parse(String digits) {
        if (!number.matcher(digits).matches()) return Double.NaN;
        return Double.parseDouble(grouping.matcher(digits).replaceAll("").replace(mark, '.'));
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
