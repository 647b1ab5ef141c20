package dev.kernelsmith.processor.optimise.vectors;

import dev.kernelsmith.processor.ir.Code;
import dev.kernelsmith.processor.ir.Constant;
import dev.kernelsmith.processor.ir.Expr;
import dev.kernelsmith.processor.ir.Exprs;
import dev.kernelsmith.processor.ir.Op;
import dev.kernelsmith.processor.ir.Stmt;
import dev.kernelsmith.processor.ir.Type;
import dev.kernelsmith.processor.ir.Variable;
import dev.kernelsmith.processor.optimise.analysis.Offset;
import dev.kernelsmith.processor.optimise.analysis.Residues;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Shows the alignment of the counters of unrolled loops. Where a round adds a multiple of four to a counter, each use
 * becomes the round's first value, with its low bits spelt out, plus a constant.
 */
final class Counters {
    private final Residues residues;
    private final Set<Variable> mutable;

    private Counters(List<Stmt> code) {
        residues = new Residues(code);
        mutable = Code.assigned(code);
    }

    static List<Stmt> align(List<Stmt> code) {
        return new Counters(code).rewrite(code, new HashMap<>(), new HashMap<>());
    }

    /**
     * @param known the present residue of some of the ints that change
     * @param values what stands for the aligned counters
     */
    private List<Stmt> rewrite(List<Stmt> code, Map<Variable, Integer> known, Map<Variable, Expr> values) {
        List<Stmt> out = new ArrayList<>();
        for (Stmt original : code) {
            Stmt statement = values.isEmpty()
                    ? original
                    : Code.mapOperands(original, operand -> operand.map(part -> values.getOrDefault(part, part)));
            Map<Variable, Integer> before = statement instanceof Stmt.Loop ? Map.copyOf(known) : Map.of();
            Set<Variable> changed = Code.assigned(List.of(statement));
            if (statement instanceof Stmt.Loop loop) {
                known.keySet().removeAll(changed);
                values.keySet().removeAll(changed);
                out.add(loop(loop, before, new HashMap<>(known), new HashMap<>(values)));
                continue;
            }
            out.add(Code.mapBodies(statement, body -> rewrite(body, new HashMap<>(known), new HashMap<>(values))));
            known.keySet().removeAll(changed);
            Variable target = Code.target(statement);
            Expr moved = statement instanceof Stmt.Assign assign && isStep(original) && values.containsKey(target)
                    ? assign.value()
                    : null;
            values.keySet().removeAll(changed);
            if (moved != null) {
                Offset sum = Offset.of(moved, Map.of());
                values.put(target, Exprs.add(sum.base(), (int) sum.amount()));
            } else if (statement instanceof Stmt.Declare declare && mutable.contains(target)) {
                known.put(target, residues.of(declare.value()));
            }
        }
        return out;
    }

    private Stmt loop(
            Stmt.Loop loop, Map<Variable, Integer> before, Map<Variable, Integer> known, Map<Variable, Expr> values) {
        List<Stmt> starts = new ArrayList<>();
        steps(loop).forEach((counter, step) -> {
            int residue = before.getOrDefault(counter, Residues.UNKNOWN);
            if (residue == Residues.UNKNOWN || step % Residues.MODULUS != 0) return;
            Expr cleared = Exprs.and(counter, Constant.of(-Residues.MODULUS));
            values.put(counter, Exprs.add(Code.declare(starts, loop.at(), counter.name(), cleared), residue));
        });
        return new Stmt.Loop(loop.at(), loop.label(), Code.concat(starts, rewrite(loop.body(), known, values)));
    }

    /** {@return what a pass adds to each int to which it only adds constants} */
    private static Map<Variable, Integer> steps(Stmt.Loop loop) {
        Map<Variable, Integer> steps = new LinkedHashMap<>();
        List<Stmt> others = new ArrayList<>();
        for (Stmt statement : loop.body()) {
            if (statement instanceof Stmt.Assign assign && isStep(assign))
                steps.merge(
                        assign.variable(),
                        (int) Offset.of(assign.value(), Map.of()).amount(),
                        Integer::sum);
            else others.add(statement);
        }
        steps.keySet().removeAll(Code.assigned(others));
        return steps;
    }

    private static boolean isStep(Stmt statement) {
        return statement instanceof Stmt.Assign assign
                && assign.variable().type() == Type.INT
                && (assign.value().is(Op.ADD) || assign.value().is(Op.SUBTRACT))
                && Offset.of(assign.value(), Map.of()).base().equals(assign.variable());
    }
}
