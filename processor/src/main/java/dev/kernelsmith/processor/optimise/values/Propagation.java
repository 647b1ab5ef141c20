package dev.kernelsmith.processor.optimise.values;

import dev.kernelsmith.processor.ir.Array;
import dev.kernelsmith.processor.ir.Code;
import dev.kernelsmith.processor.ir.Constant;
import dev.kernelsmith.processor.ir.Copier;
import dev.kernelsmith.processor.ir.Expr;
import dev.kernelsmith.processor.ir.Exprs;
import dev.kernelsmith.processor.ir.Op;
import dev.kernelsmith.processor.ir.Routine;
import dev.kernelsmith.processor.ir.Stmt;
import dev.kernelsmith.processor.ir.Variable;
import dev.kernelsmith.processor.optimise.analysis.Budget;
import dev.kernelsmith.processor.optimise.analysis.ForwardPass;
import dev.kernelsmith.processor.optimise.analysis.LoopLength;
import dev.kernelsmith.processor.optimise.analysis.UnrollLimits;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Puts constants and copies in place of variables, and writes out the loops whose passes that makes known. */
public final class Propagation extends ForwardPass<Constant> {

    /** A pass that may be the last gains little from being written out. */
    private static final int MOST_EARLY_EXITS = 32;

    /** A loop around another gains little, so only this many copies of the inner one are worth compiling. */
    private static final int MOST_COPIED_LOOPS = 4;

    /** A longer local array takes a loop to clear. */
    private static final int LONGEST_COPIED_ARRAY = 32;

    private final UnrollLimits limits;
    private final Reach reach;
    private final Budget budget;
    private final Set<Variable> mutable;
    private final Map<Variable, Expr> copies = new HashMap<>();
    private boolean hasCopiedLoops;
    private boolean hasWrittenWalks;

    /** Which loops are written out. */
    private enum Reach {
        NONE,
        INNERMOST,
        /** Also those around loops whose lengths then become known. */
        NESTS,
        /** Also those of unknown length that the end of a local array would stop. */
        WALKS
    }

    private Propagation(Routine routine, UnrollLimits limits, Reach reach) {
        super(routine);
        this.limits = limits;
        this.reach = reach;
        budget = new Budget(routine, limits);
        mutable = Code.assigned(routine.body());
    }

    /** A nest grows with the product of its lengths. If that is much, it is worth it only to keep all local arrays in registers. */
    public static List<Stmt> apply(Routine routine, UnrollLimits limits, boolean unrolls) {
        List<Stmt> usual = withKnownLengths(routine, limits, unrolls);
        if (!unrolls || !staysInMemory(usual)) return usual;
        Propagation walking = new Propagation(routine.with(usual), limits, Reach.WALKS);
        List<Stmt> code = walking.apply();
        return walking.hasWrittenWalks && !staysInMemory(code) ? code : usual;
    }

    private static boolean staysInMemory(List<Stmt> code) {
        return hasLocalArray(code) && hasLocalArray(Scalarisation.bySelecting(code));
    }

    private static List<Stmt> withKnownLengths(Routine routine, UnrollLimits limits, boolean unrolls) {
        Propagation bold = new Propagation(routine, limits, unrolls ? Reach.NESTS : Reach.NONE);
        List<Stmt> code = bold.apply();
        if (!bold.hasCopiedLoops
                || Code.size(code) - routine.size() <= limits.whole().largest()
                || (hasLocalArray(code) && !staysInMemory(code))) return code;
        return new Propagation(routine, limits, Reach.INNERMOST).apply();
    }

    private static boolean hasLocalArray(List<Stmt> code) {
        return Code.all(code, Stmt.DeclareArray.class).stream()
                .anyMatch(declare -> Scalarisation.fits(declare.array()));
    }

    @Override
    protected @Nullable Constant join(Constant first, Constant second) {
        return first.equals(second) ? first : null;
    }

    @Override
    protected Expr simplify(Expr expr) {
        return expr.map(part -> {
            if (!(part instanceof Variable variable)) return byMask(part);
            Constant known = facts().get(variable);
            return known != null ? known : copies.getOrDefault(variable, variable);
        });
    }

    /** Whether a power of two divides a number shows in its low bits, whatever its sign. */
    private static Expr byMask(Expr test) {
        if (!(test.is(Op.EQUAL) || test.is(Op.NOT_EQUAL))
                || !test.operand(0).is(Op.REMAINDER)
                || !(test.operand(1) instanceof Constant wanted)
                || !(test.operand(0).operand(1) instanceof Constant divisor)
                || divisor.bits() <= 0
                || Long.bitCount(divisor.bits()) != 1
                || wanted.bits() < 0) return test;
        // Only a positive number leaves a positive remainder.
        long sign = wanted.bits() == 0 ? 0 : ~Exprs.largest(divisor.type()).bits();
        Expr mask = Constant.integer(divisor.type(), sign | (divisor.bits() - 1));
        return test.with(List.of(Exprs.and(test.operand(0).operand(0), mask), wanted));
    }

