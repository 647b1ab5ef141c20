package dev.kernelsmith.processor.guard.overshoot;

import dev.kernelsmith.annotation.Axis;
import dev.kernelsmith.format.IdKind;
import dev.kernelsmith.processor.diagnostic.Location;
import dev.kernelsmith.processor.ir.Array;
import dev.kernelsmith.processor.ir.Code;
import dev.kernelsmith.processor.ir.Constant;
import dev.kernelsmith.processor.ir.Expr;
import dev.kernelsmith.processor.ir.Exprs;
import dev.kernelsmith.processor.ir.FaultSite.Overshoot;
import dev.kernelsmith.processor.ir.GroupOp;
import dev.kernelsmith.processor.ir.Input;
import dev.kernelsmith.processor.ir.Op;
import dev.kernelsmith.processor.ir.Routine;
import dev.kernelsmith.processor.ir.Signature;
import dev.kernelsmith.processor.ir.Stmt;
import dev.kernelsmith.processor.ir.TranslatedKernel;
import dev.kernelsmith.processor.ir.Type;
import dev.kernelsmith.processor.ir.Variable;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/** Adds to a guarded kernel what notices, at run time, that data from past the grid changes a result. */
public final class OvershootReports {
    private static final String COUNTS_TWICE =
            "the invocations past the grid also run the loop that strides by @GridSize,"
                    + " so %s gets items twice. Put the loop under `if (Workgroup.inGrid())`, or stride by @WorkgroupCount times"
                    + " the workgroup's size";

    private static final String REAL_DATA = "invocations past the grid read real elements of %s, which reach %s."
            + " Use what they read only if `Workgroup.inGrid()`, or make the grid as long as the array."
            + " For one total, return each value from a kernel with `@Kernel(reduce = Reduce.SUM)`, which counts only the grid";

    private final Signature signature;
    private final Map<Stmt, Integer> positions = new IdentityHashMap<>();
    private final List<Stmt> statements = new ArrayList<>();
    private final List<Stmt> declarations = new ArrayList<>();
    private final Map<TaintSource, Variable> flags = new HashMap<>();
    private final Map<Integer, List<Stmt>> additions = new HashMap<>();

    private OvershootReports(Signature signature) {
        this.signature = signature;
    }

    /** @param kernel a cooperative kernel that has its guard */
    public static Routine add(Routine kernel, Signature signature) {
        OvershootReports pass = new OvershootReports(signature);
        Code.forEach(kernel.body(), statement -> {
            pass.positions.put(statement, pass.statements.size());
            pass.statements.add(statement);
        });
        Uses uses = new Uses(pass.positions, signature.isFolded());
        TaintFlow.follow(kernel, pass.positions, uses);
        if (uses.all().isEmpty()) return kernel;
        uses.all().forEach((use, sources) -> sources.forEach(pass::watchRead));
        uses.all().forEach(pass::watchUse);
        return kernel.with(Code.concat(pass.declarations, pass.withAdditions(kernel.body())));
    }

    private void watchRead(TaintSource source) {
        Array array = source.array();
        if (array == null || flags.containsKey(source)) return;
        Signature.BufferParameter parameter = buffer(array);
        Expr isPast = Constant.FALSE;
        for (Axis axis : axes(source.axes())) {
            Expr matters = Exprs.not(TranslatedKernel.inGrid(Set.of(axis)));
            // A padded array that ends with the grid has nothing past it, though a neighbour's element may be read.
            for (Input.Length length : parameter.pad() == null ? List.<Input.Length>of() : parameter.shape())
                matters = Exprs.and(matters, Exprs.of(Op.NOT_EQUAL, length, new Input.Id(IdKind.GRID_SIZE, axis)));
            isPast = Exprs.of(Op.OR, isPast, matters);
        }
        Variable flag = Code.declare(declarations, signature.at(), "read_past_grid", Constant.FALSE);
        flags.put(source, flag);
        before(source.position())
                .add(new Stmt.Assign(source.at(), flag, Exprs.of(Op.OR, flag, Exprs.and(isPast, source.condition()))));
    }

