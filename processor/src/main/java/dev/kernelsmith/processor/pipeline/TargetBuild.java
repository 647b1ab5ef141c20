package dev.kernelsmith.processor.pipeline;

import dev.kernelsmith.format.WorkgroupSize;
import dev.kernelsmith.processor.ir.Array;
import dev.kernelsmith.processor.ir.Code;
import dev.kernelsmith.processor.ir.Input;
import dev.kernelsmith.processor.ir.Routine;
import dev.kernelsmith.processor.ir.Stmt;
import dev.kernelsmith.processor.ir.TranslatedKernel;
import dev.kernelsmith.processor.optimise.analysis.Aliasing;
import dev.kernelsmith.processor.optimise.analysis.Traffic;
import dev.kernelsmith.processor.optimise.coarsen.Coarsening;
import dev.kernelsmith.processor.optimise.proof.LaunchDivisors;
import dev.kernelsmith.processor.targets.Target;
import dev.kernelsmith.processor.targets.Trait;
import dev.kernelsmith.processor.targets.VariantCode;
import dev.kernelsmith.processor.targets.VariantFactory;
import dev.kernelsmith.processor.targets.VariantPlan;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Takes a guarded kernel through the stages for one target, sharing what its variants have in common. */
final class TargetBuild implements VariantFactory {
    private final Job job;
    private final Routine simplified;
    private final Optional<Coarsening> coarsening;
    private final Map<Integer, Routine> lowered = new HashMap<>();

    /** The build for launches that pass a written array twice. It is this one unless they need other code. */
    private final TargetBuild aliased;

    /** The build for shifted arrays, in a kernel that asks where they start. */
    private final @Nullable TargetBuild shifted;

    private final Optional<VariantFactory> proved;

    /** The build that multiplies tiles on tensor cores, where this one uses plain arithmetic. */
    private @Nullable TargetBuild tensor;

    private TargetBuild(Job job, Routine simplified) {
        this(job, simplified, null, null, Optional.empty());
    }

    private TargetBuild(
            Job job,
            Routine simplified,
            @Nullable TargetBuild aliased,
            @Nullable TargetBuild shifted,
            Optional<VariantFactory> proved) {
        this.shifted = shifted;
        this.proved = proved;
        this.job = job;
        this.simplified = simplified;
        this.aliased = aliased == null ? this : aliased;
        coarsening = job.runs(Pass.COARSEN) && !kernel().fixesWorkgroupSize()
                ? Coarsening.best(simplified, job.signature().axes())
                : Optional.empty();
    }

    static TargetBuild of(Job job, Routine guarded) {
        TargetBuild plain = ofOneForm(job, TileForms.choose(guarded, false));
        if (job.has(Trait.TENSOR_CORES) && !job.signature().exactFloats() && TileForms.areIn(guarded))
            plain.tensor = ofOneForm(job.with(job.plan().withTensorCores(true)), TileForms.choose(guarded, true));
        return plain;
    }

    private static TargetBuild ofOneForm(Job job, Routine guarded) {
        Job wary = job.with(job.plan().with(VariantPlan.Binding.ALIASED));
        TargetBuild shifted = ArrayStarts.shifted(guarded, job.signature())
                .map(code -> new TargetBuild(wary, wary.run(code, Stage.Group.SIMPLIFY, Stage.Group.MEMORY)))
                .orElse(null);
        Routine common = job.run(ArrayStarts.unshifted(guarded), Stage.Group.SIMPLIFY);
        Routine distinct = job.run(common, Stage.Group.MEMORY);
        if (!Aliasing.isPossibleIn(common.body())) return withProof(job, distinct, null, shifted);
        Routine general = wary.run(common, Stage.Group.MEMORY);
        return Traffic.of(distinct.body()) < Traffic.of(general.body())
                ? withProof(job, distinct, new TargetBuild(wary, general), shifted)
                : withProof(job, general, null, shifted);
    }

