package dev.kernelsmith.processor.pipeline;

import dev.kernelsmith.processor.ir.Routine;
import dev.kernelsmith.processor.ir.Stmt;
import dev.kernelsmith.processor.ir.verify.Phase;
import dev.kernelsmith.processor.targets.Trait;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Predicate;

/**
 * One step on the way from a translated kernel to code that a target can write.
 *
 * @param phase the rules that its result keeps
 */
record Stage(Group group, String name, Phase phase, Predicate<Job> applies, BiFunction<Routine, Job, Routine> step) {
    /** How often a stage runs. The groups follow each other in this order. */
    enum Group {
        /** Once for a kernel, whatever its targets. */
        KERNEL,
        /** Once for each target, on the kernel and on each library routine. */
        SIMPLIFY,
        /** The same, and once more for launches that pass a written array twice. */
        MEMORY,
        /** Once for each target, for the variants that the host chooses if it can prove a launch's bounds. */
        PROVE,
        /** The same, for those that it chooses if the launch's rows are aligned too. */
        ALIGN,
        /** Once for each number of items in a thread, and on each library routine. */
        SHAPE,
        /** Once for each number of items in a thread. */
        LOWER,
        /** Once for each variant. */
        VARIANT,
        /** Once for each variant, and on each library routine that it calls. */
        FUNCTION
    }

    /** {@return a stage that always runs, and gives a routine a new body} */
    static Stage of(Group group, String name, Phase phase, BiFunction<Routine, Job, List<Stmt>> rewrite) {
        return new Stage(group, name, phase, job -> true, (routine, job) -> routine.with(rewrite.apply(routine, job)));
    }

    /** {@return a stage that the user can switch off by its pass's name} */
    static Stage of(Group group, Pass pass, Phase phase, BiFunction<Routine, Job, List<Stmt>> rewrite) {
        return of(group, pass.toString(), phase, rewrite).when(job -> job.runs(pass));
    }

    Stage when(Predicate<Job> condition) {
        return new Stage(group, name, phase, applies.and(condition), step);
    }

    Stage when(Trait trait) {
        return when(job -> job.has(trait));
    }
}
