package dev.kernelsmith.processor.optimise.analysis;

import dev.kernelsmith.processor.ir.Code;
import dev.kernelsmith.processor.ir.Constant;
import dev.kernelsmith.processor.ir.Expr;
import dev.kernelsmith.processor.ir.Stmt;
import dev.kernelsmith.processor.ir.Type;
import dev.kernelsmith.processor.ir.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Follows straight code, and works out at its start those of its integers and booleans that need no memory. */
public final class Lookahead {
    private final List<Stmt> declarations = new ArrayList<>();

    /** What stands for each variable that the code has set so far. It is empty if the start cannot know. */
    private final Map<Expr, Optional<Expr>> present = new HashMap<>();

    private final Map<Expr, Polynomial> polynomials = new HashMap<>();
    private final Map<Expr, Expr> definitions = new HashMap<>();

    /** {@return what must go in front of the code} */
    public List<Stmt> declarations() {
        return declarations;
    }

    public boolean knows(Expr expr) {
        return !expr.contains(part -> part.isCostly()
                || part.type().isFloating()
                || (part instanceof Variable
                        && present.getOrDefault(part, Optional.of(part)).isEmpty()));
    }

    /** {@return the present value of an expression that it {@link #knows}, in terms that hold at the start} */
    public Expr valueOf(Expr expr) {
        return expr.map(part -> part instanceof Variable
                ? present.getOrDefault(part, Optional.of(part)).orElseThrow()
                : part);
    }

    public void pass(Stmt statement) {
        Variable target = Code.target(statement);
        boolean isPlain = statement instanceof Stmt.Declare || statement instanceof Stmt.Assign;
        if (target != null && isPlain && knows(statement.operands().get(0))) {
            Expr value = valueOf(statement.operands().get(0));
            Variable copy = Code.declare(declarations, statement.at(), target.name(), value);
            if (value.type() == Type.INT) polynomials.put(copy, polynomial(value));
            definitions.put(copy, definition(value));
            present.put(target, Optional.of(copy));
            return;
        }
        Code.forEach(List.of(statement), inner -> {
            Variable changed = Code.target(inner);
            if (changed != null) present.put(changed, Optional.empty());
        });
    }

    /** {@return the expression that a value at the start was declared with, or else the value} */
    public Expr definition(Expr value) {
        return definitions.getOrDefault(value, value);
    }

    public Polynomial polynomial(Expr value) {
        if (value instanceof Constant known) return Polynomial.of(known.intValue());
        Polynomial result = polynomials.get(value);
        if (result != null) return result;
        if (value instanceof Expr.Apply apply
                && apply.operands().stream().allMatch(operand -> operand.type() == Type.INT))
            result = Polynomial.apply(
                    apply.op(), apply.operands().stream().map(this::polynomial).toList());
        if (result == null) result = Polynomial.unknown(polynomials.size() + 1);
        polynomials.put(value, result);
        return result;
    }
}
