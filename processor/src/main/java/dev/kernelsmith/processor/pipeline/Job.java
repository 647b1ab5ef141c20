package dev.kernelsmith.processor.pipeline;

import dev.kernelsmith.format.WorkgroupSize;
import dev.kernelsmith.processor.check.Uniformity;
import dev.kernelsmith.processor.ir.Input;
import dev.kernelsmith.processor.ir.Routine;
import dev.kernelsmith.processor.ir.Signature;
import dev.kernelsmith.processor.ir.TranslatedKernel;
import dev.kernelsmith.processor.ir.verify.Verifier;
import dev.kernelsmith.processor.optimise.analysis.Aliasing;
import dev.kernelsmith.processor.optimise.analysis.UnrollLimits;
import dev.kernelsmith.processor.optimise.proof.BoundsProof;
import dev.kernelsmith.processor.targets.Target;
import dev.kernelsmith.processor.targets.Trait;
import dev.kernelsmith.processor.targets.VariantPlan;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One run of some stages, and what they may know beside the code.
 *
 * @param owner the kernel and what has been found out about it; null for a library routine
 */
record Job(
        Options options, RoutineLibrary library, @Nullable KernelState owner, VariantPlan plan) {
    private static final WorkgroupSize ALONE = new WorkgroupSize(1, 1, 1);

    Job with(VariantPlan other) {
        return new Job(options, library, owner, other);
    }

    /** {@return the code after those stages of the groups that apply} */
    Routine run(Routine start, Stage.Group... groups) {
        List<Stage.Group> chosen = List.of(groups);
        Routine code = start;
        for (Stage stage : Stages.ALL) {
            if (!chosen.contains(stage.group()) || !stage.applies().test(this)) continue;
            code = stage.step().apply(code, this);
            if (options.verifies()) Verifier.verify(code, stage.phase(), stage.name());
            if (owner != null && options.printed().contains(stage.name())) {
                String compact = has(Trait.EMULATES_FEATURES) ? " compact" : "";
                String variant =
                        stage.group() == Stage.Group.KERNEL ? "" : " (" + target().language() + compact + plan + ")";
                owner.list(stage.name() + variant, code);
            }
        }
        return code;
    }

    boolean runs(Pass pass) {
        return options.passes().contains(pass);
    }

    boolean has(Trait trait) {
        return target().has(trait);
    }

    /** {@return what may be assumed of the arrays of a whole routine} */
    Aliasing aliasing(Routine code) {
        return Aliasing.of(code.body(), plan.binding() != VariantPlan.Binding.ALIASED);
    }

    Target target() {
        return library.target();
    }

    WorkgroupSize workgroup() {
        return owner == null ? ALONE : kernel().workgroup();
    }

    TranslatedKernel kernel() {
        return Objects.requireNonNull(owner).kernel();
    }

    /** {@return the method of {@code reduceBy}, optimised for the target} */
    @Nullable
    Routine combiner() {
        Routine method = kernel().combiner();
        return method == null
                ? null
                : with(VariantPlan.PLAIN).run(method, Stage.Group.SIMPLIFY, Stage.Group.MEMORY, Stage.Group.SHAPE);
    }

    Signature signature() {
        return kernel().signature();
    }

    void keep(BoundsProof proof) {
        Objects.requireNonNull(owner).proofs().put(target().language(), proof);
    }

    /** {@return whether the stages have found a proof for the target} */
    boolean hasProof() {
        return Objects.requireNonNull(owner).proofs().containsKey(target().language());
    }

    /** {@return the scalars and lengths that the target's aligned variants take for multiples of four} */
    List<Input> rowLengths() {
        BoundsProof proof = Objects.requireNonNull(owner).proofs().get(target().language());
        return proof == null || !runs(Pass.ALIGN_ROWS) ? List.of() : proof.rowLengths();
    }

    UnrollLimits unrolling() {
        boolean isFallback = owner != null && hasProof() && !plan.proved() && !plan.tensorCores();
        return isFallback ? target().unrolling().modest() : target().unrolling();
    }

    Uniformity uniformity() {
        return Objects.requireNonNull(owner).uniformity();
    }
}
