package dev.kernelsmith.processor.targets.wgsl;

import dev.kernelsmith.format.FormLines;
import dev.kernelsmith.format.KernelFormat;
import dev.kernelsmith.format.Preconditions;
import dev.kernelsmith.processor.contract.Contract;
import dev.kernelsmith.processor.ir.FaultSite;
import dev.kernelsmith.processor.ir.Signature;
import dev.kernelsmith.processor.ir.Stmt;
import dev.kernelsmith.processor.optimise.analysis.UnrollLimits;
import dev.kernelsmith.processor.targets.Target;
import dev.kernelsmith.processor.targets.Trait;
import dev.kernelsmith.processor.targets.VariantCode;
import dev.kernelsmith.processor.targets.VariantFactory;
import dev.kernelsmith.processor.targets.VariantPlan;
import dev.kernelsmith.processor.targets.WrittenVariant;
import dev.kernelsmith.processor.targets.wgsl.writer.WgslWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Short WGSL without any optional feature, for the devices that emulate features or compile slowly. It has one variant for each way of binding the arrays, and all have the same code. */
final class CompactTarget implements Target {
    /** FXC takes many seconds over a long shader. */
    private static final UnrollLimits UNROLLING = new UnrollLimits(
            2_000,
            new UnrollLimits.Whole(64, 128),
            new UnrollLimits.Open(4, 64),
            new UnrollLimits.Counted(4, 4, 4, 0, 256));

    private static final String EXTENSION = ".wgsl";

    private final Target usual;

    CompactTarget(Target usual) {
        this.usual = usual;
    }

    @Override
    public String language() {
        return KernelFormat.WGSL;
    }

    @Override
    public boolean has(Trait trait) {
        return trait == Trait.EMULATES_FEATURES || trait == Trait.SUSPECTS_RACES || usual.has(trait);
    }

    @Override
    public UnrollLimits unrolling() {
        return UNROLLING;
    }

    @Override
    public List<FaultSite> ownFaults(Signature signature, List<Stmt> code) {
        return usual.ownFaults(signature, code);
    }

    @Override
    public List<WrittenVariant> variants(VariantFactory factory, Contract contract) {
        VariantCode code = factory.code(VariantPlan.PLAIN.with(VariantPlan.Binding.ALIASED));
        List<WrittenVariant> variants = new ArrayList<>();
        WrittenVariant distinct = write(code.with(VariantPlan.Binding.DISTINCT), "", contract);
        if (contract.ownIndexed().isEmpty()) {
            variants.add(distinct);
        } else {
            WrittenVariant windowed = write(code.with(VariantPlan.Binding.WINDOWED), "", contract);
            String text = FormLines.join(distinct.text(), Map.of(Preconditions.WINDOWED, windowed.text()));
            variants.add(distinct.inFile(distinct.suffix(), text));
            variants.add(windowed.inFile(distinct.suffix() + FormLines.SEPARATOR + Preconditions.WINDOWED, text));
        }
        if (contract.mayAlias()) {
            WrittenVariant aliased = write(code, ".aliased", contract);
            variants.add(factory.ownShiftedCode(code.plan())
                    .map(own -> write(own, ".shifted", contract))
                    .orElseGet(aliased::asShifted));
            variants.add(aliased);
        }
        return variants;
    }

    private WrittenVariant write(VariantCode code, String role, Contract contract) {
        String form = contract.requirements().isEmpty() ? Preconditions.COMPACT : Preconditions.EMULATED;
        return new WrittenVariant(
                language(),
                "." + form + role + EXTENSION,
                code.covered(),
                code.preconditions(List.of(form)),
                code.sharedBytes(),
                null,
                WgslWriter.write(contract, code, true));
    }
}