    @Override
    protected boolean execute(Stmt statement) {
        if (statement instanceof Stmt.Assign assign) {
            set(assign.variable(), assign.value());
        } else if (statement instanceof Stmt.Declare declare) {
            Expr value = declare.value();
            if (mutable.contains(declare.variable())) set(declare.variable(), value);
            else if (value.operands().isEmpty() && !mutable.contains(value)) copies.put(declare.variable(), value);
        }
        return true;
    }

    private void set(Variable variable, Expr value) {
        if (value instanceof Constant known) facts().put(variable, known);
        else facts().remove(variable);
    }

    @Override
    protected void assume(Expr condition) {
        // Ranges learns from conditions.
    }

    @Override
    protected void loop(Stmt.Loop original, List<Stmt> out) {
        Map<Expr, Constant> entry = new HashMap<>(facts());
        forget(Code.assigned(original.body()));
        // Inner loops go first, so that the budget is not spent on an outer one while they stay rolled.
        Stmt.Loop loop = rewriteLoop(original);
        boolean unrolls = reach != Reach.NONE && loop.label().kind().gainsFromUnrolling();
        boolean walks = reach == Reach.WALKS;
        int passes = unrolls ? passes(loop, entry) : LoopLength.UNKNOWN;
        long size = (long) Math.max(passes - 1, 0) * Code.size(loop.body());
        if (passes == LoopLength.UNKNOWN
                || size > largestUnrolled(loop)
                || passes * earlyExits(loop) > MOST_EARLY_EXITS
                || (passes - 1 > MOST_COPIED_LOOPS && onlyCopiesLoops(loop, entry))
                || !budget.spend(size)) {
            out.add(loop);
            return;
        }
        hasCopiedLoops |= passes - 1 > MOST_COPIED_LOOPS && hasLoop(loop.body());
        hasWrittenWalks |= walks;
        resume(entry);
        List<Stmt> written = block(loop.at(), loop.label(), () -> {
            List<Stmt> unrolled = new ArrayList<>();
            for (int pass = 0; pass < passes && isReachable(); pass++) {
                List<Stmt> copy = Copier.copy(loop.body());
                mutable.addAll(Code.assigned(copy));
                unrolled.addAll(walks ? untilFault(copy, loop) : rewrite(copy));
            }
            if (isReachable()) throw new IllegalStateException("An unrolled loop did not end");
            return unrolled;
        });
        budget.refund(Math.max(0, size + Code.size(loop.body()) - Code.size(written)));
        out.addAll(written);
    }

    /** An invocation that has faulted leaves its loops, so the access outside the array need not be written. */
    private List<Stmt> untilFault(List<Stmt> pass, Stmt.Loop loop) {
        List<Stmt> out = new ArrayList<>();
        for (Stmt statement : pass) {
            List<Stmt> written = rewrite(List.of(statement));
            out.addAll(written);
            if (written.size() == 1
                    && written.get(0) instanceof Stmt.Check check
                    && check.holds().equals(Constant.FALSE))
                out.addAll(rewrite(List.of(new Stmt.Break(check.at(), loop.label()))));
        }
        return out;
    }

    private int passes(Stmt.Loop loop, Map<Expr, Constant> entry) {
        if (reach != Reach.WALKS) return LoopLength.of(loop, entry);
        return hasLoop(loop.body()) || Code.cooperates(loop.body())
                ? LoopLength.UNKNOWN
                : LoopLength.untilFault(loop, entry);
    }

    /** {@return whether writing the loop out would repeat inner loops, and make no index of an outer array known} */
    private boolean onlyCopiesLoops(Stmt.Loop loop, Map<Expr, Constant> entry) {
        if (!hasLoop(loop.body())) return false;
        if (reach != Reach.NESTS) return true;
        Set<Array> outer = Code.written(loop.body());
        outer.addAll(Code.read(loop.body()));
        Code.all(loop.body(), Stmt.DeclareArray.class).forEach(declare -> outer.remove(declare.array()));
        if (outer.stream().anyMatch(Scalarisation::fits)) return false;
        // An inner loop's length may follow from the outer counter.
        Propagation firstPass =
                new Propagation(new Routine("pass", List.of(), null, loop.label(), loop.body()), limits, reach);
        firstPass.resume(entry);
        return hasLoop(firstPass.apply());
    }

    private static boolean hasLoop(List<Stmt> code) {
        return Code.contains(
                code,
                statement -> statement instanceof Stmt.Loop
                        || (statement instanceof Stmt.DeclareArray s
                                && s.array().fixedLength() > LONGEST_COPIED_ARRAY));
    }

    private static long earlyExits(Stmt.Loop loop) {
        return Code.escapes(loop.body()).size() - 1L;
    }

    private int largestUnrolled(Stmt.Loop loop) {
        boolean usesLocalArray =
                Code.written(loop.body()).stream().anyMatch(array -> array.space() == Array.Space.LOCAL)
                        || Code.read(loop.body()).stream().anyMatch(Scalarisation::fits);
        return usesLocalArray
                ? limits.whole().largestWithLocalArray()
                : limits.whole().largest();
    }
}
