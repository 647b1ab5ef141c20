package dev.kernelsmith.processor.optimise.checks;

import dev.kernelsmith.processor.diagnostic.Location;
import dev.kernelsmith.processor.ir.Code;
import dev.kernelsmith.processor.ir.Constant;
import dev.kernelsmith.processor.ir.Copier;
import dev.kernelsmith.processor.ir.Expr;
import dev.kernelsmith.processor.ir.Exprs;
import dev.kernelsmith.processor.ir.Label;
import dev.kernelsmith.processor.ir.Op;
import dev.kernelsmith.processor.ir.Stmt;
import dev.kernelsmith.processor.ir.Variable;
import dev.kernelsmith.processor.optimise.analysis.Lookahead;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BinaryOperator;

/**
 * Takes the checks out of straight code, for a target on which a failed check ends the invocation. Each is a branch there,
 * and a driver moves no load across one.
 *
 * <p>Those that need nothing from memory become one test at the start. Those of indices that come from memory become one
 * at the end, also from inside a small branch, and the accesses that rely on them lose their proof. Only where a test fails are its checks made in order.
 */
public final class EarlyChecks {
    private static final int MOST_EARLY = 256;

    /** Each keeps its index in a register until the end. */
    private static final int MOST_LATE = 16;

    /** A larger branch stays a branch in any case, and its own checks are better made together. */
    private static final int LARGEST_BRANCH = 40;

    private final Label exit;
    private final Lookahead start = new Lookahead();

    /** The stretch as it was, and as it is if the late checks come after it. */
    private final List<Stmt> original = new ArrayList<>();

    private final List<Stmt> deferring = new ArrayList<>();

    /** The stretch without its early checks. */
    private final List<Stmt> rest = new ArrayList<>();

    private final List<Stmt.Check> early = new ArrayList<>();
    private final List<Stmt.Check> late = new ArrayList<>();

    /** How much of the stretch must run again to find the first fault, if a late check may fail before an early one. */
    private int replayed;

    private EarlyChecks(Label exit) {
        this.exit = exit;
    }

    public static List<Stmt> apply(List<Stmt> code, Label exit) {
        List<Stmt> out = new ArrayList<>();
        EarlyChecks stretch = new EarlyChecks(exit);
        for (Stmt statement : code) {
            if (stretch.early.size() == MOST_EARLY
                    || (stretch.late.size() >= MOST_LATE
                            && Code.contains(List.of(statement), Stmt.Check.class::isInstance))) {
                out.addAll(stretch.finish());
                stretch = new EarlyChecks(exit);
            }
            if (stretch.add(statement)) continue;
            out.addAll(stretch.finish());
            stretch = new EarlyChecks(exit);
            boolean isRare = statement instanceof Stmt.Loop loop && loop.label().kind() == Label.Kind.RARE;
            out.add(isRare ? statement : Code.mapBodies(statement, body -> apply(body, exit)));
        }
        out.addAll(stretch.finish());
        return out;
    }

    private static boolean endsStretch(Stmt statement) {
        return switch (statement.tag()) {
            case CHECK, BREAK, LOOP, PRINT, WARN, BARRIER, COLLECTIVE -> true;
            case DECLARE, DECLARE_ARRAY, ASSIGN, STORE, ATOMIC, IF, BLOCK, REGION -> false;
        };
    }

    /** {@return whether the statement belongs to the stretch} */
    private boolean add(Stmt statement) {
        if (statement instanceof Stmt.Check check) return add(check);
        if (Code.contains(List.of(statement), EarlyChecks::endsStretch))
            return statement instanceof Stmt.If choice && add(choice);
        original.add(statement);
        rest.add(statement);
        if (!statement.bodies().isEmpty()) start.pass(statement);
        deferring.addAll(
                late.isEmpty() ? List.of(statement) : Code.rewrite(List.of(statement), this::withoutLateProofs));
        if (statement.bodies().isEmpty()) start.pass(statement);
        return true;
    }

    private boolean add(Stmt.Check check) {
        if (check.holds() instanceof Constant) return false;
        if (check.operands().stream().allMatch(start::knows)) {
            early.add((Stmt.Check) Code.mapOperands(check, start::valueOf));
            original.add(check);
            if (!late.isEmpty()) replayed = original.size();
            return true;
        }
        if (!canWait(check)) return false;
        original.add(check);
        rest.add(check);
        Expr index = check.holds().operand(0);
        Expr kept = Code.declare(deferring, check.at(), "checked", withoutLateProofs(index));
        Expr length =
                Code.declare(deferring, check.at(), "length", check.holds().operand(1));
        List<Expr> values = new ArrayList<>();
        for (Expr value : check.values())
            values.add(value.equals(index) ? kept : Code.declare(deferring, check.at(), "shown", value.unproven()));
        late.add(new Stmt.Check(check.at(), Exprs.within(kept, length), check.site(), values));
        return true;
    }

