package dev.kernelsmith.processor.optimise.proof;

import dev.kernelsmith.annotation.Axis;
import dev.kernelsmith.format.IdKind;
import dev.kernelsmith.processor.ir.Code;
import dev.kernelsmith.processor.ir.Constant;
import dev.kernelsmith.processor.ir.Expr;
import dev.kernelsmith.processor.ir.Exprs;
import dev.kernelsmith.processor.ir.Input;
import dev.kernelsmith.processor.ir.Stmt;
import dev.kernelsmith.processor.optimise.analysis.Residues;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the lengths of rows that must be multiples of four before neighbouring elements can be moved together. */
final class RowLengths {
    private static final Input.Id COLUMN = new Input.Id(IdKind.GLOBAL_ID, Axis.X);

    private final Formulas formulas;
    private final boolean streams;
    private final Set<Input> lengths = new LinkedHashSet<>();

    /** @param streams whether neighbouring invocations can share a thread, which then stores their bytes as whole words */
    RowLengths(Formulas formulas, boolean streams) {
        this.formulas = formulas;
        this.streams = streams;
    }

    /** @param passes the earlier passes of the innermost loop around the statement, if it is counted */
    void note(Stmt statement, @Nullable Formula passes, PathState here) {
        if (streams && statement instanceof Stmt.Store store && store.array().isPacked())
            note(formulas.of(store.index(), here), formulas.of(COLUMN, here), false);
        if (passes == null) return;
        for (Expr operand : statement.operands()) {
            operand.forEach(part -> {
                if (part instanceof Expr.Load load && load.array().isBuffer())
                    note(formulas.of(load.index(), here), passes, true);
            });
        }
    }

    private void note(Formula index, Formula along, boolean oneByOne) {
        List<Unknown> moving = along.varying().get(0);
        long stride = index.coefficient(moving);
        if (stride == 0 || (oneByOne && stride != 1)) return;
        Set<Input> needed = new LinkedHashSet<>();
        for (Map.Entry<List<Unknown>, Long> term :
                index.plus(along, -stride).terms().entrySet()) {
            List<Unknown> product = term.getKey();
            if (product.isEmpty() || term.getValue() % Residues.MODULUS == 0) continue;
            Optional<Input> length = product.stream()
                    .map(formulas::scalar)
                    .filter(Objects::nonNull)
                    .findFirst();
            // A scalar on its own is an offset, which is seldom round.
            if (length.isEmpty() || product.size() == 1) return;
            needed.add(length.get());
        }
        lengths.addAll(needed);
    }

    /** {@return the code with those lengths claimed} Clearing low bits that are zero already tells the later stages so. */
    List<Stmt> align(List<Stmt> code, Claims claims) {
        if (lengths.isEmpty()) return code;
        List<Stmt> out = new ArrayList<>();
        Map<Expr, Expr> cleared = new HashMap<>();
        for (Input length : lengths) {
            claims.multipleOf(Residues.MODULUS, length);
            Expr value = Exprs.and(length, Constant.of(-Residues.MODULUS));
            cleared.put(length, Code.declare(out, code.get(0).at(), "row_length", value));
        }
        out.addAll(Code.rewriteExprs(code, part -> part instanceof Input ? cleared.getOrDefault(part, part) : part));
        return out;
    }
}
