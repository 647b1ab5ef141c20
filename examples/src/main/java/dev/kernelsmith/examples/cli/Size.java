package dev.kernelsmith.examples.cli;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.TypeConversionException;

/** A picture's size in pixels, written as {@code 640x360}. */
record Size(int width, int height) {
    private static final int SHORTEST_SIDE = 16;
    private static final int LONGEST_SIDE = 8192;

    static Size parse(String text) {
        Matcher sides = Pattern.compile("(\\d{1,9})[xX](\\d{1,9})").matcher(text);
        if (!sides.matches()) throw new TypeConversionException("'" + text + "' is not a size such as 640x360");
        int width = Integer.parseInt(sides.group(1));
        int height = Integer.parseInt(sides.group(2));
        if (Math.min(width, height) < SHORTEST_SIDE || Math.max(width, height) > LONGEST_SIDE) {
            throw new TypeConversionException("each side must be from " + SHORTEST_SIDE + " to " + LONGEST_SIDE);
        }
        return new Size(width, height);
    }

    @Override
    public String toString() {
        return width + "x" + height;
    }
}
