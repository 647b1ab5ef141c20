package dev.kernelsmith.processor.optimise.coarsen;

import dev.kernelsmith.annotation.Axis;
import dev.kernelsmith.format.IdKind;
import dev.kernelsmith.processor.diagnostic.Location;
import dev.kernelsmith.processor.ir.Array;
import dev.kernelsmith.processor.ir.Code;
import dev.kernelsmith.processor.ir.Constant;
import dev.kernelsmith.processor.ir.Copier;
import dev.kernelsmith.processor.ir.Expr;
import dev.kernelsmith.processor.ir.Exprs;
import dev.kernelsmith.processor.ir.Input;
import dev.kernelsmith.processor.ir.Label;
import dev.kernelsmith.processor.ir.Op;
import dev.kernelsmith.processor.ir.Routine;
import dev.kernelsmith.processor.ir.Stmt;
import dev.kernelsmith.processor.optimise.analysis.Conditions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The tests of its ids by which an invocation leaves before it has done anything, as past the grid or outside a triangle.
 *
 * <p>Where only some of a thread's items pass them, running those one by one would make the thread several times as slow as
 * the others, and the launch would wait for it. Instead each of the other items repeats one that passes. The two go statement by
 * statement, so both read and store the same.
 */
final class EntryTests {
    private static final int LARGEST_TEST = 200;

    private final Input.Id id;
    private final Label exit;
    private final List<Expr> tests = new ArrayList<>();
    private final List<Stmt> rest = new ArrayList<>();

    private EntryTests(Routine routine, Input.Id id) {
        this.id = id;
        exit = routine.exit();
        List<Stmt> code = Copier.copy(routine.body());
        split(code, Code.assigned(code), new HashMap<>());
    }

    /** {@return them, if they are the only tests that neighbours must agree on, and a repeated item does no harm} */
    static Optional<EntryTests> of(Routine routine, Input.Id id) {
        EntryTests entry = new EntryTests(routine, id);
        Dependence dependence = entry.dependence();
        return Optional.of(entry)
                .filter(found -> !dependence.isLeftApart(found.exit)
                        && !Code.contains(
                                found.rest,
                                statement -> statement instanceof Stmt.Atomic
                                        || dependence.isSpeculated(statement)
                                        || (dependence.runsApart(statement) && storesOutside(statement))));
    }

    private static boolean storesOutside(Stmt statement) {
        return Code.written(List.of(statement)).stream().anyMatch(array -> array.space() != Array.Space.LOCAL);
    }

    private Dependence dependence() {
        return new Dependence(rest, id, exit);
    }

    private void split(List<Stmt> code, Set<?> mutable, Map<Expr, Expr> values) {
        int next = 0;
        for (; next < code.size(); next++) {
            Stmt statement = code.get(next);
            if (statement.operands().size() != 1) break;
            Expr value = statement.operands().get(0).map(part -> values.getOrDefault(part, part));
            boolean isOfIds =
                    value.size() <= LARGEST_TEST && !value.contains(part -> part.isCostly() || isVariable(part));
            if (statement instanceof Stmt.Declare declare) {
                if (isOfIds && !mutable.contains(declare.variable())) values.put(declare.variable(), value);
                rest.add(statement);
                continue;
            }
            if (!isOfIds
                    || !(statement instanceof Stmt.If choice)
                    || !choice.otherwise().isEmpty()) break;
            if (choice.then().size() == 1 && Code.endsInBreakTo(choice.then(), exit)) {
                tests.addAll(Conditions.conjuncts(Exprs.not(value)));
            } else if (next == code.size() - 1) {
                tests.addAll(Conditions.conjuncts(value));
                split(choice.then(), mutable, values);
                return;
            } else break;
        }
        rest.addAll(code.subList(next, code.size()));
    }

    private static boolean isVariable(Expr part) {
        return part.tag() == Expr.Tag.VARIABLE;
    }

    /**
     * {@return whether an edge seems to run through this thread's row of the workgroup} All its threads then take the way for
     * edges, so that a subgroup does not run both ways.
     *
     * @param width how much of the X axis a workgroup covers
     */
    Expr meetsEdge(List<Expr> ids, int width) {
        Input.Id x = new Input.Id(IdKind.GLOBAL_ID, Axis.X);
        Expr left = Exprs.multiply(new Input.Id(IdKind.WORKGROUP_ID, Axis.X), Constant.of(width));
        Expr clear = Constant.TRUE;
        for (Expr test : tests) {
            if (!test.contains(x::equals) || !test.contains(id::equals)) continue;
            for (Expr end : List.of(left, Exprs.add(left, width - 1))) {
                Expr there = replace(test, x, end);
                clear = Exprs.and(clear, replace(there, id, ids.get(0)));
                if (!id.equals(x)) clear = Exprs.and(clear, replace(there, id, ids.get(ids.size() - 1)));
            }
        }
        return Exprs.not(clear);
    }

    /** {@return the code that runs those of the items that pass, together} */
    List<Stmt> runPassing(Location at, List<Expr> ids) {
        List<Stmt> out = new ArrayList<>();
        Expr all = tests.stream().reduce(Constant.TRUE, Exprs::and);
        List<Expr> passes = ids.stream()
                .<Expr>map(own -> Code.declare(out, at, "passes", replace(all, id, own)))
                .toList();
        out.add(Code.breakIf(at, Exprs.not(passes.stream().reduce(Constant.FALSE, EntryTests::or)), exit));
        Expr passing = ids.get(0);
        for (int item = 1; item < ids.size(); item++) passing = Exprs.select(passes.get(item), ids.get(item), passing);
        Expr model = Code.declare(out, at, "model", passing);
        List<Expr> running = new ArrayList<>();
        for (int item = 0; item < ids.size(); item++)
            running.add(Code.declare(out, at, "item", Exprs.select(passes.get(item), ids.get(item), model)));
        out.addAll(new Interleaving(dependence(), id, running, exit).interleave(rest));
        return out;
    }

    private static Expr or(Expr a, Expr b) {
        return Exprs.of(Op.OR, a, b);
    }

    private static Expr replace(Expr test, Expr from, Expr to) {
        return test.map(part -> part.equals(from) ? to : part);
    }
}
