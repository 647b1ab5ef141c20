package dev.kernelsmith.processor.optimise.vectors;

import dev.kernelsmith.processor.ir.Code;
import dev.kernelsmith.processor.ir.Constant;
import dev.kernelsmith.processor.ir.Expr;
import dev.kernelsmith.processor.ir.Exprs;
import dev.kernelsmith.processor.ir.Stmt;
import dev.kernelsmith.processor.ir.Variable;
import dev.kernelsmith.processor.optimise.analysis.ConstantSteps;
import dev.kernelsmith.processor.optimise.analysis.Offset;
import dev.kernelsmith.processor.optimise.analysis.Residues;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Shows the alignment of the counters of unrolled loops. Where straight code steps a counter of known residue several times,
 * each use becomes its first value, with the low bits spelt out, plus a constant.
 */
final class Counters {
    private final Residues residues;
    private final Set<Variable> mutable;

    private final boolean takesUnaligned;

    private Counters(List<Stmt> code, boolean takesUnaligned) {
        this.takesUnaligned = takesUnaligned;
        residues = new Residues(code);
        mutable = Code.assigned(code);
    }

    static List<Stmt> align(List<Stmt> code) {
        return new Counters(code, false).rewrite(code, new HashMap<>(), new HashMap<>());
    }

    /** {@return the same for the counters of unknown residue too} */
    static List<Stmt> spellOut(List<Stmt> code) {
        return new Counters(code, true).rewrite(code, new HashMap<>(), new HashMap<>());
    }

    /**
     * @param known the present residue of some of the ints that change
     * @param values what stands for the aligned counters
     */
    private List<Stmt> rewrite(List<Stmt> code, Map<Variable, Integer> known, Map<Variable, Expr> values) {
        List<Stmt> out = new ArrayList<>();
        Set<Variable> declared = Code.declared(code);
        ConstantSteps.in(code).forEach((counter, step) -> {
            Integer residue = known.get(counter);
            if ((residue == null && !takesUnaligned) || Math.abs(step) < 2 || declared.contains(counter)) return;
            Expr cleared = residue == null ? counter : Exprs.and(counter, Constant.of(-Residues.MODULUS));
            Expr first = Code.declare(out, code.get(0).at(), counter.name(), cleared);
            values.put(counter, Exprs.add(first, residue == null ? 0 : residue));
        });
        for (Stmt original : code) {
            Stmt statement = values.isEmpty()
                    ? original
                    : Code.mapOperands(original, operand -> operand.map(part -> values.getOrDefault(part, part)));
            if (statement.bodies().isEmpty()) {
                out.add(statement);
                follow(original, statement, known, values);
                continue;
            }
            Set<Variable> changed = Code.assigned(List.of(statement));
            values.keySet().removeAll(changed);
            if (statement instanceof Stmt.Loop loop)
                known.keySet().removeIf(counter -> changed.contains(counter) && !addsVectors(loop.body(), counter));
            out.add(Code.mapBodies(statement, body -> rewrite(body, new HashMap<>(known), new HashMap<>(values))));
            known.keySet().removeIf(counter -> changed.contains(counter) && !keepsResidue(statement, counter));
        }
        return out;
    }

    private void follow(Stmt original, Stmt statement, Map<Variable, Integer> known, Map<Variable, Expr> values) {
        Variable target = Code.target(statement);
        if (target == null || !mutable.contains(target)) return;
        if (ConstantSteps.isStep(original)) {
            int step = ConstantSteps.amount(original);
            known.computeIfPresent(target, (key, residue) -> Math.floorMod(residue + step, Residues.MODULUS));
            values.computeIfPresent(target, (key, value) -> {
                Offset sum = Offset.of(value, Map.of());
                return Exprs.add(sum.base(), (int) sum.amount() + step);
            });
            return;
        }
        values.remove(target);
        int residue = original instanceof Stmt.Declare declare ? residues.of(declare.value()) : Residues.UNKNOWN;
        if (residue == Residues.UNKNOWN) known.remove(target);
        else known.put(target, residue);
    }

    /** {@return whether each body adds a multiple of four to the variable, and can be left only before it starts to} */
    private static boolean keepsResidue(Stmt statement, Variable variable) {
        for (List<Stmt> body : statement.bodies()) {
            int first = 0;
            while (first < body.size()
                    && !Code.assigned(body.subList(first, first + 1)).contains(variable)) first++;
            List<Stmt> rest = body.subList(first, body.size());
            if (!rest.isEmpty()
                    && !(addsVectors(rest, variable) && Code.escapes(rest).isEmpty())) return false;
        }
        return true;
    }

    private static boolean addsVectors(List<Stmt> code, Variable counter) {
        Integer step = ConstantSteps.in(code).get(counter);
        return step != null && step % Residues.MODULUS == 0;
    }
}
