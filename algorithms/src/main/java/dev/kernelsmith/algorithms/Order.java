package dev.kernelsmith.algorithms;

import dev.kernelsmith.algorithms.lists.Element;
import dev.kernelsmith.algorithms.lists.KeyOrder;
import java.util.Objects;

/**
 * How a sort compares its keys. In every order, equal keys stay as they were among themselves.
 *
 * <pre>{@code
 * floats.sort(scores, Order.DESCENDING);
 * longs.sort(ids, prices, Order.ASCENDING.withKeyBits(24));
 * }</pre>
 */
public final class Order {
    private static final int ALL_BITS = 0;

    /** The least key first. */
    public static final Order ASCENDING = new Order(false, ALL_BITS);

    /** The greatest key first. */
    public static final Order DESCENDING = new Order(true, ALL_BITS);

    private final boolean descending;
    private final int bits;

    private Order(boolean descending, int bits) {
        this.descending = descending;
        this.bits = bits;
    }

    /**
     * {@return this direction for int or long keys that are at least 0 and less than 2 to the power of {@code bits}} A sort
     * takes one pass for every eight bits. It compares only those lowest bits, as an unsigned number, so any higher ones
     * move with their key as a value would.
     */
    public Order withKeyBits(int bits) {
        if (bits < 1 || bits > Long.SIZE) throw new IllegalArgumentException("A key has 1 to 64 bits, not " + bits);
        return new Order(descending, bits);
    }

    KeyOrder of(Element keys) {
        if (bits == ALL_BITS) return new KeyOrder(keys.bits(), true, descending);
        if (keys.isFloating())
            throw new IllegalArgumentException("withKeyBits is only for keys that are ints or longs");
        if (bits > keys.bits()) throw new IllegalArgumentException("An int key has at most 32 bits, not " + bits);
        return new KeyOrder(bits, false, descending);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Order order && descending == order.descending && bits == order.bits;
    }

    @Override
    public int hashCode() {
        return Objects.hash(descending, bits);
    }

    @Override
    public String toString() {
        return (descending ? "descending" : "ascending") + (bits == ALL_BITS ? "" : " by " + bits + " bits");
    }
}
