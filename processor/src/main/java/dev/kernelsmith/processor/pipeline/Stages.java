package dev.kernelsmith.processor.pipeline;

import static dev.kernelsmith.processor.ir.verify.Phase.EXPANDED;
import static dev.kernelsmith.processor.ir.verify.Phase.GUARDED;
import static dev.kernelsmith.processor.ir.verify.Phase.LOWERED;
import static dev.kernelsmith.processor.ir.verify.Phase.STRUCTURED;
import static dev.kernelsmith.processor.ir.verify.Phase.TRANSLATED;
import static dev.kernelsmith.processor.ir.verify.Phase.VECTORISED;
import static dev.kernelsmith.processor.pipeline.Stage.Group.ALIGN;
import static dev.kernelsmith.processor.pipeline.Stage.Group.FUNCTION;
import static dev.kernelsmith.processor.pipeline.Stage.Group.KERNEL;
import static dev.kernelsmith.processor.pipeline.Stage.Group.LOWER;
import static dev.kernelsmith.processor.pipeline.Stage.Group.MEMORY;
import static dev.kernelsmith.processor.pipeline.Stage.Group.PROVE;
import static dev.kernelsmith.processor.pipeline.Stage.Group.SHAPE;
import static dev.kernelsmith.processor.pipeline.Stage.Group.SIMPLIFY;
import static dev.kernelsmith.processor.pipeline.Stage.Group.VARIANT;

import dev.kernelsmith.processor.check.Checks;
import dev.kernelsmith.processor.guard.Guard;
import dev.kernelsmith.processor.guard.Lockstep;
import dev.kernelsmith.processor.guard.overshoot.OvershootReports;
import dev.kernelsmith.processor.ir.Code;
import dev.kernelsmith.processor.ir.Routine;
import dev.kernelsmith.processor.ir.Stmt;
import dev.kernelsmith.processor.ir.verify.Phase;
import dev.kernelsmith.processor.lower.Breaks;
import dev.kernelsmith.processor.lower.BufferBarriers;
import dev.kernelsmith.processor.lower.Collectives;
import dev.kernelsmith.processor.lower.FalseRaces;
import dev.kernelsmith.processor.lower.FaultExits;
import dev.kernelsmith.processor.lower.LocalStorage;
import dev.kernelsmith.processor.lower.Results;
import dev.kernelsmith.processor.lower.SharedSubgroups;
import dev.kernelsmith.processor.lower.WarpCollectives;
import dev.kernelsmith.processor.lower.WideOperations;
import dev.kernelsmith.processor.lower.Zeroing;
import dev.kernelsmith.processor.lower.floats.FloatArithmetic;
import dev.kernelsmith.processor.lower.size.Cases;
import dev.kernelsmith.processor.lower.size.FlatFunctions;
import dev.kernelsmith.processor.lower.size.SharedCalls;
import dev.kernelsmith.processor.lower.size.StraightCode;
import dev.kernelsmith.processor.optimise.analysis.Aliasing;
import dev.kernelsmith.processor.optimise.checks.CheckBatching;
import dev.kernelsmith.processor.optimise.checks.EarlyChecks;
import dev.kernelsmith.processor.optimise.checks.Ranges;
import dev.kernelsmith.processor.optimise.coarsen.Coarsening;
import dev.kernelsmith.processor.optimise.elements.AtomicCombining;
import dev.kernelsmith.processor.optimise.elements.LateStores;
import dev.kernelsmith.processor.optimise.elements.Promotion;
import dev.kernelsmith.processor.optimise.loops.CountedUnrolling;
import dev.kernelsmith.processor.optimise.loops.OpenUnrolling;
import dev.kernelsmith.processor.optimise.proof.BoundsProof;
import dev.kernelsmith.processor.optimise.proof.LaunchDivisors;
import dev.kernelsmith.processor.optimise.proof.RowLengths;
import dev.kernelsmith.processor.optimise.values.Clearing;
import dev.kernelsmith.processor.optimise.values.DeadCode;
import dev.kernelsmith.processor.optimise.values.EarlyLoads;
import dev.kernelsmith.processor.optimise.values.Hoisting;
import dev.kernelsmith.processor.optimise.values.PlainSteps;
import dev.kernelsmith.processor.optimise.values.Propagation;
import dev.kernelsmith.processor.optimise.values.Reuse;
import dev.kernelsmith.processor.optimise.values.Scalarisation;
import dev.kernelsmith.processor.optimise.values.Selection;
import dev.kernelsmith.processor.optimise.values.SharedDivisors;
import dev.kernelsmith.processor.optimise.values.SplitConditions;
import dev.kernelsmith.processor.optimise.vectors.Runs;
import dev.kernelsmith.processor.optimise.vectors.StoreCombining;
import dev.kernelsmith.processor.optimise.vectors.Vectorisation;
import dev.kernelsmith.processor.targets.Trait;
import dev.kernelsmith.processor.targets.VariantPlan;
import java.util.List;
import java.util.Optional;

