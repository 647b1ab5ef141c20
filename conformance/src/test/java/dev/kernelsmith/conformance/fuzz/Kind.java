package dev.kernelsmith.conformance.fuzz;

import java.util.List;
import java.util.Locale;

/** What a {@link Node} is. An expression's own type may be narrower than its kind, since Java is the judge of both. */
enum Kind {
    BOOLEAN,
    BYTE,
    SHORT,
    CHAR,
    INT,
    LONG,
    STATEMENT,
    STATEMENTS;

    static final List<Kind> NUMBERS = List.of(INT, INT, INT, INT, LONG, LONG, BYTE, SHORT, CHAR);

    boolean isExpression() {
        return this != STATEMENT && this != STATEMENTS;
    }

    boolean accepts(Kind other) {
        return this == other || ((this == INT || this == LONG) && other != BOOLEAN && other.compareTo(this) < 0);
    }

    /** The least interesting values of this kind. */
    List<String> simplest() {
        return switch (this) {
            case BOOLEAN -> List.of("false", "true");
            case INT -> List.of("0", "1");
            case LONG -> List.of("0L", "1L");
            default -> List.of("((" + this + ") 0)");
        };
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
