package dev.kernelsmith.processor.lower;

import dev.kernelsmith.format.Parts;
import dev.kernelsmith.processor.ir.Array;
import dev.kernelsmith.processor.ir.Code;
import dev.kernelsmith.processor.ir.Constant;
import dev.kernelsmith.processor.ir.Expr;
import dev.kernelsmith.processor.ir.Exprs;
import dev.kernelsmith.processor.ir.Label;
import dev.kernelsmith.processor.diagnostic.Location;
import dev.kernelsmith.processor.ir.Op;
import dev.kernelsmith.processor.ir.Stmt;
import dev.kernelsmith.processor.ir.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The scratch buffer in which workgroups leave their {@link Parts}. A part that is awaited within one dispatch has each word
 * in two ints, neither of them zero. So each int shows by itself that it has arrived, in whatever order they do.
 *
 * @param words those of one part
 */
record PartBuffer(Location at, Array buffer, int words) {
    private static final Constant LOW_HALF = Constant.of(0xFFFF);

    /** A way to get parts. */
    interface Reader {
        /** {@return the words of each group's part}, which mean nothing for the groups from {@code count} on */
        List<List<Expr>> read(Steps steps, List<Expr> groups, Expr count);
    }

    /** Leaves a part for a later dispatch. */
    void store(Steps steps, Expr group, List<Expr> ints) {
        Expr own = steps.keep("group", group);
        for (int i = 0; i < ints.size(); i++) steps.store(buffer, place(own, i), ints.get(i));
    }

    List<List<Expr>> load(Steps steps, List<Expr> groups, Expr count) {
        List<List<Expr>> parts = new ArrayList<>();
        for (Expr group : groups) {
            Expr present = present(steps, group, count);
            parts.add(IntStream.range(0, words)
                    .<Expr>mapToObj(word -> steps.declare("word", new Expr.Load(buffer, place(present, word), true)))
                    .toList());
        }
        return parts;
    }

    /** Leaves a part for a workgroup that awaits it. */
    void post(Steps steps, Expr group, List<Expr> part) {
        List<Expr> halves = new ArrayList<>();
        for (Expr word : part) {
            halves.add(Exprs.of(Op.OR, word, LOW_HALF));
            halves.add(Exprs.of(Op.OR, word, Exprs.not(LOW_HALF)));
        }
        store(steps, group, halves);
    }

    /** Waits for posted parts, and sets their places back to zero for the next launch. */
    List<List<Expr>> await(Steps steps, List<Expr> groups, Expr count) {
        List<List<Variable>> halves = new ArrayList<>();
        Steps poll = new Steps(at);
        Expr arrived = Constant.TRUE;
        for (Expr group : groups) {
            Expr present = present(steps, group, count);
            List<Variable> own = new ArrayList<>();
            Expr isWhole = Constant.TRUE;
            for (int i = 0; i < 2 * words; i++) {
                own.add(steps.declare("half", Constant.ZERO));
                poll.assign(own.get(i), new Expr.Load(buffer, place(present, i), true));
                isWhole = Exprs.and(isWhole, Exprs.of(Op.NOT_EQUAL, own.get(i), Constant.ZERO));
            }
            arrived = Exprs.and(arrived, Exprs.of(Op.OR, isWhole, Exprs.not(Exprs.within(group, count))));
            halves.add(own);
        }
        Label done = new Label("await");
        poll.add(Code.breakIf(at, arrived, done));
        steps.add(new Stmt.Loop(at, done, poll.code()));
        for (Expr group : groups) {
            steps.when(Exprs.within(group, count), own -> {
                for (int i = 0; i < 2 * words; i++) own.store(buffer, place(group, i), Constant.ZERO);
            });
        }
        return halves.stream()
                .map(own -> IntStream.range(0, words)
                        .mapToObj(word -> Exprs.of(Op.AND, own.get(2 * word), own.get(2 * word + 1)))
                        .toList())
                .toList();
    }

    private static Expr present(Steps steps, Expr group, Expr count) {
        return steps.declare("present", Exprs.of(Op.MIN, group, Exprs.add(count, -1)));
    }

    private static Expr place(Expr group, int word) {
        return Exprs.add(group, word * Parts.MOST);
    }
}
