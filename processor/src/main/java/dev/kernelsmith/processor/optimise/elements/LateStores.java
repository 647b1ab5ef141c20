package dev.kernelsmith.processor.optimise.elements;

import dev.kernelsmith.processor.ir.Array;
import dev.kernelsmith.processor.ir.Code;
import dev.kernelsmith.processor.ir.Expr;
import dev.kernelsmith.processor.ir.Stmt;
import dev.kernelsmith.processor.ir.Variable;
import dev.kernelsmith.processor.optimise.analysis.Aliasing;
import dev.kernelsmith.processor.optimise.analysis.Offset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Has a store to a buffer wait for those to its neighbours, such as a pixel's other channels. With no branch or check between
 * them they can become one, and otherwise the cache merges them.
 */
public final class LateStores {
    /** Each takes a register while it waits. */
    private static final int MOST_STORES = 8;

    private static final int FARTHEST_STATEMENT = 200;

    private final Aliasing aliasing;
    private final Set<Variable> mutable;
    private final Map<Variable, Expr> definitions;

    private LateStores(List<Stmt> code, Aliasing aliasing) {
        this.aliasing = aliasing;
        mutable = Code.assigned(code);
        definitions = Code.definitions(code);
    }

    public static List<Stmt> apply(List<Stmt> code, Aliasing aliasing) {
        return new LateStores(code, aliasing).rewrite(code);
    }

    private List<Stmt> rewrite(List<Stmt> code) {
        List<Stmt> out = new ArrayList<>();
        int next = 0;
        while (next < code.size()) {
            List<Stmt> rest = code.subList(next, Math.min(code.size(), next + FARTHEST_STATEMENT));
            int length =
                    rest.get(0) instanceof Stmt.Store first && first.array().isBuffer() ? stretch(first, rest) : 1;
            if (length == 1) out.add(Code.mapBodies(rest.get(0), this::rewrite));
            else delay(rest.subList(0, length), out);
            next += length;
        }
        return out;
    }

    /** {@return the length of the code up to the last neighbour that the first store can wait for}, or 1 if it gains nothing */
    private int stretch(Stmt.Store first, List<Stmt> code) {
        Expr base = Offset.of(first.index(), definitions).base();
        int length = 1;
        int stores = 1;
        for (int next = 1; next < code.size() && stores < MOST_STORES; next++) {
            Stmt statement = code.get(next);
            if (statement instanceof Stmt.Store store && store.array() == first.array()) {
                if (!Offset.of(store.index(), definitions).base().equals(base)) break;
                length = next + 1;
                stores++;
            } else if (endsStretch(statement)) break;
        }
        if (!separates(code.subList(1, length))) return 1;
        for (int next = 1; next < length; next++) {
            for (Array read : Code.read(List.of(code.get(next)))) {
                if (aliasing.mayBeSame(read, first.array())) return 1;
            }
        }
        return length;
    }

    private static boolean endsStretch(Stmt statement) {
        List<Stmt> whole = List.of(statement);
        return Code.cooperates(whole)
                || !Code.escapes(whole).isEmpty()
                || Code.contains(whole, Stmt.Loop.class::isInstance)
                || Code.written(whole).stream().anyMatch(Array::isBuffer);
    }

    private static boolean separates(List<Stmt> code) {
        return code.stream()
                .anyMatch(statement -> !statement.bodies().isEmpty() || Code.evaluates(statement, Expr::isCostly));
    }

    private void delay(List<Stmt> stretch, List<Stmt> out) {
        List<Stmt> stores = new ArrayList<>();
        for (Stmt statement : stretch) {
            if (statement instanceof Stmt.Store store && store.array().isBuffer())
                stores.add(Code.mapOperands(
                        store,
                        operand -> Offset.isStable(operand, mutable) && !operand.contains(Expr::isCostly)
                                ? operand
                                : Code.declare(out, store.at(), "kept", operand)));
            else out.add(statement);
        }
        out.addAll(stores);
    }
}