    private void watchUse(Uses.Use use, Set<TaintSource> sources) {
        Stmt statement = statements.get(use.position());
        // The elements of an array of records have no value that could be tested.
        if (statement instanceof Stmt.Store store && !holdsPrimitives(store.array())) return;
        Location at = statement.at();
        List<Stmt> out = before(use.position());
        List<TaintSource> reads = sources.stream().filter(flags::containsKey).toList();
        // A read shows that the loop has run. Without one, only the value does.
        int axes =
                reads.isEmpty() ? sources.stream().mapToInt(TaintSource::axes).reduce(0, (a, b) -> a | b) : 0;
        Expr applies = Exprs.not(TranslatedKernel.inGrid(axes(axes)));
        for (TaintSource read : reads)
            applies = Code.declare(
                    out, at, "past_grid", Exprs.of(Op.OR, applies, Objects.requireNonNull(flags.get(read))));
        if (statement instanceof Stmt.Collective collective && collective.subgroup()) {
            Variable matters = new Variable("any_in_grid", Type.BOOLEAN);
            out.add(new Stmt.Collective(
                    at,
                    matters,
                    collective.call(),
                    true,
                    GroupOp.ANY,
                    List.of(TranslatedKernel.inGrid(signature.axes()))));
            applies = Exprs.and(applies, matters);
        }
        Expr value = statement.operands().get(statement instanceof Stmt.Collective ? 0 : 1);
        Expr isZero = Exprs.of(Op.EQUAL, value, Constant.zero(value.type()));
        Expr harms = switch (use.harm()) {
            case NON_ZERO -> Exprs.not(isZero);
            case ZERO -> isZero;
            case ALWAYS -> Constant.TRUE;
        };
        Overshoot site = site(statement, use, axes, reads);
        Stmt report = use.countsTwice()
                ? new Stmt.Check(at, Exprs.not(harms), site, List.of())
                : new Stmt.If(at, harms, List.of(new Stmt.Warn(at, site)));
        out.add(new Stmt.If(at, applies, List.of(report)));
    }

    private static Overshoot site(Stmt statement, Uses.Use use, int axes, List<TaintSource> sources) {
        List<Overshoot.Read> reads = sources.stream()
                .map(read -> new Overshoot.Read(
                        read.at().file(),
                        read.at().line(),
                        Objects.requireNonNull(read.array()).name(),
                        read.axes()))
                .distinct()
                .toList();
        String operation;
        String subject;
        if (statement instanceof Stmt.Collective collective) {
            operation = collective.call();
            subject = operation;
        } else {
            String array = ((Stmt.Write) statement).array().name();
            operation = (statement instanceof Stmt.Atomic ? "atomic " : "store ") + array;
            subject = statement instanceof Stmt.Atomic
                    ? "an atomic update of " + array
                    : use.countsTwice() ? array : "a collective or an atomic through " + array;
        }
        String arrays = reads.stream().map(Overshoot.Read::array).distinct().collect(Collectors.joining(" or "));
        String message = use.countsTwice() ? COUNTS_TWICE.formatted(subject) : REAL_DATA.formatted(arrays, subject);
        return new Overshoot(
                statement.at().file(),
                statement.at().line(),
                message,
                use.countsTwice(),
                operation,
                use.harm(),
                axes,
                reads);
    }

    private List<Stmt> withAdditions(List<Stmt> code) {
        List<Stmt> out = new ArrayList<>();
        for (Stmt statement : code) {
            out.addAll(additions.getOrDefault(positions.get(statement), List.of()));
            out.add(Code.mapBodies(statement, this::withAdditions));
        }
        return out;
    }

    private List<Stmt> before(int position) {
        return additions.computeIfAbsent(position, key -> new ArrayList<>());
    }

    private Signature.BufferParameter buffer(Array array) {
        return (Signature.BufferParameter) signature.parameterOf(array);
    }

    private boolean holdsPrimitives(Array array) {
        return signature.parameterOf(array).type().startsWith(array.element() + "[");
    }

    private static Set<Axis> axes(int bits) {
        Set<Axis> axes = EnumSet.allOf(Axis.class);
        axes.removeIf(axis -> (bits >> axis.ordinal() & 1) == 0);
        return axes;
    }
}
