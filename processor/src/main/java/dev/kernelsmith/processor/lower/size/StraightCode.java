package dev.kernelsmith.processor.lower.size;

import dev.kernelsmith.processor.ir.Code;
import dev.kernelsmith.processor.ir.Constant;
import dev.kernelsmith.processor.ir.Expr;
import dev.kernelsmith.processor.ir.Exprs;
import dev.kernelsmith.processor.ir.Op;
import dev.kernelsmith.processor.ir.Stmt;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * Cuts very long stretches of code without a branch into blocks, under conditions that always hold. A driver's time for
 * one block grows with the square of its length.
 */
public final class StraightCode {
    private static final int LONGEST_WHOLE = 8_000;

    /** A loop's body is where the time goes, and a cut costs a move for each value that crosses it. */
    private static final int LONGEST_WHOLE_IN_LOOP = 20_000;

    private static final int BLOCK_SIZE = 600;

    private StraightCode() {}

    public static List<Stmt> cut(List<Stmt> code) {
        return cut(code, LONGEST_WHOLE);
    }

    private static List<Stmt> cut(List<Stmt> outer, int longest) {
        if (Code.size(outer) <= longest) return outer;
        List<List<Stmt>> pieces = new ArrayList<>();
        BitSet isBlock = new BitSet();
        for (List<Stmt> stretch : stretches(outer)) {
            if (!isStraight(stretch.get(0)) || Code.size(stretch) <= longest) {
                pieces.add(stretch.stream()
                        .map(statement -> Code.mapBodies(
                                statement,
                                body -> cut(body, statement instanceof Stmt.Loop ? LONGEST_WHOLE_IN_LOOP : longest)))
                        .toList());
                continue;
            }
            int size = BLOCK_SIZE;
            for (Stmt statement : stretch) {
                if (size >= BLOCK_SIZE) {
                    isBlock.set(pieces.size());
                    pieces.add(new ArrayList<>());
                    size = 0;
                }
                pieces.get(pieces.size() - 1).add(statement);
                size += Code.size(List.of(statement));
            }
        }
        Segments segments = isBlock.isEmpty() ? new Segments(List.of(), pieces) : Segments.of(pieces);
        List<Stmt> out = new ArrayList<>(segments.declarations());
        for (int i = 0; i < pieces.size(); i++) {
            List<Stmt> piece = segments.pieces().get(i);
            // A driver would merge blocks with the same condition.
            Expr always = Exprs.of(Op.NOT_EQUAL, Exprs.of(Op.OPAQUE, Constant.ZERO), Constant.of(i + 1));
            out.addAll(isBlock.get(i) ? List.of(new Stmt.If(piece.get(0).at(), always, piece)) : piece);
        }
        return out;
    }

    private static List<List<Stmt>> stretches(List<Stmt> code) {
        List<List<Stmt>> stretches = new ArrayList<>();
        int start = 0;
        for (int end = 1; end <= code.size(); end++) {
            if (end < code.size() && isStraight(code.get(end)) == isStraight(code.get(start))) continue;
            stretches.add(code.subList(start, end));
            start = end;
        }
        return stretches;
    }

    private static boolean isStraight(Stmt statement) {
        return switch (statement.tag()) {
            case DECLARE, ASSIGN, STORE, ATOMIC, CHECK ->
                !Code.evaluates(
                        statement, part -> part instanceof Expr.Call call && FlatFunctions.becomesLoop(call.routine()));
            case DECLARE_ARRAY, WARN, PRINT, BARRIER, COLLECTIVE, IF, BLOCK, LOOP, BREAK, REGION -> false;
        };
    }
}
