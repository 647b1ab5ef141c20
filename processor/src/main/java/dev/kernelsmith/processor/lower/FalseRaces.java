package dev.kernelsmith.processor.lower;

import dev.kernelsmith.processor.ir.Array;
import dev.kernelsmith.processor.ir.Code;
import dev.kernelsmith.processor.ir.Constant;
import dev.kernelsmith.processor.ir.Expr;
import dev.kernelsmith.processor.ir.Exprs;
import dev.kernelsmith.processor.ir.Input;
import dev.kernelsmith.processor.ir.Op;
import dev.kernelsmith.processor.ir.Stmt;
import dev.kernelsmith.processor.ir.Type;
import dev.kernelsmith.processor.ir.Variable;
import java.util.List;

/**
 * Hides the two shapes that FXC takes for races, and refuses. Once a variable has been compared where invocations differ, FXC
 * may think that its value differs too, and then it lets no barrier depend on it. It also lets no store be made by a whole
 * workgroup to one element, although all store the same.
 */
public final class FalseRaces {
    private static final Expr OWN_ZERO = Exprs.of(Op.AND, Input.Place.LOCAL_INDEX, Exprs.of(Op.OPAQUE, Constant.ZERO));

    private FalseRaces() {}

    public static List<Stmt> hide(List<Stmt> code) {
        return Code.rewrite(Code.rewriteExprs(code, FalseRaces::comparingCopies), statement -> {
            if (!(statement instanceof Stmt.Store store) || !mayBeCommon(store)) return List.of(statement);
            return List.of(store.movedTo(store.array(), Exprs.add(store.index(), OWN_ZERO), store.value()));
        });
    }

    private static Expr comparingCopies(Expr expr) {
        return expr instanceof Expr.Apply apply && apply.op().isComparison()
                ? Exprs.of(apply.op(), copy(apply.operand(0)), copy(apply.operand(1)))
                : expr;
    }

    private static Expr copy(Expr value) {
        boolean isNamed = value instanceof Variable || (value instanceof Input && !isOwnId(value));
        return isNamed && value.type() == Type.INT ? Exprs.of(Op.OPAQUE, value) : value;
    }

    private static boolean mayBeCommon(Stmt.Store store) {
        return store.array().space() != Array.Space.LOCAL && !isOwnId(store.index());
    }

    private static boolean isOwnId(Expr value) {
        return value == Input.Place.LOCAL_INDEX;
    }
}