/** The order of all stages. {@code docs/architecture.md} says what each is for, and a test holds it to this list. */
public final class Stages {
    static final List<Stage> ALL = List.of(
            Stage.of(KERNEL, "check", TRANSLATED, Stages::check),
            Stage.of(
                    KERNEL,
                    "guard",
                    GUARDED,
                    (code, job) -> Guard.apply(job.kernel(), job.uniformity(), job.workgroup())),
            Stage.of(
                            KERNEL,
                            "report-overshoot",
                            GUARDED,
                            (code, job) ->
                                    OvershootReports.add(code, job.signature()).body())
                    .when(job -> job.kernel().cooperative()),
            Stage.of(
                    KERNEL,
                    "mark-lockstep",
                    GUARDED,
                    (code, job) -> Lockstep.mark(
                            code.body(), code.exit(), job.uniformity().uniformLoops())),
            Stage.of(
                    SIMPLIFY,
                    "link-library",
                    GUARDED,
                    (code, job) -> job.library().link(code.body())),
            prune(SIMPLIFY, "prune-translated"),
            Stage.of(SIMPLIFY, Pass.SPLIT_CONDITIONS, GUARDED, (code, job) -> SplitConditions.apply(code.body())),
            Stage.of(SIMPLIFY, Pass.PLAIN_STEPS, GUARDED, (code, job) -> PlainSteps.apply(code.body())),
            Stage.of(SIMPLIFY, Pass.PROPAGATE, GUARDED, Stages::propagate),
            Stage.of(SIMPLIFY, Pass.SCALARISE, GUARDED, Stages::scalarise),
            Stage.of(SIMPLIFY, Pass.REUSE, GUARDED, (code, job) -> Reuse.apply(code.body())),
            Stage.of(MEMORY, Pass.HOIST, GUARDED, (code, job) -> Hoisting.apply(code.body(), job.aliasing(code))),
            Stage.of(MEMORY, Pass.RANGES, GUARDED, (code, job) -> new Ranges(code, job.workgroup()).apply()),
            Stage.of(MEMORY, Pass.SKIP_CLEARING, GUARDED, (code, job) -> Clearing.apply(code.body())),
            Stage.of(MEMORY, Pass.PROMOTE, GUARDED, (code, job) -> Promotion.apply(code.body(), job.aliasing(code))),
            Stage.of(MEMORY, Pass.SELECT, GUARDED, (code, job) -> Selection.apply(code.body())),
            Stage.of(
                    MEMORY, Pass.STORE_LATE, GUARDED, (code, job) -> LateStores.apply(code.body(), job.aliasing(code))),
            prune(MEMORY, "prune-simplified"),
            Stage.of(PROVE, Pass.PROVE, GUARDED, Stages::prove),
            Stage.of(
                            PROVE,
                            Pass.DIVIDE_AT_LAUNCH,
                            GUARDED,
                            (code, job) -> LaunchDivisors.apply(code.body(), job.has(Trait.HIGH_PRODUCTS)))
                    .when(Job::hasProof),
            prune(PROVE, "prune-proved"),
            Stage.of(ALIGN, Pass.ALIGN_ROWS, GUARDED, (code, job) -> RowLengths.align(code.body(), job.rowLengths())),
            Stage.of(SHAPE, Pass.COARSEN, GUARDED, Stages::coarsen)
                    .when(job -> job.plan().items() > 1),
            Stage.of(SHAPE, Pass.SHARE_DIVISORS, GUARDED, (code, job) -> SharedDivisors.apply(code.body()))
                    .when(Trait.FMA_ROUNDS_ONCE),
            emulate(SHAPE, "emulate", GUARDED),
            Stage.of(
                    SHAPE,
                    Pass.UNROLL_OPEN,
                    GUARDED,
                    (code, job) -> OpenUnrolling.apply(code, job.target().unrolling())),
            Stage.of(SHAPE, Pass.UNROLL_COUNTED, GUARDED, (code, job) -> CountedUnrolling.apply(code, job.unrolling())),
            Stage.of(SHAPE, "promote-unrolled", GUARDED, Stages::promoteUnrolled)
                    .when(job -> job.runs(Pass.PROMOTE)),
            Stage.of(
                    SHAPE,
                    Pass.BATCH_CHECKS,
                    GUARDED,
                    (code, job) -> job.has(Trait.STRAY_ACCESSES_HARM)
                            ? EarlyChecks.apply(code.body(), code.exit())
                            : CheckBatching.apply(code.body())),
            prune(SHAPE, "prune-shaped"),
            Stage.of(
                    LOWER,
                    "zero-shared",
                    GUARDED,
                    (code, job) -> Zeroing.apply(
                            code.body(), job.workgroup(), job.signature().at())),
            Stage.of(
                    LOWER,
                    "exit-on-fault",
                    LOWERED,
                    (code, job) -> FaultExits.apply(code.body(), code.exit(), job.has(Trait.STRAY_ACCESSES_HARM))),
            Stage.of(LOWER, "reduce", LOWERED, Stages::reduce)
                    .when(job -> job.kernel().returnsValue()),
            emulate(LOWER, "emulate-result", LOWERED).when(job -> job.kernel().returnsValue()),
            Stage.of(
                    LOWER,
                    "share-storage",
                    LOWERED,
                    (code, job) -> LocalStorage.share(code.body(), job.has(Trait.REARRANGES_FLOATS))),
            Stage.of(
                            LOWER,
                            "protect-floats",
                            LOWERED,
                            (code, job) -> FloatArithmetic.protect(
                                    code.body(),
                                    job.signature().at(),
                                    !job.signature().exactFloats()))
                    .when(Trait.REARRANGES_FLOATS),
            Stage.of(
                            LOWER,
                            "share-calls",
                            LOWERED,
                            (code, job) -> SharedCalls.apply(code.body(), job.has(Trait.EMULATES_FEATURES)))
                    .when(Trait.INLINES_CALLS),
            Stage.of(LOWER, "cut-blocks", LOWERED, (code, job) -> StraightCode.cut(code.body()))
                    .when(Trait.SLOW_ON_LONG_BLOCKS),
            Stage.of(
                            VARIANT,
                            "expand-collectives",
                            EXPANDED,
                            (code, job) -> job.has(Trait.KNOWN_SUBGROUPS)
                                    ? WarpCollectives.expand(code.body(), job.workgroup())
                                    : Collectives.expand(
                                            code.body(),
                                            job.workgroup(),
                                            job.plan().subgroups()))
                    .when(job -> job.kernel().hasBarriers()),
            Stage.of(
                            VARIANT,
                            "emulate-subgroups",
                            EXPANDED,
                            (code, job) -> SharedSubgroups.expand(code.body(), job.workgroup()))
                    .when(job -> job.kernel().cooperative())
                    .when(Trait.EMULATES_FEATURES),
            emulate(VARIANT, "emulate-lowered", EXPANDED),
            Stage.of(
                            VARIANT,
                            "narrow-barriers",
                            EXPANDED,
                            (code, job) -> BufferBarriers.apply(
                                    code.body(), job.plan().binding() == VariantPlan.Binding.ALIASED))
                    .when(job -> job.kernel().hasBarriers())
                    .when(Trait.CHEAPER_SHARED_BARRIERS),
            Stage.of(
                            VARIANT,
                            Pass.COMBINE_ATOMICS,
                            EXPANDED,
                            (code, job) -> AtomicCombining.apply(code.body(), job.has(Trait.KNOWN_SUBGROUPS)))
                    .when(job -> job.has(Trait.KNOWN_SUBGROUPS) || job.plan().subgroups()),
            Stage.of(
                            VARIANT,
                            Pass.COMBINE_STORES,
                            EXPANDED,
                            (code, job) -> StoreCombining.apply(code.body(), job.kernel()))
                    .when(job -> job.plan().subgroups() && job.plan().vectors()),
            Stage.of(
                            VARIANT,
                            Pass.VECTORISE,
                            VECTORISED,
                            (code, job) -> Vectorisation.apply(code.body()).orElse(code.body()))
                    .when(job -> job.plan().vectors()),
            Stage.of(VARIANT, Pass.LOAD_RUNS, VECTORISED, (code, job) -> Runs.apply(code.body()))
                    .when(job -> job.plan().vectors()),
            Stage.of(
                    VARIANT,
                    Pass.LOAD_EARLY,
                    VECTORISED,
                    (code, job) ->
                            EarlyLoads.apply(code.body(), job.aliasing(code), job.has(Trait.STRAY_ACCESSES_HARM))),
            Stage.of(VARIANT, "hide-false-races", VECTORISED, (code, job) -> FalseRaces.hide(code.body()))
                    .when(job -> job.kernel().hasBarriers())
                    .when(Trait.SUSPECTS_RACES),
            Stage.of(FUNCTION, "flatten-function", VECTORISED, (code, job) -> FlatFunctions.apply(code, job.library()))
                    .when(job -> job.owner() == null)
                    .when(Trait.EMULATES_FEATURES),
            Stage.of(FUNCTION, "group-cases", VECTORISED, (code, job) -> Cases.group(code.body())),
            Stage.of(FUNCTION, "flatten-breaks", STRUCTURED, (code, job) -> Breaks.flatten(code))
                    .when(Trait.INNERMOST_BREAKS_ONLY));

