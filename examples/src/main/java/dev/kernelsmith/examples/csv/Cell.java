package dev.kernelsmith.examples.csv;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A cell's text, with its value under each decimal mark. A value is NaN where the text is no such number. */
record Cell(String text, double withPoint, double withComma, String currency) {
    static final Cell BLANK = new Cell("", Double.NaN, Double.NaN, "");

    private static final Pattern MISSING = Pattern.compile(
            "(?i)|[-?.\u2013\u2014]|--|n/?a|nan|null|none|#n/a|#nv|#[\\p{L}/0]+[!?]|\\p{Sc}\\s*-|-\\s*\\p{Sc}");
    private static final Pattern SPACE = Pattern.compile("[\u00A0\u2009\u202F]");
    private static final Pattern CURRENCY = Pattern.compile(" *([A-Z]{0,2}\\p{Sc}) *");
    private static final Pattern SIGNED = Pattern.compile("\\((.+)\\)|[-\u2212] ?(.+)|(.+)-");

    static Cell of(String raw) {
        String text = SPACE.matcher(raw).replaceAll(" ").strip();
        Matcher symbol = CURRENCY.matcher(text);
        String currency = symbol.find() ? symbol.group(1) : "";
        String digits = currency.isEmpty() ? text : symbol.replaceFirst("");
        Matcher negative = SIGNED.matcher(digits);
        int divisor = 1;
        if (negative.matches()) {
            digits = negative.replaceFirst("$1$2$3");
            divisor = -1;
        } else if (digits.startsWith("+")) {
            digits = digits.substring(1);
        }
        if (digits.endsWith("%")) {
            digits = digits.substring(0, digits.length() - 1).strip();
            divisor *= 100;
        }
        return new Cell(
                text, DecimalMark.POINT.parse(digits) / divisor, DecimalMark.COMMA.parse(digits) / divisor, currency);
    }

    double value(DecimalMark mark) {
        return mark == DecimalMark.POINT ? withPoint : withComma;
    }

    boolean isBlank() {
        return text.isEmpty();
    }

    boolean isNumber() {
        return !Double.isNaN(withPoint) || !Double.isNaN(withComma);
    }

    /** Blank, a word for no value, or a spreadsheet's error. */
    boolean isMissing() {
        return !isNumber() && MISSING.matcher(text).matches();
    }

    boolean isText() {
        return !isNumber() && !isMissing();
    }

    /** Such as 1,234: a number either way, but not the same one. */
    boolean isAmbiguous() {
        return withPoint < withComma || withPoint > withComma;
    }

    /** Whether this is a number with that mark and not with the other. */
    boolean proves(DecimalMark mark) {
        return !Double.isNaN(value(mark)) && (Double.isNaN(withPoint) || Double.isNaN(withComma));
    }

    /** The text on one short line, for a message. */
    String shown() {
        String line = text.replaceAll("[\\s\\p{Cc}]+", " ");
        return line.length() > 40 ? line.substring(0, 37) + "..." : line;
    }
}
