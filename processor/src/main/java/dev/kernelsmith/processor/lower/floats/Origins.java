package dev.kernelsmith.processor.lower.floats;

import dev.kernelsmith.processor.ir.Array;
import dev.kernelsmith.processor.ir.Code;
import dev.kernelsmith.processor.ir.Expr;
import dev.kernelsmith.processor.ir.Op;
import dev.kernelsmith.processor.ir.Stmt;
import dev.kernelsmith.processor.ir.Variable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Finds which floating-point values a shader compiler can trace back to arithmetic, once {@link FloatArithmetic} has
 * hidden the rest. It follows variables, choices, and stores to later loads.
 */
final class Origins {
    /** The last operation that may have made a value. A later kind gives a driver more to work with. */
    private enum Origin {
        HIDDEN,
        PRODUCT,
        SUM;

        Origin or(Origin other) {
            return compareTo(other) >= 0 ? this : other;
        }
    }

    private final boolean fuses;
    private final Set<Array> written;
    private final Map<Object, Origin> held = new HashMap<>();
    private boolean changed = true;

    Origins(List<Stmt> code, boolean fuses) {
        this.fuses = fuses;
        written = Code.written(code);
        while (changed) {
            changed = false;
            Code.forEach(code, this::follow);
        }
    }

    /** {@return whether the value may be the result of a multiply-add} */
    boolean isComputed(Expr value) {
        return of(value) != Origin.HIDDEN;
    }

    /** {@return whether it may be that of one which stands for a plain sum or difference} */
    boolean isSum(Expr value) {
        return of(value) == Origin.SUM;
    }

    /** {@return whether the value is the bits of an element that no part of the kernel can have stored} */
    boolean isFromHost(Expr value) {
        return value.is(Op.REINTERPRET)
                && value.operand(0) instanceof Expr.Load load
                && load.array().isBuffer()
                && !written.contains(load.array());
    }

    private void follow(Stmt statement) {
        switch (statement.tag()) {
            case STORE ->
                note(((Stmt.Store) statement).array(), of(statement.operands().get(1)));
            case ASSIGN, DECLARE ->
                note(
                        Objects.requireNonNull(Code.target(statement)),
                        of(statement.operands().get(0)));
            case ATOMIC, COLLECTIVE -> note(((Stmt.Definition) statement).variable(), Origin.SUM);
            case DECLARE_ARRAY, CHECK, WARN, PRINT, BARRIER, IF, BLOCK, LOOP, BREAK, REGION -> {}
        }
    }

    private void note(Object holder, Origin origin) {
        if (origin.compareTo(held.getOrDefault(holder, Origin.HIDDEN)) <= 0) return;
        held.put(holder, origin);
        changed = true;
    }

    private Origin of(Expr value) {
        if (!value.type().isFloating()) return Origin.HIDDEN;
        if (value instanceof Variable) return held.getOrDefault(value, Origin.HIDDEN);
        if (value instanceof Expr.Load load) return held.getOrDefault(load.array(), Origin.HIDDEN);
        if (!(value instanceof Expr.Apply apply)) return Origin.HIDDEN;
        return switch (apply.op()) {
            case ADD, SUBTRACT ->
                fuses && (value.operand(0).is(Op.MULTIPLY) || value.operand(1).is(Op.MULTIPLY))
                        ? Origin.PRODUCT
                        : Origin.SUM;
            case MULTIPLY, FMA -> Origin.PRODUCT;
            case NEGATE -> isComputed(value.operand(0)) ? Origin.PRODUCT : Origin.HIDDEN;
            case SELECT -> of(value.operand(1)).or(of(value.operand(2)));
            default -> Origin.HIDDEN;
        };
    }
}
