package dev.kernelsmith.processor.optimise.values;

import dev.kernelsmith.processor.ir.Code;
import dev.kernelsmith.processor.ir.Expr;
import dev.kernelsmith.processor.ir.Exprs;
import dev.kernelsmith.processor.ir.Stmt;
import dev.kernelsmith.processor.ir.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Turns a way out on {@code a && b} or {@code a || b}, whose second half takes statements, into two. The front ends
 * pass the answer through a variable, which hides from later stages that {@code i < n && x[i] > 0} counts a loop.
 */
public final class SplitConditions {
    /** The flag is read to decide on the second half, and then by the test. */
    private static final int READS_OF_A_FLAG = 2;

    private final Map<Expr, Integer> reads = new HashMap<>();

    private SplitConditions() {}

    public static List<Stmt> apply(List<Stmt> code) {
        SplitConditions pass = new SplitConditions();
        Code.forEachExpr(code, part -> {
            if (part instanceof Variable) pass.reads.merge(part, 1, Integer::sum);
        });
        return pass.rewrite(code);
    }

    /** This goes backwards, since the first half of a test may be another such pair. */
    private List<Stmt> rewrite(List<Stmt> code) {
        List<Stmt> out = new ArrayList<>(code);
        for (int first = out.size() - 3; first >= 0; first--) {
            if (first + 3 > out.size()) continue;
            List<Stmt> three = out.subList(first, first + 3);
            List<Stmt> split = split(three);
            if (split == null) continue;
            three.clear();
            three.addAll(split);
        }
        out.replaceAll(statement -> Code.mapBodies(statement, this::rewrite));
        return out;
    }

    private @Nullable List<Stmt> split(List<Stmt> three) {
        if (!(three.get(0) instanceof Stmt.Declare first)
                || !(three.get(1) instanceof Stmt.If gate)
                || !(three.get(2) instanceof Stmt.If test)) return null;
        Variable flag = first.variable();
        if (!isOn(gate, flag)
                || !isOn(test, flag)
                || reads.getOrDefault(flag, 0) != READS_OF_A_FLAG
                || !gate.otherwise().isEmpty()
                || gate.then().isEmpty()
                || !(Code.last(gate.then()) instanceof Stmt.Assign second)
                || second.variable() != flag) return null;
        List<Stmt> steps = gate.then().subList(0, gate.then().size() - 1);
        boolean agree = gate.condition().equals(test.condition());
        List<Stmt> early = agree ? test.otherwise() : test.then();
        List<Stmt> late = agree ? test.then() : test.otherwise();
        // Where both halves look at one element, a single way out lets the search keep what it has found.
        if (early.size() != 1
                || !(early.get(0) instanceof Stmt.Break)
                || first.value()
                        .contains(part -> part.isCostly()
                                && Code.contains(gate.then(), step -> Code.evaluates(step, part::equals)))
                || Code.assigned(Code.concat(steps, List.of(test))).contains(flag)) return null;
        List<Stmt> out = new ArrayList<>();
        out.add(new Stmt.If(gate.at(), Exprs.not(with(gate.condition(), flag, first.value())), early));
        out.addAll(steps);
        out.add(new Stmt.If(test.at(), Exprs.not(with(gate.condition(), flag, second.value())), early));
        out.addAll(late);
        return out;
    }

    private static boolean isOn(Stmt.If choice, Variable flag) {
        return choice.condition().equals(flag) || Exprs.not(choice.condition()).equals(flag);
    }

    private static Expr with(Expr condition, Variable flag, Expr value) {
        return condition.equals(flag) ? value : Exprs.not(value);
    }
}
