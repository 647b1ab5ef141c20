package dev.kernelsmith.processor.lower;

import dev.kernelsmith.format.IdKind;
import dev.kernelsmith.format.WorkgroupSize;
import dev.kernelsmith.processor.diagnostic.Location;
import dev.kernelsmith.processor.ir.Array;
import dev.kernelsmith.processor.ir.Code;
import dev.kernelsmith.processor.ir.Constant;
import dev.kernelsmith.processor.ir.Expr;
import dev.kernelsmith.processor.ir.Exprs;
import dev.kernelsmith.processor.ir.Input;
import dev.kernelsmith.processor.ir.Label;
import dev.kernelsmith.processor.ir.Stmt;
import dev.kernelsmith.processor.ir.Type;
import dev.kernelsmith.processor.ir.Variable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;

/** Clears shared arrays at the start of a kernel, which drivers do not, unless no invocation could tell. */
public final class Zeroing {
    private static final int MOST_UNROLLED_STORES = 16;
    /** Bounds the work of writing an index out in terms of the local ids. */
    private static final int LARGEST_FORMULA = 64;

    private final Array array;
    private final WorkgroupSize workgroup;
    private final Map<Variable, Expr> definitions;

    private Zeroing(Array array, WorkgroupSize workgroup, Map<Variable, Expr> definitions) {
        this.array = array;
        this.workgroup = workgroup;
        this.definitions = definitions;
    }

    public static List<Stmt> apply(List<Stmt> code, WorkgroupSize workgroup, Location at) {
        List<Stmt> out = new ArrayList<>();
        Map<Variable, Expr> definitions = Code.definitions(code);
        for (Array array : Code.read(code)) {
            if (array.space() != Array.Space.SHARED) continue;
            Zeroing zeroing = new Zeroing(array, workgroup, definitions);
            if (!zeroing.isOverwrittenFirst(code)) out.addAll(zeroing.clear(at));
        }
        if (!out.isEmpty()) out.add(new Stmt.Barrier(at, false));
        return Code.concat(out, code);
    }

    /** {@return whether each read comes after a barrier before which the workgroup has stored to every element} */
    private boolean isOverwrittenFirst(List<Stmt> code) {
        BitSet stored = new BitSet();
        for (Stmt statement : code) {
            if (reads(statement)) return false;
            if (statement instanceof Stmt.Store store && store.array() == array) cover(store.index(), stored);
            // The whole workgroup reaches a barrier, and so has run the statements before it in the same list.
            boolean waits =
                    statement instanceof Stmt.Barrier || (statement instanceof Stmt.Collective c && !c.subgroup());
            if (waits && stored.cardinality() == array.fixedLength()) return true;
            if (!statement.bodies().stream().allMatch(this::isOverwrittenFirst)) return false;
        }
        return true;
    }

    private boolean reads(Stmt statement) {
        return (statement instanceof Stmt.Atomic atomic && atomic.array() == array)
                || statement.operands().contains(new Input.TileArray(array))
                || Code.evaluates(statement, part -> part instanceof Expr.Load load && load.array() == array);
    }

    private void cover(Expr written, BitSet stored) {
        Expr index = written;
        for (int step = 0;
                step < LARGEST_FORMULA && index.size() <= LARGEST_FORMULA && index.contains(definitions::containsKey);
                step++) {
            index = index.map(part -> definitions.getOrDefault(part, part));
        }
        for (int invocation = 0; invocation < workgroup.invocations(); invocation++) {
            int flat = invocation;
            Expr value = index.map(part -> part instanceof Input.Id id && id.kind() == IdKind.LOCAL_ID
                    ? Constant.of(flat / workgroup.stride(id.axis()) % workgroup.along(id.axis()))
                    : part);
            if (!(value instanceof Constant known)) return;
            if (known.intValue() >= 0 && known.intValue() < array.fixedLength()) stored.set(known.intValue());
        }
    }

    private List<Stmt> clear(Location at) {
        int stride = workgroup.invocations();
        Constant zero = Constant.zero(array.element());
        if (array.fixedLength() > (long) stride * MOST_UNROLLED_STORES) {
            Variable index = new Variable("index", Type.INT);
            Label end = new Label("clear");
            return List.of(
                    new Stmt.Declare(at, index, Input.Place.LOCAL_INDEX),
                    new Stmt.Loop(
                            at,
                            end,
                            List.of(
                                    Code.breakIf(at, Exprs.not(Exprs.within(index, array.length())), end),
                                    new Stmt.Store(at, array, index, zero, true),
                                    new Stmt.Assign(at, index, Exprs.add(index, stride)))));
        }
        List<Stmt> stores = new ArrayList<>();
        for (int first = 0; first < array.fixedLength(); first += stride) {
            Expr index = Exprs.add(Input.Place.LOCAL_INDEX, first);
            Stmt store = new Stmt.Store(at, array, index, zero, true);
            boolean isWholeRow = first + stride <= array.fixedLength();
            stores.add(isWholeRow ? store : new Stmt.If(at, Exprs.within(index, array.length()), List.of(store)));
        }
        return stores;
    }
}
