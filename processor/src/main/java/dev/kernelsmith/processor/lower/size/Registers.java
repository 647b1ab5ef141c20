package dev.kernelsmith.processor.lower.size;

import dev.kernelsmith.processor.diagnostic.Location;
import dev.kernelsmith.processor.ir.Code;
import dev.kernelsmith.processor.ir.Constant;
import dev.kernelsmith.processor.ir.Expr;
import dev.kernelsmith.processor.ir.Op;
import dev.kernelsmith.processor.ir.Stmt;
import dev.kernelsmith.processor.ir.Type;
import dev.kernelsmith.processor.ir.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * The variables through which a {@link CallLoop} makes its calls. It follows what they hold, so that a piece sets only
 * those that change. A driver cannot see that through the loop, and its time grows with each assignment there.
 */
final class Registers {
    private final Location at;
    private final List<Stmt> declarations = new ArrayList<>();
    private final Map<List<Object>, Variable> byName = new HashMap<>();

    /** The constants and variables whose bits each is known to have. */
    private final Map<Variable, Set<Expr>> contents = new HashMap<>();

    Registers(Location at) {
        this.at = at;
    }

    List<Stmt> declarations() {
        return declarations;
    }

    Variable named(String name, Type type) {
        return byName.computeIfAbsent(
                List.of(name, type), key -> Code.declare(declarations, at, name, Segments.unknown(type)));
    }

    Variable argument(int place, Type type) {
        return named("argument" + place, type);
    }

    /** A result takes the place of the first argument, where the next step of a polynomial wants it. */
    Variable result(Type type) {
        return argument(0, type);
    }

    void set(List<Stmt> out, Location where, Variable register, Expr value) {
        if (contents.getOrDefault(register, Set.of()).contains(bits(value))) return;
        out.add(new Stmt.Assign(where, register, value));
        holds(register, value);
    }

    void holds(Variable register, Expr value) {
        Expr bits = bits(value);
        boolean isPlain = bits instanceof Constant || bits instanceof Variable;
        contents.put(register, new HashSet<>(isPlain ? Set.of(bits) : Set.of()));
    }

    void passOver(Stmt statement) {
        Set<Variable> changed = Code.assigned(List.of(statement));
        for (Set<Expr> equal : contents.values()) {
            boolean copies = (statement instanceof Stmt.Declare || statement instanceof Stmt.Assign)
                    && equal.contains(bits(statement.operands().get(0)));
            equal.removeAll(changed);
            if (copies) equal.add(Objects.requireNonNull(Code.target(statement)));
        }
    }

    /** For a place where paths meet. */
    void forget() {
        contents.clear();
    }

    private static Expr bits(Expr value) {
        return value.is(Op.REINTERPRET) ? bits(value.operand(0)) : value;
    }
}
