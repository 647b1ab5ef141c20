package dev.kernelsmith.processor.optimise.coarsen;

import dev.kernelsmith.annotation.Axis;
import dev.kernelsmith.format.IdKind;
import dev.kernelsmith.format.WorkgroupSize;
import dev.kernelsmith.processor.diagnostic.Location;
import dev.kernelsmith.processor.ir.Array;
import dev.kernelsmith.processor.ir.Code;
import dev.kernelsmith.processor.ir.Constant;
import dev.kernelsmith.processor.ir.Copier;
import dev.kernelsmith.processor.ir.Expr;
import dev.kernelsmith.processor.ir.Exprs;
import dev.kernelsmith.processor.ir.Input;
import dev.kernelsmith.processor.ir.Label;
import dev.kernelsmith.processor.ir.Op;
import dev.kernelsmith.processor.ir.Routine;
import dev.kernelsmith.processor.ir.Stmt;
import dev.kernelsmith.processor.ir.Type;
import dev.kernelsmith.processor.ir.Variable;
import dev.kernelsmith.processor.optimise.analysis.Offset;
import dev.kernelsmith.processor.optimise.analysis.Residues;
import dev.kernelsmith.processor.optimise.values.DeadCode;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Lets one GPU thread run several invocations that are neighbours along an axis, a statement at a time. They share their
 * loops and the loads that they have in common, and their other loads are in flight together. Any interleaving is
 * right, since invocations that cannot see their workgroup have no order.
 */
public final class Coarsening {

    private static final int LARGEST_KERNEL = 3_000;
    /** A loop that does more than this for each shared load waits for arithmetic, of which coarsening saves none. */
    private static final int MOST_WORK_PER_SHARED_LOAD = 64;

    private static final int ENOUGH_BYTES_IN_FLIGHT = 32;

    private final Routine routine;
    private final Input.Id id;
    private final Dependence dependence;
    private final boolean fillsWords;

    private Coarsening(Routine routine, Axis axis) {
        this.routine = routine;
        id = new Input.Id(IdKind.GLOBAL_ID, axis);
        dependence = new Dependence(routine.body(), id, routine.exit());
        fillsWords = axis == Axis.X && streams(routine) && usesNarrowElements() && storesFillVectors();
    }

    /** {@return the most promising way, if the kernel has one} */
    public static Optional<Coarsening> best(Routine routine, Set<Axis> axes) {
        if (!isPossible(routine)) return Optional.empty();
        return Stream.of(Axis.Y, Axis.X)
                .filter(axes::contains)
                .map(axis -> new Coarsening(routine, axis))
                .filter(way -> !way.dependence.isLeftApart(routine.exit())
                        && (way.sharesLoads()
                                || (streams(routine) && !way.isHeavy() && (way.fillsWords || !way.storesInPieces()))))
                .max(Comparator.comparing((Coarsening way) -> way.sharesLoads()).thenComparing(way -> way.fillsWords));
    }

    public static boolean isPossible(Routine routine) {
        return routine.size() <= LARGEST_KERNEL && !Code.contains(routine.body(), Stmt.Print.class::isInstance);
    }

    /** {@return whether a thread takes neighbours whose bytes or shorts make up whole words} */
    public boolean fillsWords() {
        return fillsWords;
    }

    public Axis axis() {
        return id.axis();
    }

    /** {@return whether neighbours would run a loop together that mostly waits for loads that they have in common} */
    public boolean sharesLoads() {
        return sharesLoads(routine.body());
    }

    private boolean sharesLoads(List<Stmt> code) {
        return code.stream()
                .filter(statement -> !dependence.runsApart(statement))
                .anyMatch(statement -> (statement instanceof Stmt.Loop loop && gains(loop))
                        || statement.bodies().stream().anyMatch(this::sharesLoads));
    }

