package dev.kernelsmith.processor.front.references;

import dev.kernelsmith.processor.diagnostic.Location;
import dev.kernelsmith.processor.diagnostic.Problem;
import dev.kernelsmith.processor.front.emit.ValueKinds;
import dev.kernelsmith.processor.ir.Array;
import dev.kernelsmith.processor.ir.Code;
import dev.kernelsmith.processor.ir.Constant;
import dev.kernelsmith.processor.ir.Expr;
import dev.kernelsmith.processor.ir.Exprs;
import dev.kernelsmith.processor.ir.Input;
import dev.kernelsmith.processor.ir.Op;
import dev.kernelsmith.processor.ir.Stmt;
import dev.kernelsmith.processor.ir.Variable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Turns each access to a placeholder into a choice among the accesses to the arrays that it may stand for. */
final class ArrayDispatch {
    private final ArrayReferences all;
    private final Map<ArrayReference, Set<Array>> targets;
    private final boolean cooperative;

    ArrayDispatch(ArrayReferences all, Map<ArrayReference, Set<Array>> targets, boolean cooperative) {
        this.all = all;
        this.targets = targets;
        this.cooperative = cooperative;
    }

    /** @param stored the array that the enclosing statement ends by writing */
    List<Stmt> rewrite(List<Stmt> code, @Nullable Array stored) {
        List<Stmt> out = new ArrayList<>();
        for (Stmt statement : code) {
            Array own = statement instanceof Stmt.Region region
                            && region.isWrite()
                            && Code.last(region.body()) instanceof Stmt.Write last
                    ? last.array()
                    : stored;
            Stmt changed = Code.mapOperands(Code.mapBodies(statement, body -> rewrite(body, own)), this::loads);
            if (changed instanceof Stmt.Write write && all.isPlaceholder(write.array()))
                out.addAll(writes(write, write.array() == stored));
            else out.add(changed);
        }
        return out;
    }

    /** Folds nothing, since the overshoot guard must see each index as it was written. */
    private Expr loads(Expr expr) {
        if (!expr.contains(this::usesPlaceholder)) return expr;
        if (expr instanceof Input.Start start) {
            ArrayReference reference = all.of(start.array());
            List<Array> arrays = targetsOf(reference);
            return arrays.isEmpty()
                    ? Constant.ZERO
                    : this.<Expr>choose(reference, arrays, Input.Start::new, Exprs::select);
        }
        List<Expr> operands = expr.operands().stream().map(this::loads).toList();
        if (expr instanceof Expr.Apply apply) return new Expr.Apply(apply.op(), apply.type(), operands);
        if (!(expr instanceof Expr.Load load) || !all.isPlaceholder(load.array())) return expr.with(operands);

        ArrayReference reference = all.of(load.array());
        List<Array> arrays = targetsOf(reference);
        if (arrays.isEmpty()) return Constant.zero(load.type());
        // Each of them is read, and the index was checked against only one.
        return this.<Expr>choose(
                reference,
                arrays,
                array -> new Expr.Load(array, operands.get(0), load.proven() && arrays.size() == 1),
                Exprs::select);
    }

    private boolean usesPlaceholder(Expr expr) {
        return (expr instanceof Expr.Load load && all.isPlaceholder(load.array()))
                || (expr instanceof Input.Start start && all.isPlaceholder(start.array()));
    }

    private interface Fork<T> {
        T of(Expr isLower, T lower, T upper);
    }

    /** Halves the arrays at each test, since shader compilers abort on deep nesting. */
    private <T> T choose(ArrayReference reference, List<Array> arrays, Function<Array, T> access, Fork<T> fork) {
        if (arrays.size() == 1) return access.apply(arrays.get(0));
        int half = arrays.size() / 2;
        return fork.of(
                Exprs.of(Op.LESS, reference.selector(), all.numberOf(arrays.get(half))),
                choose(reference, arrays.subList(0, half), access, fork),
                choose(reference, arrays.subList(half, arrays.size()), access, fork));
    }

    private List<Stmt> writes(Stmt.Write write, boolean isWholeStatement) {
        Location at = write.at();
        ArrayReference reference = all.of(write.array());
        List<Array> arrays = targetsOf(reference);
        // Past the grid, the guard would skip the write but not its check.
        if (cooperative && !isWholeStatement && arrays.stream().anyMatch(Array::isBuffer)) {
            throw Problem.ARRAY_REFERENCE.at(
                    at,
                    "both have a barrier or collective, and use the result of a write to `"
                            + write.array().name() + "`, which may be several arrays",
                    "Make the write a statement of its own");
        }
        List<Stmt> choice = arrays.isEmpty()
                ? List.of()
                : choose(
                        reference,
                        arrays,
                        array -> write(write, array),
                        (isLower, lower, upper) -> List.of(new Stmt.If(at, isLower, lower, upper)));
        if (!(write instanceof Stmt.Atomic atomic)) return choice;
        if (arrays.size() == 1) return List.of(moved(atomic, atomic.variable(), arrays.get(0)));
        return Code.concat(
                List.of(new Stmt.Declare(
                        at, atomic.variable(), Constant.zero(atomic.variable().type()))),
                choice);
    }

    private static List<Stmt> write(Stmt.Write write, Array array) {
        if (array.isTable())
            throw Problem.STATIC_STATE.at(
                    write.at(),
                    array.name(),
                    "A kernel can only read it, and `" + write.array().name()
                            + "` may stand for it. To write, pass the array as a parameter");
        if (!(write instanceof Stmt.Atomic atomic))
            return List.of(((Stmt.Store) write).movedTo(array, write.index(), ((Stmt.Store) write).value()));
        if (array.space() == Array.Space.LOCAL) throw ValueKinds.localAtomic(write.at());
        Variable inner =
                new Variable(atomic.variable().name(), atomic.variable().type());
        return List.of(moved(atomic, inner, array), new Stmt.Assign(write.at(), atomic.variable(), inner));
    }

    private static Stmt moved(Stmt.Atomic atomic, Variable result, Array array) {
        return new Stmt.Atomic(atomic.at(), result, atomic.op(), array, atomic.operands(), atomic.proven());
    }

    /** {@return in the order of their numbers} */
    private List<Array> targetsOf(ArrayReference reference) {
        return Objects.requireNonNull(targets.get(reference)).stream()
                .sorted(Comparator.comparingInt(array -> ((Constant) all.numberOf(array)).intValue()))
                .toList();
    }
}
