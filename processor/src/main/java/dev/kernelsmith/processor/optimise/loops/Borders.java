package dev.kernelsmith.processor.optimise.loops;

import dev.kernelsmith.processor.ir.Constant;
import dev.kernelsmith.processor.ir.Expr;
import dev.kernelsmith.processor.ir.Exprs;
import dev.kernelsmith.processor.ir.Input;
import dev.kernelsmith.processor.ir.Op;
import dev.kernelsmith.processor.optimise.analysis.Conditions;
import java.util.ArrayList;
import java.util.List;

/**
 * Finds the tests that keep a position between zero and a length. A window that slides over an image needs them only
 * near its border.
 */
final class Borders {
    /** Sees to it that positions are inside. */
    interface Keeper {
        /**
         * {@return whether it will for this one}
         *
         * @param besideOneThatMoves whether the same condition has another. If not, what is the same in every pass may be no
         *     position at all, and often outside.
         */
        boolean takes(Expr position, Expr length, boolean besideOneThatMoves);

        /** {@return whether the position starts at an invocation's id}, so that it is near a border in few of them */
        boolean slides(Expr position);
    }

    private final Keeper keeper;

    Borders(Keeper keeper) {
        this.keeper = keeper;
    }

    /** {@return the condition without such tests}, whether it says that a position is inside or that one is outside */
    Expr withoutTests(Expr condition) {
        List<Expr> inside = Conditions.conjuncts(condition);
        boolean saysInside = inside.size() > 1;
        List<Expr> tests = saysInside ? inside : Conditions.conjuncts(Exprs.not(condition));
        List<Expr> left = new ArrayList<>(tests);
        remove(left, false);
        if (left.size() < tests.size()) remove(left, true);
        if (left.size() == tests.size()) return withoutOneSide(condition);
        Expr rest = left.stream().reduce(Constant.TRUE, Exprs::and);
        return saysInside ? rest : Exprs.not(rest);
    }

    /** A window may also meet one border only, as a filter's does that looks back along a signal. */
    private Expr withoutOneSide(Expr condition) {
        if (isTaken(condition)) return Constant.TRUE;
        return isTaken(Exprs.not(condition)) ? Constant.FALSE : condition;
    }

    private boolean isTaken(Expr test) {
        for (Expr.Apply order : Conditions.orderings(test)) {
            Expr position = order.operand(0);
            Expr limit = order.operand(1);
            if (!keeper.slides(position)) continue;
            if (order.is(Op.GREATER_OR_EQUAL) && limit.equals(Constant.ZERO))
                return keeper.takes(position, Constant.of(Integer.MAX_VALUE), false);
            if (order.is(Op.LESS) && (limit instanceof Input.Argument || limit instanceof Input.Length))
                return keeper.takes(position, limit, false);
        }
        return false;
    }

    private void remove(List<Expr> tests, boolean evenFixed) {
        for (Expr low : List.copyOf(tests)) {
            for (Expr high : List.copyOf(tests)) {
                if (tests.contains(low) && areTaken(low, high, evenFixed)) tests.removeAll(List.of(low, high));
            }
        }
    }

    private boolean areTaken(Expr low, Expr high, boolean evenFixed) {
        for (Expr.Apply above : Conditions.orderings(low)) {
            if (!above.is(Op.GREATER_OR_EQUAL) || !above.operand(1).equals(Constant.ZERO)) continue;
            for (Expr.Apply below : Conditions.orderings(high)) {
                if (!below.operand(0).equals(above.operand(0))) continue;
                if (below.is(Op.LESS)) return keeper.takes(below.operand(0), below.operand(1), evenFixed);
                if (below.is(Op.LESS_OR_EQUAL))
                    return keeper.takes(below.operand(0), Exprs.add(below.operand(1), 1), evenFixed);
            }
        }
        return false;
    }
}
