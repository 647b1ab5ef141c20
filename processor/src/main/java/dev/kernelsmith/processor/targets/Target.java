package dev.kernelsmith.processor.targets;

import dev.kernelsmith.processor.contract.Contract;
import dev.kernelsmith.processor.diagnostic.CompileError;
import dev.kernelsmith.processor.ir.FaultSite;
import dev.kernelsmith.processor.ir.Signature;
import dev.kernelsmith.processor.ir.Stmt;
import dev.kernelsmith.processor.optimise.analysis.UnrollLimits;
import java.util.List;
import java.util.Optional;

/**
 * A language that kernels are compiled to, with the drivers that read it. The stages know no language: they ask the
 * target what it has and what things cost. One instance serves all threads.
 */
public interface Target {
    /** {@return the language's name in a kernel's descriptor} */
    String language();

    boolean has(Trait trait);

    UnrollLimits unrolling();

    /** {@return the same language in short code that needs no feature}, if some devices need that */
    default Optional<Target> compact() {
        return Optional.empty();
    }

    /** {@return whether a kernel that requires features gets compact variants, which emulate them} */
    default boolean emulates() {
        return false;
    }

    /** {@return whether a slow shader compiler would take too long over this, so that the kernel needs compact variants} */
    default boolean isTooLong(WrittenVariant variant) {
        return false;
    }

    /** {@return the faults that this target itself may report for the lowered code, beside those of its checks} */
    List<FaultSite> ownFaults(Signature signature, List<Stmt> code);

    /**
     * Chooses a kernel's variants, and writes them.
     *
     * @return the fastest first. For any launch, at least one has its preconditions met.
     * @throws CompileError if the kernel is beyond a limit of the language or its drivers
     */
    List<WrittenVariant> variants(VariantFactory factory, Contract contract);
}
