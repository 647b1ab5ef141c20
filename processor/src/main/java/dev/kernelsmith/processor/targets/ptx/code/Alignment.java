package dev.kernelsmith.processor.targets.ptx.code;

import dev.kernelsmith.processor.ir.Constant;
import dev.kernelsmith.processor.ir.Op;
import org.jspecify.annotations.Nullable;

/** The low bits of an int that are known: it is {@code residue} more than a multiple of {@code 1 << bits}. */
public record Alignment(int bits, int residue) {
    public static final Alignment UNKNOWN = new Alignment(0, 0);

    /** No vector has more than four elements. */
    private static final int MOST_BITS = 2;

    private static Alignment of(int bits, int value) {
        int kept = Math.min(bits, MOST_BITS);
        return new Alignment(kept, value & ((1 << kept) - 1));
    }

    public static Alignment of(int value) {
        return of(MOST_BITS, value);
    }

    /** {@return that of the result of an operation on two ints, of which a shift's count must be known} */
    public Alignment apply(Op op, Alignment other, @Nullable Constant known) {
        return switch (op) {
            case ADD -> of(Math.min(bits, other.bits), residue + other.residue);
            case SUBTRACT -> of(Math.min(bits, other.bits), residue - other.residue);
            case MULTIPLY -> of(Math.min(bits + other.zeros(), other.bits + zeros()), residue * other.residue);
            case SHIFT_LEFT -> known == null ? of(zeros(), 0) : apply(Op.MULTIPLY, of(1 << known.intValue()), null);
            case AND -> of(Math.max(zeros(), other.zeros()), 0);
            case OR -> of(Math.min(bits, other.bits), residue | other.residue);
            default -> UNKNOWN;
        };
    }

    /** {@return what stays known if any multiple of the step is added} */
    public Alignment steppedBy(int step) {
        return of(Math.min(bits, Integer.numberOfTrailingZeros(step)), residue);
    }

    /** {@return what is known of an int that is one of the two} */
    public Alignment either(Alignment other) {
        return of(Math.min(bits, other.bits), residue).steppedBy(residue - other.residue);
    }

    private int zeros() {
        return Math.min(bits, Integer.numberOfTrailingZeros(residue));
    }
}
