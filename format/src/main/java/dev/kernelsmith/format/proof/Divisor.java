package dev.kernelsmith.format.proof;

import dev.kernelsmith.format.KernelFormat;

/**
 * A launch word by which the proved variants divide. The host gives them a factor and a shift to use instead.
 *
 * @param word its index; that of the lower half of a long
 */
public record Divisor(int word, Kind kind) {
    static final String KEYWORD = "divisor";

    /** The type of the division. */
    public enum Kind {
        INT,
        UNSIGNED_INT,
        /** A long is divided by an int. */
        WIDENED,
        LONG,
        UNSIGNED_LONG;

        /** {@return whether the dividend and the factor are longs} */
        public boolean isWide() {
            return this != INT && this != UNSIGNED_INT;
        }
    }

    static Divisor parse(String[] words) {
        if (words.length != 3 || Integer.parseInt(words[1]) < 0)
            throw new IllegalArgumentException("A divisor of a proof is '" + String.join(" ", words) + "'");
        return new Divisor(Integer.parseInt(words[1]), KernelFormat.constant(Kind.class, words[2]));
    }

    /** {@return the launch words that the factor and the shift take} */
    public int words() {
        return kind.isWide() ? 3 : 2;
    }

    /** Puts the factor and the shift from {@code start} on, and returns the index after them. */
    public int write(int[] words, int start) {
        long value = switch (kind) {
            case INT, WIDENED -> words[word];
            case UNSIGNED_INT -> Integer.toUnsignedLong(words[word]);
            case LONG, UNSIGNED_LONG -> ((long) words[word + 1] << Integer.SIZE) | Integer.toUnsignedLong(words[word]);
        };
        // A division by zero faults, or with the checks off may give anything.
        if (value == 0) return start + words();
        boolean isUnsigned = kind == Kind.UNSIGNED_INT || kind == Kind.UNSIGNED_LONG;
        long size = isUnsigned ? value : Math.abs(value);
        Reciprocals reciprocals = new Reciprocals(kind.isWide() ? Long.SIZE : Integer.SIZE);
        long factor = isUnsigned ? reciprocals.unsigned(size) : reciprocals.signed(size);
        int next = start;
        words[next++] = (int) factor;
        if (kind.isWide()) words[next++] = (int) (factor >> Integer.SIZE);
        words[next++] = Math.max(1, Reciprocals.bitsBelow(size)) - 1;
        return next;
    }

    @Override
    public String toString() {
        return KEYWORD + " " + word + " " + KernelFormat.word(kind);
    }
}