    private Stages() {}

    /** {@return the stages' names, in order} */
    public static List<String> names() {
        return ALL.stream().map(Stage::name).toList();
    }

    private static List<Stmt> check(Routine code, Job job) {
        Checks.run(job.kernel(), job.uniformity());
        return code.body();
    }

    /** This runs even with no pass enabled: the front end leaves unused doubles, which many devices would refuse. */
    private static Stage prune(Stage.Group group, String name) {
        return new Stage(group, name, GUARDED, job -> true, (code, job) -> DeadCode.remove(code));
    }

    /** The first run comes before unrolling, which then sees the true sizes. The others take what later stages have added. */
    private static Stage emulate(Stage.Group group, String name, Phase phase) {
        return Stage.of(group, name, phase, (code, job) -> WideOperations.emulate(code.body(), job.library()))
                .when(Trait.EMULATES_FEATURES);
    }

    private static List<Stmt> propagate(Routine code, Job job) {
        return Propagation.apply(code, job.target().unrolling(), job.runs(Pass.UNROLL_CONSTANT));
    }

    private static List<Stmt> prove(Routine code, Job job) {
        Optional<BoundsProof> proof = BoundsProof.of(code, job.kernel());
        proof.ifPresent(job::keep);
        return proof.map(BoundsProof::code).orElse(code.body());
    }

