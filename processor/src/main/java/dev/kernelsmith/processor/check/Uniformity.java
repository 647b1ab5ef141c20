package dev.kernelsmith.processor.check;

import dev.kernelsmith.annotation.Axis;
import dev.kernelsmith.processor.ir.Code;
import dev.kernelsmith.processor.ir.FaultSite;
import dev.kernelsmith.processor.ir.GroupOp;
import dev.kernelsmith.processor.ir.Label;
import dev.kernelsmith.processor.ir.Stmt;
import dev.kernelsmith.processor.ir.TranslatedKernel;
import dev.kernelsmith.processor.ir.Variable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Follows a kernel's control flow to find which values and which paths all invocations of a workgroup share. */
public final class Uniformity {
    /**
     * What is known of one statement.
     *
     * @param split why only some invocations may reach it, or, for a loop, make all its passes
     * @param isConditional whether it stands in a branch of any condition
     */
    record Facts(List<Variance> operands, @Nullable Split split, boolean isConditional) {}

    private record Target(int depth, List<FlowState> arrivals) {}

    private final Variances variances;
    private final boolean guardsStores;
    private final Set<Variable> mutable;
    private final Map<Variable, Variance> fixed = new HashMap<>();
    private final Map<Stmt, Facts> facts = new IdentityHashMap<>();
    private final Map<Label, Target> targets = new HashMap<>();
    /** Kept between visits, or nested loops would take exponential time. */
    private final Map<Label, Map<Variable, Variance>> loopHeads = new HashMap<>();

    private final Map<Label, Split> loopSplits = new HashMap<>();

    /** The conditions that end a statement by writing one of several arrays. */
    private final Set<Stmt> choicesOfArray = Collections.newSetFromMap(new IdentityHashMap<>());

    private final Set<Label> skippedLoops = new HashSet<>();
    private final List<Split> allSplits = new ArrayList<>();
    private int depth;
    private int conditions;

    public Uniformity(TranslatedKernel program) {
        variances = new Variances(Code.written(program.body()));
        guardsStores = program.cooperative();
        mutable = Code.assigned(program.body());
        targets.put(program.main().exit(), new Target(0, new ArrayList<>()));
        walk(program.body(), new FlowState());
        for (Stmt.Region region : Code.all(program.body(), Stmt.Region.class)) {
            if (!isGuarded(region)) continue;
            for (Stmt.Loop loop : Code.all(GuardAction.skipped(region.body()), Stmt.Loop.class))
                skippedLoops.add(loop.label());
        }
    }

    /** {@return null if the statement cannot be reached} */
    @Nullable
    Facts of(Stmt statement) {
        return facts.get(statement);
    }

    /** {@return the axes along which the write is to the invocation's own item; none if it is any other write} */
    public Set<Axis> ownItemAxes(Stmt statement) {
        if (choicesOfArray.contains(statement)) {
            // They have the same index.
            List<Set<Axis>> each = Code.all(List.of(statement), Stmt.Write.class).stream()
                    .map(this::ownItemAxes)
                    .distinct()
                    .toList();
            return each.size() == 1 ? each.get(0) : Set.of();
        }
        Facts known = facts.get(statement);
        if (known == null
                || !(statement instanceof Stmt.Write write)
                || !write.array().isBuffer()) return Set.of();
        Variance index = known.operands().get(0);
        return index.isLinear() ? index.axes() : Set.of();
    }

    /** {@return the loops that all invocations of a workgroup enter together, and in which they make the same passes} */
    public Set<Label> uniformLoops() {
        Set<Label> loops = new HashSet<>();
        facts.forEach((statement, known) -> {
            if (statement instanceof Stmt.Loop loop && known.split() == null) loops.add(loop.label());
        });
        loops.removeAll(skippedLoops);
        return loops;
    }

