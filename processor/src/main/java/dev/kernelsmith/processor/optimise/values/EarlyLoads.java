package dev.kernelsmith.processor.optimise.values;

import dev.kernelsmith.processor.ir.Array;
import dev.kernelsmith.processor.ir.Code;
import dev.kernelsmith.processor.ir.Expr;
import dev.kernelsmith.processor.ir.Label;
import dev.kernelsmith.processor.ir.Stmt;
import dev.kernelsmith.processor.ir.Variable;
import dev.kernelsmith.processor.optimise.analysis.Aliasing;
import dev.kernelsmith.processor.optimise.analysis.Lookahead;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Starts the loads of straight code before its branches and stores, across which no driver moves them. They are then in
 * flight together, and arrive while a function of {@code Math} computes.
 */
public final class EarlyLoads {
    /** Each takes a register until it is used. */
    private static final int MOST_WORDS = 32;

    private final Aliasing aliasing;
    private final boolean checksLeave;
    private final Lookahead start = new Lookahead();
    private final List<Stmt> stretch = new ArrayList<>();
    private final Map<Expr, Variable> loaded = new HashMap<>();
    private final Set<Array> written = new HashSet<>();
    private boolean isObstructed;
    private boolean gains;
    private int words;

    private EarlyLoads(Aliasing aliasing, boolean checksLeave) {
        this.aliasing = aliasing;
        this.checksLeave = checksLeave;
    }

    /** @param checksLeave whether a failed check ends the invocation, so that what follows may rely on it */
    public static List<Stmt> apply(List<Stmt> code, Aliasing aliasing, boolean checksLeave) {
        List<Stmt> out = new ArrayList<>();
        int next = 0;
        while (next < code.size()) {
            EarlyLoads pass = new EarlyLoads(aliasing, checksLeave);
            List<Stmt> original = new ArrayList<>();
            boolean goesOn = true;
            while (goesOn && next < code.size()) {
                Stmt statement = code.get(next++);
                boolean isRare =
                        statement instanceof Stmt.Loop loop && loop.label().kind() == Label.Kind.RARE;
                if (!isRare) statement = Code.mapBodies(statement, body -> apply(body, aliasing, checksLeave));
                original.add(statement);
                goesOn = pass.add(statement);
            }
            out.addAll(pass.gains ? pass.finish() : original);
        }
        return out;
    }

    /** {@return whether the stretch goes on after the statement} */
    private boolean add(Stmt statement) {
        List<Stmt> whole = List.of(statement);
        Stmt rest = Code.mapOperands(statement, operand -> operand.map(part -> early(part, statement)));
        stretch.add(rest);
        if (words >= MOST_WORDS || !Code.escapes(whole).isEmpty() || Code.contains(whole, this::endsStretch))
            return false;
        start.pass(rest);
        written.addAll(Code.written(whole));
        isObstructed |= !statement.bodies().isEmpty()
                || Code.evaluates(statement, Expr::branches)
                || (statement instanceof Stmt.Store store && store.array().isBuffer());
        return true;
    }

    private boolean endsStretch(Stmt statement) {
        return switch (statement.tag()) {
            case LOOP, BARRIER, COLLECTIVE, ATOMIC, PRINT -> true;
            case CHECK -> checksLeave;
            case DECLARE, DECLARE_ARRAY, ASSIGN, STORE, WARN, IF, BLOCK, BREAK, REGION -> false;
        };
    }

    private Expr early(Expr part, Stmt statement) {
        if (!(part instanceof Expr.Load load)
                || !load.array().isBuffer()
                || !start.knows(load.index())
                || written.stream().anyMatch(array -> aliasing.mayBeSame(array, load.array()))) return part;
        gains |= isObstructed;
        return loaded.computeIfAbsent(load.movedTo(load.array(), start.valueOf(load.index())), moved -> {
            words += moved.type().words();
            return Code.declare(start.declarations(), statement.at(), moved.hint(), moved);
        });
    }

    private List<Stmt> finish() {
        Set<Expr> needed = new HashSet<>(loaded.values());
        Deque<Stmt> out = new ArrayDeque<>(stretch);
        List<Stmt> declarations = start.declarations();
        for (int i = declarations.size() - 1; i >= 0; i--) {
            Stmt declaration = declarations.get(i);
            if (!needed.contains(Code.target(declaration))) continue;
            Code.forEachExpr(List.of(declaration), needed::add);
            out.addFirst(declaration);
        }
        return List.copyOf(out);
    }
}