    /** What follows may rely on any other condition in ways that its operands do not show. */
    private boolean canWait(Stmt.Check check) {
        return check.holds().is(Op.UNSIGNED_LESS)
                && !start.knows(check.holds().operand(0))
                && start.knows(check.holds().operand(1));
    }

    /** Without checks, a driver makes predicated instructions of the branch, and moves later loads across them. */
    private boolean add(Stmt.If choice) {
        List<Stmt> whole = List.of(choice);
        start.pass(choice);
        if (Code.size(whole) > LARGEST_BRANCH
                || Code.contains(
                        whole, inner -> inner instanceof Stmt.Check check ? !canWait(check) : endsStretch(inner)))
            return false;
        original.add(choice);
        rest.add(choice);
        List<Stmt> noting =
                Code.rewrite(whole, inner -> inner instanceof Stmt.Check check ? noteIfReached(check) : List.of(inner));
        deferring.addAll(Code.rewrite(noting, this::withoutLateProofs));
        return true;
    }

    /** {@return what stands for a check in a branch} Its late form holds if the branch is not taken. */
    private List<Stmt> noteIfReached(Stmt.Check check) {
        List<Stmt> notes = new ArrayList<>();
        BinaryOperator<Expr> kept = (value, otherwise) -> {
            Variable copy = Code.declare(deferring, check.at(), "checked", otherwise);
            notes.add(new Stmt.Assign(check.at(), copy, value));
            return copy;
        };
        Expr index = check.holds().operand(0);
        Expr keptIndex = kept.apply(index, Constant.ZERO);
        Expr holds = Exprs.within(keptIndex, kept.apply(check.holds().operand(1), Constant.ONE));
        List<Expr> values = new ArrayList<>();
        for (Expr value : check.values())
            values.add(value.equals(index) ? keptIndex : kept.apply(value, Constant.zero(value.type())));
        late.add(new Stmt.Check(check.at(), holds, check.site(), values));
        return notes;
    }

    private List<Stmt> withoutLateProofs(Stmt statement) {
        boolean losesProof = statement instanceof Stmt.Write write && !start.knows(write.index());
        return List.of(Code.mapOperands(
                losesProof ? ((Stmt.Write) statement).withProof(false) : statement, this::withoutLateProofs));
    }

    private Expr withoutLateProofs(Expr expr) {
        if (late.isEmpty()) return expr;
        return expr.map(part -> part instanceof Expr.Load load && !start.knows(load.index())
                ? new Expr.Load(load.array(), load.index())
                : part);
    }

    private List<Stmt> finish() {
        if (early.size() + late.size() < 2) return original;
        List<Stmt> out = new ArrayList<>(start.declarations());
        if (!early.isEmpty()) {
            List<Stmt> inOrder = replayed == 0 ? List.copyOf(early) : Copier.copy(original.subList(0, replayed));
            test(DecisiveTests.of(early, start, out), inOrder, out);
        }
        out.addAll(late.size() < 2 ? rest : deferring);
        if (late.size() >= 2) test(late.stream().map(Stmt.Check::holds).toList(), List.copyOf(late), out);
        return out;
    }

    /** @param inOrder code that faults if one of the conditions does not hold */
    private void test(List<Expr> conditions, List<Stmt> inOrder, List<Stmt> out) {
        Location at = inOrder.get(0).at();
        if (inOrder.size() == 1) {
            out.addAll(inOrder);
            return;
        }
        Expr allHold = Constant.TRUE;
        for (Expr condition : conditions) allHold = Code.declare(out, at, "fine", Exprs.and(allHold, condition));
        List<Stmt> failing = new ArrayList<>();
        for (Stmt statement : inOrder) failing.add(statement instanceof Stmt.Check check ? afresh(check) : statement);
        failing.add(new Stmt.Break(at, exit));
        out.add(new Stmt.If(at, Exprs.not(allHold), failing));
    }

    /** The length is hidden, or the driver would keep the result of every comparison instead of making it again. */
    private static Stmt afresh(Stmt.Check check) {
        Expr holds = check.holds();
        if (!holds.is(Op.UNSIGNED_LESS)) return check;
        Expr again = Exprs.within(holds.operand(0), Exprs.of(Op.OPAQUE, holds.operand(1)));
        return new Stmt.Check(check.at(), again, check.site(), check.values());
    }
}