    /** {@return whether invocations past the grid skip the statement} */
    boolean isGuarded(Stmt.Region region) {
        return guardsStores
                && region.isWrite()
                && !ownItemAxes(Code.last(region.body())).isEmpty();
    }

    /** {@return the state after the code, which may be the one given; null if the end is not reached} */
    private @Nullable FlowState walk(List<Stmt> code, FlowState entry) {
        FlowState state = entry;
        Split standing = null;
        for (Stmt statement : code) {
            int first = allSplits.size();
            state = step(statement, state);
            if (state == null) return null;
            if (first == allSplits.size() || !state.splits().contains(allSplits.get(first))) continue;
            // An earlier case of a switch says all that this one does, and keeping both would take quadratic time.
            Split split = allSplits.get(first);
            if (standing != null && standing.rejoinDepth() <= split.rejoinDepth())
                state.splits().remove(split);
            else standing = split;
        }
        return state;
    }

    private @Nullable FlowState step(Stmt statement, FlowState state) {
        List<Variance> operands = statement.operands().stream()
                .map(operand -> variances.of(operand, variable -> varianceOf(variable, state)))
                .toList();
        facts.put(
                statement,
                new Facts(operands, state.splits().stream().findFirst().orElse(null), conditions > 0));
        return switch (statement.tag()) {
            case IF -> choose((Stmt.If) statement, operands.get(0).isUniform(), state);
            case BLOCK -> block((Stmt.Block) statement, state);
            case LOOP -> loop((Stmt.Loop) statement, state);
            case REGION -> region((Stmt.Region) statement, state);
            case BREAK -> leave((Stmt.Break) statement, state);
            case ASSIGN -> assign(((Stmt.Assign) statement).variable(), operands.get(0), state);
            case DECLARE -> define((Stmt.Definition) statement, operands.get(0), state);
            case ATOMIC -> define((Stmt.Definition) statement, Variance.VARYING, state);
            case COLLECTIVE ->
                define(
                        (Stmt.Definition) statement,
                        Variance.uniformIf(isSharedResult((Stmt.Collective) statement)),
                        state);
            case CHECK ->
                ((Stmt.Check) statement).site() instanceof FaultSite.Thrown ? state.copy(statement.at()) : state;
            case DECLARE_ARRAY, STORE, WARN, PRINT, BARRIER -> state;
        };
    }

    private @Nullable FlowState leave(Stmt.Break jump, FlowState state) {
        Target target = Objects.requireNonNull(targets.get(jump.label()));
        state.splits().forEach(split -> split.leave(jump.at(), target.depth()));
        target.arrivals().add(state);
        return null;
    }

    private static FlowState assign(Variable variable, Variance value, FlowState state) {
        state.variables().put(variable, value);
        state.splits().forEach(split -> split.assigned().add(variable));
        return state;
    }

    private FlowState define(Stmt.Definition definition, Variance value, FlowState state) {
        (mutable.contains(definition.variable()) ? state.variables() : fixed).put(definition.variable(), value);
        return state;
    }

    private static boolean isSharedResult(Stmt.Collective collective) {
        return !collective.subgroup() && collective.op() != GroupOp.EXCLUSIVE_SUM;
    }

    private Variance varianceOf(Variable variable, FlowState state) {
        return (mutable.contains(variable) ? state.variables() : fixed).getOrDefault(variable, Variance.VARYING);
    }

    private @Nullable FlowState region(Stmt.Region region, FlowState entry) {
        if (region.isWrite() && Code.last(region.body()) instanceof Stmt.If choice) choicesOfArray.add(choice);
        FlowState state = walk(region.body(), entry);
        if (state != null && isGuarded(region)) {
            // The guard skips the statement, with its side effects, in some invocations.
            state.vary(Code.assigned(region.body()));
        }
        return state;
    }