    private boolean gains(Stmt.Loop loop) {
        Set<Expr> loads = new HashSet<>();
        Code.forEachExpr(loop.body(), part -> {
            if (part instanceof Expr.Load load && load.array().isBuffer()) loads.add(load);
        });
        long shared = loads.stream().filter(load -> !dependence.differs(load)).count();
        // Along X, each item that walks its own row of an array needs cache lines of its own, and more of them evict
        // each other.
        if (id.axis() == Axis.X && shared < loads.size()) return false;
        return shared * MOST_WORK_PER_SHARED_LOAD >= Code.size(loop.body());
    }

    /** {@return whether it has no loops}, and so waits mostly for memory, and moves more of it with more accesses in flight */
    public static boolean streams(Routine routine) {
        return !Code.contains(
                        routine.body(),
                        statement -> statement instanceof Stmt.Loop || statement instanceof Stmt.DeclareArray)
                && (!Code.read(routine.body()).isEmpty()
                        || Code.written(routine.body()).stream().anyMatch(Array::isPacked));
    }

    /** {@return whether each item has loads enough in flight, and would hold their registers throughout long calls} */
    private boolean isHeavy() {
        if (id.axis() != Axis.X || fillsWords) return false;
        Set<Expr> loads = new HashSet<>();
        Code.forEachExpr(routine.body(), part -> {
            if (part instanceof Expr.Load load && load.array().isBuffer() && dependence.differs(load)) loads.add(load);
        });
        return loads.stream().mapToInt(load -> load.type().bytes()).sum() >= ENOUGH_BYTES_IN_FLIGHT
                && Code.contains(routine.body(), statement -> Code.evaluates(statement, Expr::branches));
    }

    private boolean usesNarrowElements() {
        return Code.contains(
                routine.body(),
                statement ->
                        (statement instanceof Stmt.Store store && store.array().isPacked())
                                || Code.evaluates(
                                        statement,
                                        part -> part instanceof Expr.Load load
                                                && load.array().isPacked()
                                                && dependence.differs(load.index())));
    }

    /**
     * {@return whether an invocation stores to neighbouring elements that make up no vector}, as the fields of a point do. The
     * cache merges such stores only while no others come between them.
     */
    private boolean storesInPieces() {
        Map<Variable, Expr> definitions = Code.definitions(routine.body());
        Map<List<Object>, Long> seen = new HashMap<>();
        for (Stmt.Store store : Code.all(routine.body(), Stmt.Store.class)) {
            Array array = store.array();
            if (!array.isBuffer() || array.isPacked()) continue;
            Offset index = Offset.of(store.index(), definitions);
            if (seen.computeIfAbsent(List.of(array, index.base()), key -> index.amount()) != index.amount()
                    && new Residues(routine.body(), 2).of(store.index()) == Residues.UNKNOWN) return true;
        }
        return false;
    }

    /** Stores that cannot be merged must stay next to those of the neighbouring threads. */
    private boolean storesFillVectors() {
        if (Code.contains(
                routine.body(),
                statement -> dependence.runsApart(statement)
                        && Code.contains(List.of(statement), Stmt.Store.class::isInstance))) return false;
        Map<Array, Set<Integer>> lanes = new HashMap<>();
        for (int item = 0; item < Residues.MODULUS; item++) {
            Expr own = Exprs.add(Exprs.multiply(id, Constant.of(Residues.MODULUS)), item);
            List<Stmt> code = Code.rewriteExprs(routine.body(), part -> part.equals(id) ? own : part);
            Residues residues = new Residues(code);
            for (Stmt.Store store : Code.all(code, Stmt.Store.class))
                lanes.computeIfAbsent(store.array(), array -> new HashSet<>()).add(residues.of(store.index()));
        }
        return lanes.values().stream()
                .allMatch(filled -> filled.size() == Residues.MODULUS && !filled.contains(Residues.UNKNOWN));
    }

