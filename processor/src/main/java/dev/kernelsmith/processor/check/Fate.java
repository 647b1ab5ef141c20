package dev.kernelsmith.processor.check;

import dev.kernelsmith.processor.ir.Code;
import dev.kernelsmith.processor.ir.Stmt;
import java.util.ArrayList;
import java.util.List;

/** What an invocation past the grid does with one step of a statement that the overshoot guard skips. */
public enum Fate {
    /** It runs whole: others wait for it, or it only declares or jumps. */
    KEPT,
    /** It is on the way to a step that is kept, so its own steps each have a fate. */
    ENTERED,
    SKIPPED;

    public static Fate of(Stmt step) {
        if (step instanceof Stmt.Declare || step instanceof Stmt.DeclareArray || step instanceof Stmt.Break)
            return KEPT;
        boolean branches = step instanceof Stmt.If || step instanceof Stmt.Block;
        if (isAttended(step)) return branches ? ENTERED : KEPT;
        return branches && !Code.escapes(List.of(step)).isEmpty() ? ENTERED : SKIPPED;
    }

    static boolean isAttended(Stmt step) {
        List<Stmt> alone = List.of(step);
        return Code.cooperates(alone)
                || Code.contains(alone, inner -> inner instanceof Stmt.Region region && !region.isWrite());
    }

    static List<Stmt> skipped(List<Stmt> steps) {
        List<Stmt> skipped = new ArrayList<>();
        for (Stmt step : steps) {
            Fate fate = of(step);
            if (fate == SKIPPED) skipped.add(step);
            if (fate == ENTERED) step.bodies().forEach(body -> skipped.addAll(skipped(body)));
        }
        return skipped;
    }
}