    private static List<Stmt> coarsen(Routine code, Job job) {
        return Coarsening.best(code, job.signature().axes())
                .orElseThrow()
                .apply(
                        job.plan().items(),
                        job.workgroup(),
                        job.plan().proved() && job.runs(Pass.SPLIT_INTERIOR),
                        edges -> job.runs(Pass.UNROLL_COUNTED)
                                ? CountedUnrolling.apply(
                                        code.with(edges), job.unrolling().forEdges())
                                : edges)
                .body();
    }

    /** The elements of one array may be the indices of another, so this goes on while arrays vanish. */
    private static List<Stmt> scalarise(Routine code, Job job) {
        List<Stmt> scalars = Scalarisation.apply(code.body());
        if (localArrays(scalars) == localArrays(code.body())) return Scalarisation.bySelecting(code.body());
        Routine next = code.with(scalars);
        return scalarise(job.runs(Pass.PROPAGATE) ? next.with(propagate(next, job)) : next, job);
    }

    /** In a table of a dynamic programme, one pass reads what the last has stored. The aliased variant may share this code. */
    private static List<Stmt> promoteUnrolled(Routine code, Job job) {
        return localArrays(code.body()) == 0
                ? code.body()
                : Promotion.apply(code.body(), Aliasing.of(code.body(), false));
    }

    private static List<Stmt> reduce(Routine code, Job job) {
        return Results.combine(
                code, job.combiner(), job.kernel(), job.has(Trait.STRAY_ACCESSES_HARM), job.has(Trait.DEVICE_FENCES));
    }

    private static int localArrays(List<Stmt> code) {
        return Code.all(code, Stmt.DeclareArray.class).size();
    }
}
