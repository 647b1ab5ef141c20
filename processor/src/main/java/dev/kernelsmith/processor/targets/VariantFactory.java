package dev.kernelsmith.processor.targets;

import dev.kernelsmith.processor.ir.Routine;
import dev.kernelsmith.processor.ir.TranslatedKernel;
import dev.kernelsmith.processor.optimise.coarsen.Coarsening;
import java.util.Optional;

/** Runs the stages for one kernel and one target, as far as the target asks. */
public interface VariantFactory {
    TranslatedKernel kernel();

    /** {@return the guarded and simplified code, from which all variants start} */
    Routine simplified();

    /** {@return whether that code holds only if no written array is passed twice, so that an aliased variant has its own} */
    boolean needsDistinctArrays();

    /** {@return the same for the launches of which the host proves more, if the kernel gains from that} */
    Optional<VariantFactory> proved();

    /** {@return whether its code is only for the launches that fail the kernel's proof} */
    boolean isSeldomUsed();

    /** {@return the same for devices with tensor cores, if the target has them and the kernel may use them} */
    Optional<VariantFactory> onTensorCores();

    /** {@return how to give each thread several invocations, if the kernel allows that and would gain} */
    Optional<Coarsening> coarsening();

    /** {@return the code after the stages that all variants with this number of items share} */
    Routine lowered(int items);

    /** {@return the code after all stages, for the kernel's usual workgroup and any grid} */
    VariantCode code(VariantPlan plan);

    /** {@return the code for shifted arrays, if it asks where they start}, since otherwise the aliased code serves them */
    Optional<VariantCode> ownShiftedCode(VariantPlan aliased);
}
