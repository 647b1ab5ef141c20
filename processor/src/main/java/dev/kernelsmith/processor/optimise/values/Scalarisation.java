package dev.kernelsmith.processor.optimise.values;

import dev.kernelsmith.processor.diagnostic.Location;
import dev.kernelsmith.processor.ir.Array;
import dev.kernelsmith.processor.ir.Code;
import dev.kernelsmith.processor.ir.Constant;
import dev.kernelsmith.processor.ir.Expr;
import dev.kernelsmith.processor.ir.Exprs;
import dev.kernelsmith.processor.ir.Op;
import dev.kernelsmith.processor.ir.Stmt;
import dev.kernelsmith.processor.ir.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Replaces a local array with one variable an element, which stays in a register. */
public final class Scalarisation {
    private static final int LONGEST = 256;
    private static final int LONGEST_SELECTED = 16;
    private static final int MOST_SELECTIONS = 256;

    // The costs of an access to memory, counted in selections. Lanes that differ in their index take turns.
    private static final int COST_OF_CONSTANT_INDEX = 2;
    private static final int COST_OF_OTHER_INDEX = 4;

    /** An access in a loop counts as this many outside it. */
    private static final int LOOP_WEIGHT = 8;

    private final Map<Array, List<Variable>> elements = new HashMap<>();
    private final Map<Array, Double> savings = new HashMap<>();
    private final Map<Array, Integer> selections = new HashMap<>();

    private Scalarisation() {}

    /** Takes the arrays that have only constant indices. */
    public static List<Stmt> apply(List<Stmt> code) {
        return apply(code, 0);
    }

    /** Also takes short arrays with a few other indices, each of which then selects among all the elements. */
    public static List<Stmt> bySelecting(List<Stmt> code) {
        return apply(code, MOST_SELECTIONS);
    }

    private static List<Stmt> apply(List<Stmt> code, int mostSelections) {
        List<Stmt.DeclareArray> declarations = Code.all(code, Stmt.DeclareArray.class);
        if (declarations.isEmpty()) return code;
        Scalarisation pass = new Scalarisation();
        pass.weigh(code, 1);
        for (Stmt.DeclareArray declare : declarations) {
            Array array = declare.array();
            int selections = pass.selections.getOrDefault(array, 0);
            if (!fits(array)
                    || selections > (array.fixedLength() > LONGEST_SELECTED ? 0 : mostSelections)
                    || pass.savings.getOrDefault(array, 0.0) < 0) continue;
            pass.elements.put(
                    array,
                    IntStream.range(0, array.fixedLength())
                            .mapToObj(i -> new Variable(array.name() + i, array.element()))
                            .toList());
        }
        return pass.elements.isEmpty() ? code : Code.rewrite(code, pass::replace);
    }

    static boolean fits(Array array) {
        return array.space() == Array.Space.LOCAL && array.fixedLength() <= LONGEST;
    }

    private void weigh(List<Stmt> code, double weight) {
        for (Stmt statement : code) {
            if (statement instanceof Stmt.Store store) weigh(store.array(), store.index(), weight);
            for (Expr operand : statement.operands()) {
                operand.forEach(part -> {
                    if (part instanceof Expr.Load load) weigh(load.array(), load.index(), weight);
                });
            }
            for (List<Stmt> body : statement.bodies())
                weigh(body, statement instanceof Stmt.Loop ? weight * LOOP_WEIGHT : weight);
        }
    }

    private void weigh(Array array, Expr index, double weight) {
        if (!fits(array)) return;
        boolean isKnown = isKnown(array, index);
        int saved = isKnown ? COST_OF_CONSTANT_INDEX : COST_OF_OTHER_INDEX - array.fixedLength();
        savings.merge(array, weight * saved, Double::sum);
        // An empty array has nothing to select.
        if (!isKnown)
            selections.merge(array, array.fixedLength() > 0 ? array.fixedLength() : MOST_SELECTIONS + 1, Integer::sum);
    }

    private static boolean isKnown(Array array, Expr index) {
        return index instanceof Constant && Exprs.within(index, array.length()).equals(Constant.TRUE);
    }

    private List<Stmt> replace(Stmt original) {
        Location at = original.at();
        List<Stmt> out = new ArrayList<>();
        Stmt statement = Code.mapOperands(original, operand -> operand.map(part -> replace(part, at, out)));
        if (statement instanceof Stmt.DeclareArray declare && elements.containsKey(declare.array())) {
            for (Variable element : elements.get(declare.array()))
                out.add(new Stmt.Declare(at, element, Constant.zero(element.type())));
        } else if (statement instanceof Stmt.Store store && elements.containsKey(store.array())) {
            replace(store, elements.get(store.array()), out);
        } else out.add(statement);
        return out;
    }

    private Expr replace(Expr expr, Location at, List<Stmt> out) {
        if (!(expr instanceof Expr.Load load) || !elements.containsKey(load.array())) return expr;
        List<Variable> variables = elements.get(load.array());
        if (isKnown(load.array(), load.index())) return variables.get(((Constant) load.index()).intValue());
        Expr index = Code.declare(out, at, "index", load.index());
        Expr value = variables.get(0);
        for (int i = 1; i < variables.size(); i++) value = Exprs.select(is(index, i), variables.get(i), value);
        return Code.declare(out, at, load.hint(), value);
    }

    private static void replace(Stmt.Store store, List<Variable> variables, List<Stmt> out) {
        Location at = store.at();
        if (isKnown(store.array(), store.index())) {
            out.add(new Stmt.Assign(at, variables.get(((Constant) store.index()).intValue()), store.value()));
            return;
        }
        Expr index = Code.declare(out, at, "index", store.index());
        Expr value = Code.declare(out, at, "value", store.value());
        for (int i = 0; i < variables.size(); i++)
            out.add(new Stmt.Assign(at, variables.get(i), Exprs.select(is(index, i), value, variables.get(i))));
    }

    private static Expr is(Expr index, int position) {
        return Exprs.of(Op.EQUAL, index, Constant.of(position));
    }
}
