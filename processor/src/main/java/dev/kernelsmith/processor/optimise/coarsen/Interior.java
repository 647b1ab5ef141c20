package dev.kernelsmith.processor.optimise.coarsen;

import dev.kernelsmith.format.IdKind;
import dev.kernelsmith.format.WorkgroupSize;
import dev.kernelsmith.processor.ir.Code;
import dev.kernelsmith.processor.ir.Constant;
import dev.kernelsmith.processor.ir.Copier;
import dev.kernelsmith.processor.ir.Expr;
import dev.kernelsmith.processor.ir.Exprs;
import dev.kernelsmith.processor.ir.Input;
import dev.kernelsmith.processor.ir.Op;
import dev.kernelsmith.processor.ir.Stmt;
import dev.kernelsmith.processor.ir.Type;
import dev.kernelsmith.processor.ir.Variable;
import dev.kernelsmith.processor.optimise.analysis.Offset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * A stencil as it runs away from the edges of its grid, where no index is clamped and no neighbour is missing. An id plus a
 * constant is taken to be above every small constant, and below every other limit that it is compared with.
 */
final class Interior {
    /** Fewer tests are not worth a second copy of the code. */
    private static final int FEWEST_TESTS = 6;

    private static final int FARTHEST_NEIGHBOUR = 64;

    /** Below this, no id plus a neighbour's distance wraps around. */
    private static final int LARGEST_ID = 1 << 30;

    private record Edge(Input.Id id, Expr limit) {
        boolean isLow() {
            return limit instanceof Constant known && known.intValue() < FARTHEST_NEIGHBOUR;
        }
    }

    /** The distance from the id that comes nearest to each edge. */
    private final Map<Edge, Integer> reach = new LinkedHashMap<>();

    private final List<Stmt> code;
    private int tests;

    private Interior(List<Stmt> whole) {
        code = rewrite(Copier.copy(whole), new HashMap<>());
    }

    static Optional<Interior> of(List<Stmt> code) {
        return Optional.of(new Interior(code)).filter(interior -> interior.tests >= FEWEST_TESTS);
    }

    List<Stmt> code() {
        return code;
    }

    /** {@return whether all of the workgroup's invocations are in it}, so that none waits for another's path */
    Expr holdsWorkgroup(WorkgroupSize covered) {
        Expr holds = Constant.TRUE;
        for (Map.Entry<Edge, Integer> entry : reach.entrySet()) {
            Edge edge = entry.getKey();
            int size = covered.along(edge.id().axis());
            Expr first =
                    Exprs.multiply(new Input.Id(IdKind.WORKGROUP_ID, edge.id().axis()), Constant.of(size));
            Expr clear = edge.isLow()
                    ? Exprs.of(Op.GREATER, Exprs.add(first, entry.getValue()), edge.limit())
                    : Exprs.of(Op.LESS, Exprs.add(first, size - 1 + entry.getValue()), edge.limit());
            holds = Exprs.and(holds, Exprs.and(Exprs.within(first, Constant.of(LARGEST_ID)), clear));
        }
        return holds;
    }

    /** @param known the variables that hold a constant, or an input plus a constant */
    private List<Stmt> rewrite(List<Stmt> statements, Map<Expr, Expr> known) {
        List<Stmt> out = new ArrayList<>();
        for (Stmt original : statements) {
            Stmt statement = Code.mapOperands(original, operand -> operand.map(part -> decide(part, known)));
            if (statement instanceof Stmt.If choice && choice.condition() instanceof Constant taken) {
                out.addAll(rewrite(taken.isTrue() ? choice.then() : choice.otherwise(), known));
            } else {
                Set<Variable> changed = Code.assigned(List.of(statement));
                if (statement instanceof Stmt.Loop) known.keySet().removeAll(changed);
                out.add(Code.mapBodies(statement, body -> rewrite(body, new HashMap<>(known))));
                known.keySet().removeAll(changed);
                if ((statement instanceof Stmt.Declare || statement instanceof Stmt.Assign)
                        && isSimple(statement.operands().get(0)))
                    known.put(Code.target(statement), statement.operands().get(0));
            }
            if (!Code.completes(out)) break;
        }
        return out;
    }

    private static boolean isSimple(Expr value) {
        if (value.type() != Type.INT) return value.type() == Type.BOOLEAN && value instanceof Constant;
        Expr base = Offset.of(value, Map.of()).base();
        // The proof clears the low bits of a row's length.
        if (base.is(Op.AND) && base.operand(1) instanceof Constant) base = base.operand(0);
        return base instanceof Constant || base instanceof Input;
    }

    private Expr decide(Expr part, Map<Expr, Expr> known) {
        if (part instanceof Variable) return known.getOrDefault(part, part);
        if (!(part instanceof Expr.Apply apply)
                || !(apply.op().isComparison() || part.is(Op.MIN) || part.is(Op.MAX))
                || part.is(Op.UNSIGNED_LESS)
                || part.operand(0).type() != Type.INT) return part;
        for (int side = 0; side < 2; side++) {
            Offset position = Offset.of(part.operand(side), Map.of());
            Expr limit = part.operand(1 - side);
            if (!(position.base() instanceof Input.Id id)
                    || id.kind() != IdKind.GLOBAL_ID
                    || Math.abs(position.amount()) > FARTHEST_NEIGHBOUR
                    || !isSimple(limit)
                    || limit.contains(inner -> inner instanceof Input.Id other && other.kind() != IdKind.GRID_SIZE))
                continue;
            Edge edge = new Edge(id, limit);
            reach.merge(edge, (int) position.amount(), edge.isLow() ? Math::min : Math::max);
            tests++;
            int greater = edge.isLow() ? side : 1 - side;
            if (part.is(Op.MIN) || part.is(Op.MAX)) return part.operand(part.is(Op.MAX) ? greater : 1 - greater);
            return Exprs.of(apply.op(), Constant.of(1 - greater), Constant.of(greater));
        }
        return part;
    }
}
