package dev.kernelsmith.processor.optimise.vectors;

import dev.kernelsmith.annotation.Axis;
import dev.kernelsmith.format.IdKind;
import dev.kernelsmith.processor.diagnostic.Location;
import dev.kernelsmith.processor.ir.Array;
import dev.kernelsmith.processor.ir.Code;
import dev.kernelsmith.processor.ir.Constant;
import dev.kernelsmith.processor.ir.Expr;
import dev.kernelsmith.processor.ir.Exprs;
import dev.kernelsmith.processor.ir.GroupOp;
import dev.kernelsmith.processor.ir.Input;
import dev.kernelsmith.processor.ir.Op;
import dev.kernelsmith.processor.ir.Stmt;
import dev.kernelsmith.processor.ir.TranslatedKernel;
import dev.kernelsmith.processor.ir.Type;
import dev.kernelsmith.processor.ir.Variable;
import dev.kernelsmith.processor.optimise.analysis.Residues;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Lets the lanes of a subgroup that store neighbouring bytes or shorts hand them to every fourth lane, which stores whole
 * words. Alone, each would take two atomic updates. The lanes test as they run whether their indices are neighbours.
 */
public final class StoreCombining {
    private static final Expr LANE = Input.Place.SUBGROUP_LANE;
    private static final Expr LANES = Input.Place.SUBGROUP_SIZE;
    private static final Input.Id COLUMN = new Input.Id(IdKind.GLOBAL_ID, Axis.X);
    private static final int GROUP = Residues.MODULUS;

    private StoreCombining() {}

    /** {@return whether the kernel has stores that this would change} */
    public static boolean gains(TranslatedKernel kernel) {
        return !arrays(kernel).isEmpty();
    }

    /** @param code the kernel's, in which a thread may run several invocations */
    public static List<Stmt> apply(List<Stmt> code, TranslatedKernel kernel) {
        Set<Array> arrays = arrays(kernel);
        return arrays.isEmpty() ? code : rewrite(code, arrays);
    }

    private static List<Stmt> rewrite(List<Stmt> code, Set<Array> arrays) {
        List<Stmt> out = new ArrayList<>();
        for (Stmt statement : code) {
            if (statement instanceof Stmt.Store store && arrays.contains(store.array())) combine(store, out);
            else if (statement instanceof Stmt.Loop) out.add(statement);
            else out.add(Code.mapBodies(statement, body -> rewrite(body, arrays)));
        }
        return out;
    }

    /** Another lane's store has no order with an invocation's own accesses, so it must make no other to the array. */
    private static Set<Array> arrays(TranslatedKernel kernel) {
        Set<Array> arrays = new HashSet<>();
        List<Stmt> code = kernel.main().body();
        // Beside the work of a loop, the atomic updates cost less than the exchange between lanes.
        if (kernel.cooperative() || kernel.returnsValue() || Code.contains(code, Stmt.Loop.class::isInstance))
            return arrays;
        List<Stmt.Write> writes = Code.all(code, Stmt.Write.class).stream()
                .filter(write -> write.array().isPacked())
                .toList();
        if (writes.isEmpty()) return arrays;
        Map<Variable, Expr> definitions = Code.definitions(code);
        for (Stmt.Write write : writes) {
            if (write instanceof Stmt.Store
                    && writes.stream()
                                    .filter(other -> other.array() == write.array())
                                    .count()
                            == 1
                    && followsColumn(write.index(), definitions)) arrays.add(write.array());
        }
        arrays.removeAll(Code.read(code));
        return arrays;
    }

    private static boolean followsColumn(Expr index, Map<Variable, Expr> definitions) {
        Expr defined = definitions.get(index);
        if (defined != null) return followsColumn(defined, definitions);
        if (index.is(Op.ADD))
            return followsColumn(index.operand(0), definitions) != followsColumn(index.operand(1), definitions);
        return index.is(Op.SUBTRACT) ? followsColumn(index.operand(0), definitions) : index.equals(COLUMN);
    }

    private static void combine(Stmt.Store store, List<Stmt> out) {
        Location at = store.at();
        boolean isFlag = store.array().element() == Type.BOOLEAN;
        Variable index = Code.declare(out, at, "index", store.index());
        Variable value = Code.declare(out, at, "value", store.value());
        Variable origin = Code.declare(out, at, "origin", Exprs.subtract(index, LANE));
        Variable inRow = new Variable("in_row", Type.BOOLEAN);
        out.add(new Stmt.Collective(at, inRow, "", true, GroupOp.UNANIMOUS, List.of(origin, LANES)));
        Expr number = isFlag ? Exprs.select(value, Constant.ONE, Constant.ZERO) : value;
        List<Expr> values = new ArrayList<>(List.of(value));
        for (int next = 1; next < GROUP; next++) {
            Variable other = new Variable("neighbour", Type.INT);
            Expr lane = Exprs.and(Exprs.add(LANE, next), Exprs.add(LANES, -1));
            out.add(new Stmt.Collective(at, other, "", true, GroupOp.PICK, List.of(number, lane)));
            values.add(isFlag ? Exprs.of(Op.NOT_EQUAL, other, Constant.ZERO) : other);
        }
        Variable start = Code.declare(out, at, "start", Exprs.and(index, Constant.of(-GROUP)));
        List<Stmt> words = new ArrayList<>();
        for (int i = 0; i < GROUP; i++) words.add(store.movedTo(store.array(), Exprs.add(start, i), values.get(i)));
        Expr isWhole = Exprs.and(inRow, Exprs.within(Exprs.subtract(start, origin), Exprs.add(LANES, 1 - GROUP)));
        out.add(new Stmt.If(
                at,
                isWhole,
                List.of(new Stmt.If(at, Exprs.of(Op.EQUAL, index, start), words)),
                List.of(store.movedTo(store.array(), index, value))));
    }
}