    private static TargetBuild withProof(
            Job job, Routine simplified, @Nullable TargetBuild aliased, @Nullable TargetBuild shifted) {
        // A language has one proof, which is about the code without tensor cores.
        if (job.plan().tensorCores()) return new TargetBuild(job, simplified, aliased, shifted, Optional.empty());
        Job proving = job.with(job.plan().with(VariantPlan.Proof.BOUNDS));
        Routine unchecked = proving.run(simplified, Stage.Group.PROVE);
        return new TargetBuild(
                job,
                simplified,
                aliased,
                shifted,
                job.hasProof() ? Optional.of(withAlignment(proving, unchecked)) : Optional.empty());
    }

    private static TargetBuild withAlignment(Job job, Routine unchecked) {
        if (job.rowLengths().isEmpty()) return new TargetBuild(job, unchecked);
        Job aligning = job.with(job.plan().with(VariantPlan.Proof.ALIGNED));
        TargetBuild aligned = new TargetBuild(aligning, aligning.run(unchecked, Stage.Group.ALIGN));
        return new TargetBuild(job, unchecked, null, null, Optional.of(aligned));
    }

    @Override
    public Optional<VariantFactory> proved() {
        return proved;
    }

    @Override
    public boolean isSeldomUsed() {
        return proved.isPresent() && !job.plan().proved();
    }

    @Override
    public Optional<VariantFactory> onTensorCores() {
        return Optional.ofNullable(tensor);
    }

    /** {@return the lowered code for one item a thread, in each of its forms} */
    List<Stmt> everyForm() {
        List<Stmt> code = aliased == this
                ? lowered(1).body()
                : Code.concat(lowered(1).body(), aliased.lowered(1).body());
        if (tensor != null) code = Code.concat(code, tensor.everyForm());
        return shifted == null ? code : Code.concat(code, shifted.lowered(1).body());
    }

    @Override
    public boolean needsDistinctArrays() {
        return aliased != this;
    }

    Target target() {
        return job.target();
    }

    @Override
    public TranslatedKernel kernel() {
        return job.kernel();
    }

    @Override
    public Routine simplified() {
        return simplified;
    }

    @Override
    public Optional<Coarsening> coarsening() {
        return coarsening;
    }

    @Override
    public Routine lowered(int items) {
        return lowered.computeIfAbsent(
                items,
                key -> job.with(job.plan().withItems(key)).run(simplified, Stage.Group.SHAPE, Stage.Group.LOWER));
    }

    @Override
    public VariantCode code(VariantPlan asked) {
        VariantPlan plan =
                asked.with(job.plan().proof()).withTensorCores(job.plan().tensorCores());
        if (plan.binding() == VariantPlan.Binding.ALIASED && aliased != this) return aliased.code(plan);
        Routine main = job.with(plan).run(lowered(plan.items()), Stage.Group.VARIANT, Stage.Group.FUNCTION);
        WorkgroupSize workgroup = kernel().workgroup();
        WorkgroupSize covered = plan.items() == 1
                ? workgroup
                : workgroup.stretched(coarsening.orElseThrow().axis(), plan.items());
        return new VariantCode(
                plan,
                main,
                job.library().calledBy(main),
                sharedIn(main),
                plan.tensorCores() ? tileArraysIn(main) : Set.of(),
                workgroup,
                covered,
                0,
                false,
                LaunchDivisors.factorsIn(simplified.body()));
    }

    @Override
    public Optional<VariantCode> ownShiftedCode(VariantPlan plan) {
        return Optional.ofNullable(shifted).map(build -> build.code(plan).asShifted());
    }

    private static Set<Array> tileArraysIn(Routine main) {
        Set<Array> arrays = new HashSet<>();
        Code.forEachExpr(main.body(), part -> {
            if (part instanceof Input.TileArray tile) arrays.add(tile.array());
        });
        return arrays;
    }

    private static List<Array> sharedIn(Routine main) {
        Set<Array> used = Code.written(main.body());
        used.addAll(Code.read(main.body()));
        return used.stream()
                .filter(array -> array.space() == Array.Space.SHARED)
                .toList();
    }
}
