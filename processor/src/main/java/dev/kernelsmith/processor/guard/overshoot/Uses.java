package dev.kernelsmith.processor.guard.overshoot;

import dev.kernelsmith.format.Harm;
import dev.kernelsmith.processor.ir.AtomicOp;
import dev.kernelsmith.processor.ir.Stmt;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Decides at which statements data from past the grid would change a result, and collects those. */
final class Uses {
    /**
     * A statement that is to be watched.
     *
     * @param countsTwice whether this is the fault of a loop that strides by the grid's size, and not a warning
     */
    record Use(int position, boolean countsTwice, Harm harm) {}

    private final Map<Stmt, Integer> positions;
    private final boolean isRow;
    private final Map<Use, Set<TaintSource>> found = new LinkedHashMap<>();

    /** @param isRow whether those past the grid are the last invocations of their workgroup */
    Uses(Map<Stmt, Integer> positions, boolean isRow) {
        this.positions = positions;
        this.isRow = isRow;
    }

    Map<Use, Set<TaintSource>> all() {
        return found;
    }

    void atCollective(Stmt.Collective collective, Set<Taint> taints) {
        switch (collective.op()) {
            case SUM, BALLOT_LOW -> note(collective, taints, true, Harm.NON_ZERO);
            case EXCLUSIVE_SUM, INCLUSIVE_SUM -> note(collective, isRow ? Set.of() : taints, true, Harm.NON_ZERO);
            case ANY -> note(collective, taints, false, Harm.NON_ZERO);
            case ALL -> note(collective, taints, false, Harm.ZERO);
            case MIN, MAX -> note(collective, taints, false, Harm.ALWAYS);
            // The first hands on a neighbour's value, as a halo does. The second comes with the low half.
            case PICK, BALLOT_HIGH, UNANIMOUS -> {}
            // The same product in plain arithmetic stands beside these, and is followed instead.
            case TILE_START, TILE_LOAD, TILE_LOAD_TURNED, TILE_HALVES, TILE_BFLOAT16, TILE_NEXT -> {}
        }
    }

    void atAtomic(Stmt.Atomic atomic, Set<Taint> taints) {
        if (!atomic.changes()) return;
        boolean counts = atomic.op() == AtomicOp.ADD || atomic.op() == AtomicOp.XOR;
        note(atomic, taints, counts, counts || atomic.op() == AtomicOp.OR ? Harm.NON_ZERO : Harm.ALWAYS);
    }

    /** Of stores to buffers, only those matter that would update an item twice, or publish a sum that has. */
    void atStore(Stmt.Store store, Set<Taint> taints, boolean isUpdate) {
        for (Taint taint : taints) {
            if (!taint.source().strides()) continue;
            if (!taint.isOwn()) note(store, Set.of(taint), taint.isAccumulated(), Harm.NON_ZERO);
            else if (isUpdate && !taint.isAccumulated()) add(position(store), true, Harm.ALWAYS, taint);
        }
    }

    /** @param counts whether an item that comes twice has twice the effect */
    private void note(Stmt statement, Set<Taint> taints, boolean counts, Harm harm) {
        for (Taint taint : taints) {
            boolean strides = taint.source().strides();
            if (strides && !counts) continue;
            if (taint.isOwn()) {
                // Where no value is known to be harmless, the kernel's own guard must be trusted.
                if (harm != Harm.ALWAYS || !taint.isGuarded()) add(position(statement), strides, harm, taint);
            } else if (!taint.isGuarded() && (!strides || taint.isAccumulated())) {
                add(taint.store(), strides, counts ? Harm.NON_ZERO : Harm.ALWAYS, taint);
            }
        }
    }

    private void add(int position, boolean countsTwice, Harm harm, Taint taint) {
        found.computeIfAbsent(new Use(position, countsTwice, harm), use -> new LinkedHashSet<>())
                .add(taint.source());
    }

    private int position(Stmt statement) {
        return Objects.requireNonNull(positions.get(statement));
    }
}