    /**
     * {@return the kernel for workgroups that cover {@code items} times as much of the axis}
     *
     * @param splitsInterior whether a stencil gets a second copy, for the workgroups that touch no edge
     * @param unrollEdges is given the code for edges, which later stages leave as it is
     */
    public Routine apply(
            int items, WorkgroupSize workgroup, boolean splitsInterior, UnaryOperator<List<Stmt>> unrollEdges) {
        Location at = routine.body().get(0).at();
        int size = workgroup.along(id.axis());
        // Along X, neighbouring threads must keep neighbouring words. Along Y, neighbouring rows share cache lines.
        int spacing = id.axis() == Axis.X && !fillsWords ? size : 1;
        Expr start = Exprs.multiply(new Input.Id(IdKind.WORKGROUP_ID, id.axis()), Constant.of(size * items));
        Expr within = Exprs.multiply(new Input.Id(IdKind.LOCAL_ID, id.axis()), Constant.of(spacing == 1 ? items : 1));
        Variable first = new Variable("first_item", Type.INT);
        List<Expr> ids = IntStream.range(0, items)
                .mapToObj(item -> Exprs.add(first, item * spacing))
                .toList();

        Label restart = new Label("together");
        List<Stmt> together = new Interleaving(dependence, id, ids, restart).interleave(routine.body());
        Optional<Interior> interior = splitsInterior ? Interior.of(routine.body()) : Optional.empty();
        if (interior.isPresent()) {
            List<Stmt> code =
                    DeadCode.remove(routine.with(interior.get().code())).body();
            List<Stmt> inside =
                    new Interleaving(new Dependence(code, id, routine.exit()), id, ids, restart).interleave(code);
            Expr isInside = interior.get().holdsWorkgroup(workgroup.stretched(id.axis(), items));
            together = List.of(new Stmt.If(at, isInside, inside, together));
        }
        if (Code.completes(together)) together = Code.concat(together, List.of(new Stmt.Break(at, routine.exit())));
        // Without a loop, the few threads at an edge are soon done in any case.
        Optional<EntryTests> entry = sharesLoads() ? EntryTests.of(routine, id) : Optional.empty();
        Stmt atEdges;
        if (entry.isPresent()) {
            Expr meetsEdge = entry.get()
                    .meetsEdge(ids, workgroup.stretched(id.axis(), items).x());
            if (!meetsEdge.equals(Constant.FALSE))
                together = Code.concat(List.of(Code.breakIf(at, meetsEdge, restart)), together);
            atEdges = once(at, unrollEdges.apply(entry.get().runPassing(at, ids)));
        } else atEdges = oneByOne(at, first, items, spacing);
        return routine.with(List.of(
                new Stmt.Declare(at, first, Exprs.add(start, within)), new Stmt.Block(at, restart, together), atEdges));
    }

    /** {@return the code as a loop of one pass}, which is how later stages know what is rare */
    private static Stmt once(Location at, List<Stmt> code) {
        Label end = new Label("edge", Label.Kind.RARE);
        return new Stmt.Loop(
                at, end, Code.completes(code) ? Code.concat(code, List.of(new Stmt.Break(at, end))) : code);
    }

    private Stmt oneByOne(Location at, Variable first, int items, int spacing) {
        Variable item = new Variable("item", Type.INT);
        Label next = new Label("next_item");
        Label end = new Label("items", Label.Kind.RARE);
        List<Stmt> body = Code.rewriteExprs(
                Code.retarget(Copier.copy(routine.body()), routine.exit(), next),
                part -> part.equals(id) ? item : part);
        Expr isLast = Exprs.of(Op.EQUAL, item, Exprs.add(first, (items - 1) * spacing));

        List<Stmt> pass = List.of(
                new Stmt.Block(at, next, body),
                Code.breakIf(at, isLast, end),
                new Stmt.Assign(at, item, Exprs.add(item, spacing)));
        return new Stmt.Block(
                at, new Label("one_by_one"), List.of(new Stmt.Declare(at, item, first), new Stmt.Loop(at, end, pass)));
    }
}
