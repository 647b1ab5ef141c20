package dev.kernelsmith.conformance.plain;

import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.conformance.harness.Faults;
import java.util.function.IntUnaryOperator;

/** A throw is a fault with the exception's class and message. Where a GPU cannot make that, it gives a sketch. */
public class ThrowTest extends BothFrontEndsTable {
    enum Side {
        LEFT,
        RIGHT
    }

    record Positive(int value) {
        Positive {
            if (value <= 0) throw new IllegalArgumentException("not positive: " + value);
        }
    }

    @SuppressWarnings("serial")
    static class BadItem extends ArithmeticException {
        final int item;

        BadItem(int item, String why) {
            super("item " + item + " is " + why);
            this.item = item;
        }
    }

    @SuppressWarnings("serial")
    static final class OddItem extends BadItem {
        OddItem(int item) {
            this(item, "odd");
        }

        private OddItem(int item, String why) {
            super(item + 1, why);
        }
    }

    @SuppressWarnings("serial")
    static final class OwnWords extends ArithmeticException {
        private final String text;

        OwnWords(Side side, int item, Positive size) {
            super("hidden");
            text = side + "/" + item + "/" + size.value();
        }

        @Override
        public String getMessage() {
            return text;
        }
    }

    static void require(boolean holds, String what, int value) {
        if (!holds) throw new IllegalArgumentException(String.format("%s: %04x is 100%% wrong", what, value));
    }

    interface Refusals {
        static IllegalArgumentException of(int item) {
            return new IllegalArgumentException("refused " + item);
        }
    }

    static String spelled(int item) {
        return new StringBuilder(Integer.toBinaryString(item)).reverse().toString();
    }

    static int digit(int value) {
        if (value >= 0 && value < 10) return value;
        throw new IndexOutOfBoundsException(value + " is no digit");
    }

    @Kernel
    public static void neverThrown(@GlobalId int i, int[] n, int[] out) {
        require(n[i] >= 0, "count", n[i]);
        int half;
        if (n[i] < 100) half = n[i] / 2;
        else throw new OddItem(i);
        IntUnaryOperator twice = v -> {
            if (v < 0) throw Refusals.of(v);
            return 2 * v;
        };
        out[i] = new Positive(half + 1).value()
                + twice.applyAsInt(digit(n[i] % 10))
                + switch (n[i] % 3) {
                    case 0 -> 5;
                    case 1, 2 -> 7;
                    default -> throw new OwnWords(Side.LEFT, i, new Positive(1));
                };
    }

    @Kernel
    @Faults("java.lang.ArithmeticException($|\\. )")
    public static void withoutMessage(@GlobalId int i, int[] out) {
        if (i == 77) throw new ArithmeticException();
        out[i] = i;
    }

    @Kernel
    @Faults("java.lang.IllegalArgumentException: 77 of 961: -330712481792, 19.25, true, M, 5%")
    public static void withValues(@GlobalId int i, int[] x) {
        if (i == 77)
            throw new IllegalArgumentException(i + " of " + x.length + ": " + (-(long) i << 32) + ", " + i / 4f + ", "
                    + (i > 0) + ", " + (char) i + ", 5%");
        x[i] = i;
    }

    @Kernel
    @Faults("java.lang.IllegalArgumentException: size: 004d is 100% wrong")
    public static void formatted(@GlobalId int i, int[] out) {
        require(i != 77, "size", i);
        out[i] = i;
    }

    @Kernel
    @Faults("ThrowTest\\$OddItem: item 78 is odd")
    public static void ownClass(@GlobalId int i, int[] out) {
        if (i == 77) throw new OddItem(i);
        out[i] = i;
    }

    @Kernel
    @Faults("ThrowTest\\$OwnWords(: RIGHT/77/78|\\(RIGHT, 77, Positive\\(78\\)\\))")
    public static void ownMessage(@GlobalId int i, int[] out) {
        if (i == 77) throw new OwnWords(Side.RIGHT, i, new Positive(i + 1));
        out[i] = i;
    }

    @Kernel
    @Faults("java.lang.IllegalArgumentException: bits (1011001|<spelled\\(77\\)>) of 77")
    public static void textThatOnlyJavaMakes(@GlobalId int i, int[] out) {
        if (i == 77) throw new IllegalArgumentException("bits " + spelled(i) + " of " + i);
        out[i] = i;
    }

    @Kernel
    @Faults("java.lang.IllegalArgumentException: refused 77")
    public static void fromAFactory(@GlobalId int i, int[] out) {
        if (i == 77) throw Refusals.of(i);
        out[i] = i;
    }

    @Kernel
    @Faults("java.lang.IndexOutOfBoundsException: 10 is no digit")
    public static void endsALoop(@GlobalId int i, int[] out) {
        for (int k = 0; i == 77; k++) out[i] = digit(k);
    }

    @Kernel
    @Faults("77 78 79 80 81 82 83 (84|\\.\\.\\.)")
    public static void moreValuesThanARecordHolds(@GlobalId int i, int[] out) {
        long n = i;
        if (i == 77)
            throw new ArithmeticException(n + " " + (n + 1) + " " + (n + 2) + " " + (n + 3) + " " + (n + 4) + " "
                    + (n + 5) + " " + (n + 6) + " " + (n + 7));
        out[i] = i;
    }
}
