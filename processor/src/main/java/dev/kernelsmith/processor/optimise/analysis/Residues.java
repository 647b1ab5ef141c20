package dev.kernelsmith.processor.optimise.analysis;

import dev.kernelsmith.processor.ir.Code;
import dev.kernelsmith.processor.ir.Constant;
import dev.kernelsmith.processor.ir.Expr;
import dev.kernelsmith.processor.ir.Op;
import dev.kernelsmith.processor.ir.Stmt;
import dev.kernelsmith.processor.ir.Type;
import dev.kernelsmith.processor.ir.Variable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Finds the ints whose remainder modulo 4, or modulo 2, is known, which survives wrap-around. */
public final class Residues {
    public static final int UNKNOWN = -1;
    public static final int MODULUS = 4;

    private final Map<Variable, Integer> variables = new HashMap<>();
    private final int modulus;
    private boolean changed = true;

    public Residues(List<Stmt> code) {
        this(code, MODULUS);
    }

    public Residues(List<Stmt> code, int modulus) {
        this.modulus = modulus;
        while (changed) {
            changed = false;
            Code.forEach(code, statement -> {
                if (statement instanceof Stmt.Assign assign) note(assign.variable(), of(assign.value()));
                if (statement instanceof Stmt.Declare declare) note(declare.variable(), of(declare.value()));
                else if (statement instanceof Stmt.Definition definition) note(definition.variable(), UNKNOWN);
            });
        }
    }

    private void note(Variable variable, int residue) {
        Integer old = variables.get(variable);
        int joined = old == null || old == residue ? residue : UNKNOWN;
        changed |= old != null && old != joined;
        variables.put(variable, joined);
    }

    public int of(Expr expr) {
        if (expr.type() != Type.INT) return UNKNOWN;
        if (expr instanceof Constant known) return Math.floorMod(known.intValue(), modulus);
        if (expr instanceof Variable variable) return variables.getOrDefault(variable, UNKNOWN);
        if (!(expr instanceof Expr.Apply apply) || apply.operands().size() != 2) return UNKNOWN;
        int a = of(apply.operand(0));
        if (apply.op() == Op.SHIFT_LEFT && apply.operand(1) instanceof Constant count) {
            return product(a, Math.floorMod(1 << count.intValue(), modulus));
        }
        int b = of(apply.operand(1));
        boolean both = a != UNKNOWN && b != UNKNOWN;
        return switch (apply.op()) {
            case ADD -> both ? (a + b) % modulus : UNKNOWN;
            case SUBTRACT -> both ? Math.floorMod(a - b, modulus) : UNKNOWN;
            case MULTIPLY -> product(a, b);
            case AND -> a == 0 || b == 0 ? 0 : UNKNOWN;
            case OR -> both ? a | b : UNKNOWN;
            default -> UNKNOWN;
        };
    }

    private int product(int a, int b) {
        if (a == 0 || b == 0) return 0;
        return a == UNKNOWN || b == UNKNOWN ? UNKNOWN : a * b % modulus;
    }
}