    private @Nullable FlowState choose(Stmt.If choice, boolean uniform, FlowState state) {
        int first = allSplits.size();
        depth++;
        conditions++;
        if (!uniform) {
            allSplits.add(new Split(choice.at(), depth));
            state.splits().add(allSplits.get(first));
        }
        List<FlowState> arrivals = new ArrayList<>();
        for (List<Stmt> branch : choice.bodies()) {
            FlowState end = walk(branch, state.copy());
            if (end != null) arrivals.add(end);
        }
        conditions--;
        return rejoin(choice, arrivals, first);
    }

    private @Nullable FlowState block(Stmt.Block block, FlowState state) {
        int first = allSplits.size();
        List<FlowState> arrivals = new ArrayList<>();
        targets.put(block.label(), new Target(++depth, arrivals));
        FlowState end = walk(block.body(), state);
        if (end != null) arrivals.add(end);
        return rejoin(block, arrivals, first);
    }

    private @Nullable FlowState loop(Stmt.Loop loop, FlowState entry) {
        Label label = loop.label();
        Set<Variable> assigned = Code.assigned(loop.body());
        FlowState head = entry.copy();
        loopHeads
                .getOrDefault(label, Map.of())
                .forEach((variable, variance) ->
                        head.variables().computeIfPresent(variable, (same, first) -> first.join(variance)));
        depth++;
        while (true) {
            Split known = loopSplits.get(label);
            if (known != null) {
                head.vary(assigned);
                head.splits().add(known);
            }
            int first = allSplits.size();
            List<FlowState> exits = new ArrayList<>();
            targets.put(label, new Target(depth, exits));
            FlowState end = walk(loop.body(), head.copy());
            Optional<Split> leaving = allSplits.subList(first, allSplits.size()).stream()
                    .filter(split -> split.rejoinDepth() <= depth)
                    .min(Comparator.comparingInt(Split::rejoinDepth));
            leaving.ifPresent(split -> loopSplits.put(label, split));
            Map<Variable, Variance> before = Map.copyOf(head.variables());
            if (end != null) head.join(end);
            if (!before.equals(head.variables()) || (known == null && leaving.isPresent())) continue;
            loopHeads.put(label, head.variables());
            if (known != null) facts.put(loop, new Facts(List.of(), known, conditions > 0));
            FlowState after = rejoin(loop, exits, first);
            if (after != null && known != null) after.vary(assigned);
            return after;
        }
    }

    /** Ends the innermost statement, in which the splits from {@code firstSplit} on have happened. */
    private @Nullable FlowState rejoin(Stmt statement, List<FlowState> arrivals, int firstSplit) {
        int ending = depth--;
        if (arrivals.isEmpty()) return null;
        FlowState joined = join(arrivals, firstSplit);
        List<FlowState> unharmed = arrivals.stream()
                .filter(arrival -> !arrival.hasThrownIn(statement))
                .toList();
        if (!unharmed.isEmpty() && unharmed.size() < arrivals.size()) {
            // To the JVM device's guard a throw is no way here. But one that has thrown must still reach each barrier.
            join(unharmed, firstSplit).variables().forEach((variable, variance) -> {
                if (variance.isLinear()) joined.variables().replace(variable, variance);
            });
        }
        joined.splits().removeIf(split -> split.rejoinDepth() >= ending);
        return joined;
    }

    private FlowState join(List<FlowState> arrivals, int firstSplit) {
        boolean allHaveThrown = arrivals.stream().allMatch(arrival -> arrival.thrown() != null);
        FlowState joined = arrivals.get(0).copy(allHaveThrown ? arrivals.get(0).thrown() : null);
        arrivals.subList(1, arrivals.size()).forEach(joined::join);
        Map<Split, Integer> ways = new HashMap<>();
        arrivals.forEach(arrival -> arrival.splits().forEach(split -> ways.merge(split, 1, Integer::sum)));
        for (Split split : allSplits.subList(firstSplit, allSplits.size())) {
            if (ways.getOrDefault(split, 0) > 1) joined.vary(split.assigned());
        }
        return joined;
    }
}
