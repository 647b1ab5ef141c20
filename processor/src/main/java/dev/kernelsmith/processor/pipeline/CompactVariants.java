package dev.kernelsmith.processor.pipeline;

import dev.kernelsmith.processor.contract.Contract;
import dev.kernelsmith.processor.diagnostic.CompileError;
import dev.kernelsmith.processor.ir.Code;
import dev.kernelsmith.processor.ir.FaultSite;
import dev.kernelsmith.processor.ir.Routine;
import dev.kernelsmith.processor.ir.Stmt;
import dev.kernelsmith.processor.lower.LocalStorage;
import dev.kernelsmith.processor.targets.VariantPlan;
import dev.kernelsmith.processor.targets.WrittenVariant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Writes a kernel's variants for devices that lack its features, or that compile shaders slowly. */
final class CompactVariants {
    /** @param contract that of all the kernel's variants. The compact ones may add checks and loops to the others'. */
    record Written(Contract contract, List<WrittenVariant> variants) {}

    private CompactVariants() {}

    /**
     * {@return nothing if only these variants are beyond a limit} The kernel is then refused on the devices that lack its
     * features, and still runs on all others.
     *
     * @param core with the lists after it, what the contract of the other variants is made from
     */
    static Optional<Written> of(
            Job job, Routine guarded, Routine core, List<Stmt> everyTarget, List<FaultSite> ownFaults) {
        try {
            TargetBuild build = TargetBuild.general(job, guarded);
            LocalStorage.checkSize(build.lowered(1).body());
            // The exchanges of subgroups get their loops only in the last stages.
            List<Stmt> code = Code.concat(
                    build.everyForm(),
                    build.code(job.plan().with(VariantPlan.Binding.ALIASED))
                            .main()
                            .body());
            List<FaultSite> faults = new ArrayList<>(ownFaults);
            faults.addAll(job.target().ownFaults(job.signature(), code));
            Contract contract = Contract.of(job.kernel(), core.body(), Code.concat(everyTarget, code), faults);
            return contract.requirements().isEmpty() || contract.suitsEmulation()
                    ? Optional.of(new Written(contract, job.target().variants(build, contract)))
                    : Optional.empty();
        } catch (CompileError beyondALimit) {
            return Optional.empty();
        }
    }
}
