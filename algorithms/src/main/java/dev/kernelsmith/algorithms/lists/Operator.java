package dev.kernelsmith.algorithms.lists;

/** A way to combine numbers. */
public enum Operator {
    SUM,
    MIN,
    MAX;

    /** {@return the number that the operator leaves others alone with} */
    static <T extends Value<T>> T neutral(Operator operator, T zero) {
        return operator == SUM ? zero : operator == MIN ? zero.greatest() : zero.least();
    }
}
