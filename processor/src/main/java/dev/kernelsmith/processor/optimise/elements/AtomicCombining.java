package dev.kernelsmith.processor.optimise.elements;

import dev.kernelsmith.annotation.Axis;
import dev.kernelsmith.format.IdKind;
import dev.kernelsmith.processor.diagnostic.Location;
import dev.kernelsmith.processor.ir.AtomicOp;
import dev.kernelsmith.processor.ir.Code;
import dev.kernelsmith.processor.ir.Constant;
import dev.kernelsmith.processor.ir.Expr;
import dev.kernelsmith.processor.ir.Exprs;
import dev.kernelsmith.processor.ir.GroupOp;
import dev.kernelsmith.processor.ir.Input;
import dev.kernelsmith.processor.ir.Op;
import dev.kernelsmith.processor.ir.Stmt;
import dev.kernelsmith.processor.ir.Type;
import dev.kernelsmith.processor.ir.Variable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Lets a subgroup whose lanes all add to one element add their sum, once. Drivers do that for ints only. The lanes test
 * whether they agree as they run, so the analysis here only says where the test is worth making.
 */
public final class AtomicCombining {
    /** Dividing an id by less than this leaves different values in a subgroup. */
    private static final int FEWEST_LANES = 32;

    private final boolean takesDoubles;
    private final Set<Variable> used = new HashSet<>();

    /** The variables that most likely differ between the lanes. */
    private final Set<Variable> scattered = new HashSet<>();

    private AtomicCombining(List<Stmt> code, boolean takesDoubles) {
        this.takesDoubles = takesDoubles;
        if (!Code.contains(code, this::isRealSum)) return;
        used.addAll(Code.used(code));
        int known = -1;
        while (known != scattered.size()) {
            known = scattered.size();
            Code.forEach(code, statement -> {
                Variable target = Code.target(statement);
                if (target != null
                        && (statement instanceof Stmt.Atomic
                                || statement.operands().stream().anyMatch(this::scatters))) scattered.add(target);
            });
        }
    }

    /** {@return whether it has an addition to a float that this would change} */
    public static boolean gains(List<Stmt> code) {
        return Code.contains(code, new AtomicCombining(code, false)::isCrowded);
    }

    /** @param takesDoubles whether the target's subgroups can add doubles */
    public static List<Stmt> apply(List<Stmt> code, boolean takesDoubles) {
        AtomicCombining pass = new AtomicCombining(code, takesDoubles);
        if (!Code.contains(code, pass::isCrowded)) return code;
        return Code.rewrite(
                code, statement -> pass.isCrowded(statement) ? combine((Stmt.Atomic) statement) : List.of(statement));
    }

    private boolean isRealSum(Stmt statement) {
        return statement instanceof Stmt.Atomic atomic
                && atomic.op() == AtomicOp.ADD
                && (atomic.array().element() == Type.FLOAT
                        || (takesDoubles && atomic.array().element() == Type.DOUBLE));
    }

    private boolean isCrowded(Stmt statement) {
        return isRealSum(statement)
                && statement instanceof Stmt.Atomic atomic
                && !used.contains(atomic.variable())
                && !scatters(atomic.index());
    }

    private boolean scatters(Expr value) {
        if (value instanceof Input.Id id)
            return id.axis() == Axis.X && (id.kind() == IdKind.GLOBAL_ID || id.kind() == IdKind.LOCAL_ID);
        if (value == Input.Place.LOCAL_INDEX || value == Input.Place.SUBGROUP_LANE) return true;
        if (isCoarseQuotient(value) && !value.contains(Expr.Load.class::isInstance)) return false;
        return scattered.contains(value) || value.operands().stream().anyMatch(this::scatters);
    }

    /** A divisor that only the launch knows is most often the length of a row, and has become a factor if that is proved. */
    private static boolean isCoarseQuotient(Expr value) {
        if (value.is(Op.SHIFT_RIGHT) || value.is(Op.SHIFT_RIGHT_UNSIGNED))
            return !(value.operand(1) instanceof Constant count) || (1L << count.intValue()) >= FEWEST_LANES;
        return (value.is(Op.DIVIDE) || value.is(Op.DIVIDE_UNSIGNED))
                && value.type() == Type.INT
                && (!(value.operand(1) instanceof Constant divisor) || divisor.intValue() >= FEWEST_LANES);
    }

    private static List<Stmt> combine(Stmt.Atomic atomic) {
        Location at = atomic.at();
        List<Stmt> out = new ArrayList<>();
        Expr index = Code.declare(out, at, "index", atomic.index());
        Variable term = Code.declare(out, at, "term", atomic.operands().get(1));
        Variable agree = new Variable("agree", Type.BOOLEAN);
        out.add(new Stmt.Collective(at, agree, "", true, GroupOp.UNANIMOUS, List.of(index, Input.Place.SUBGROUP_SIZE)));
        Variable sum = new Variable("sum", term.type());
        out.add(new Stmt.If(
                at,
                agree,
                List.of(
                        new Stmt.Collective(at, sum, "", true, GroupOp.SUM, List.of(term)),
                        new Stmt.Assign(at, term, sum))));
        Expr isFirst = Exprs.of(Op.EQUAL, Input.Place.SUBGROUP_LANE, Constant.ZERO);
        out.add(new Stmt.If(
                at, Exprs.of(Op.OR, Exprs.not(agree), isFirst), List.of(atomic.with(List.of(index, term), List.of()))));
        return out;
    }
}
