package dev.kernelsmith.processor.pipeline;

import dev.kernelsmith.format.proof.Divisor;
import dev.kernelsmith.format.proof.LaunchProof;
import dev.kernelsmith.processor.contract.Contract;
import dev.kernelsmith.processor.diagnostic.CompileError;
import dev.kernelsmith.processor.ir.FaultSite;
import dev.kernelsmith.processor.ir.Routine;
import dev.kernelsmith.processor.ir.RoutineSource;
import dev.kernelsmith.processor.ir.Stmt;
import dev.kernelsmith.processor.ir.TranslatedKernel;
import dev.kernelsmith.processor.lower.LocalStorage;
import dev.kernelsmith.processor.optimise.proof.BoundsProof;
import dev.kernelsmith.processor.optimise.proof.LaunchDivisors;
import dev.kernelsmith.processor.pipeline.CompactVariants.Written;
import dev.kernelsmith.processor.targets.SharedFiles;
import dev.kernelsmith.processor.targets.Target;
import dev.kernelsmith.processor.targets.VariantFactory;
import dev.kernelsmith.processor.targets.VariantPlan;
import dev.kernelsmith.processor.targets.WrittenVariant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/** Takes translated kernels to the text of their variants. One instance serves all the threads of a compilation. */
public final class Pipeline {
    private final Options options;
    private final List<RoutineLibrary> usualLibraries;
    private final List<RoutineLibrary> exactLibraries;
    private final Optional<RoutineLibrary> compactLibrary;

    /** @param targets the first is the one that every device can run, and it decides what a kernel requires */
    public Pipeline(List<Target> targets, Options options, RoutineSource source) {
        this.options = options;
        usualLibraries = libraries(targets, options, false, source);
        exactLibraries = libraries(targets, options, true, source);
        compactLibrary = targets.get(0).compact().map(target -> new RoutineLibrary(target, options, true, source));
    }

    private static List<RoutineLibrary> libraries(
            List<Target> targets, Options options, boolean exactFloats, RoutineSource source) {
        return targets.stream()
                .map(target -> new RoutineLibrary(target, options, exactFloats, source))
                .toList();
    }

    /** @throws CompileError if the kernel fails a check, or is beyond a limit */
    public KernelOutput compile(TranslatedKernel kernel) {
        KernelState state = new KernelState(kernel);
        List<RoutineLibrary> libraries = kernel.signature().exactFloats() ? exactLibraries : usualLibraries;
        List<Job> jobs = libraries.stream()
                .map(library -> new Job(options, library, state, VariantPlan.PLAIN))
                .toList();
        Routine guarded = jobs.get(0).run(kernel.main(), Stage.Group.KERNEL);
        List<TargetBuild> builds =
                jobs.stream().map(job -> TargetBuild.of(job, guarded)).toList();
        Routine core = builds.get(0).lowered(1);
        LocalStorage.checkSize(core.body());

        List<Stmt> everyTarget = new ArrayList<>();
        List<FaultSite> ownFaults = new ArrayList<>();
        for (TargetBuild build : builds) {
            everyTarget.addAll(build.everyForm());
            ownFaults.addAll(build.target().ownFaults(kernel.signature(), build.everyForm()));
        }
        Contract usual = Contract.of(kernel, core.body(), everyTarget, ownFaults);
        Supplier<Optional<Written>> compactor = () -> compactLibrary.flatMap(library -> CompactVariants.of(
                new Job(options, library, state, VariantPlan.PLAIN), guarded, core, everyTarget, ownFaults));
        Written written = usual.requirements().isEmpty()
                ? withCompact(builds, usual, compactor)
                : withEmulated(builds, usual, compactor);
        Contract contract = written.contract();
        // What unrolling adds is kept within bounds, and is no doing of the user's.
        int size = Math.min(core.size(), kernel.main().size());
        Map<String, LaunchProof> proofs = new LinkedHashMap<>();
        for (TargetBuild build : builds) {
            String language = build.target().language();
            build.proved().ifPresent(proved -> proofs.put(language, proof(state, language, proved, contract)));
        }
        return new KernelOutput(
                contract,
                kernel.cooperative(),
                kernel.fixesWorkgroupSize(),
                written.variants(),
                proofs,
                size,
                state.listing());
    }

    /** Only compact variants hide the races that FXC suspects. They come first, since a launch takes the first that it can. */
    private static Written withCompact(
            List<TargetBuild> builds, Contract usual, Supplier<Optional<Written>> compactor) {
        Target target = builds.get(0).target();
        Map<Contract, List<WrittenVariant>> written = new HashMap<>();
        Function<Contract, List<WrittenVariant>> ordinary =
                contract -> written.computeIfAbsent(contract, key -> write(builds, key));
        boolean needsCompact = builds.get(0).kernel().hasBarriers()
                || ordinary.apply(usual).stream()
                        .anyMatch(each -> each.language().equals(target.language()) && target.isTooLong(each));
        Written compact = needsCompact ? compactor.get().orElse(null) : null;
        if (compact == null || !compact.contract().requirements().isEmpty())
            return new Written(usual, ordinary.apply(usual));
        Contract contract = compact.contract();
        List<WrittenVariant> all = new ArrayList<>(compact.variants());
        all.addAll(ordinary.apply(contract));
        return new Written(contract, all);
    }

    private static Written withEmulated(
            List<TargetBuild> builds, Contract usual, Supplier<Optional<Written>> compactor) {
        Optional<Written> emulated =
                builds.get(0).target().emulates() && usual.suitsEmulation() ? compactor.get() : Optional.empty();
        Contract contract = emulated.map(Written::contract).orElse(usual);
        List<WrittenVariant> all = write(builds, contract);
        emulated.ifPresent(written -> all.addAll(written.variants()));
        return new Written(contract, all);
    }

    private static List<WrittenVariant> write(List<TargetBuild> builds, Contract contract) {
        List<WrittenVariant> variants = new ArrayList<>();
        builds.forEach(build -> variants.addAll(SharedFiles.of(build.target().variants(build, contract))));
        return variants;
    }

    private static LaunchProof proof(KernelState state, String language, VariantFactory proved, Contract contract) {
        BoundsProof proof = Objects.requireNonNull(state.proofs().get(language));
        return new LaunchProof(
                proof.steps(contract::word),
                proof.rowLengths().stream().map(contract::word).toList(),
                LaunchDivisors.factorsIn(proved.simplified().body()).stream()
                        .map(factor -> new Divisor(contract.word(factor.divisor()), factor.kind()))
                        .toList());
    }
}
