package dev.kernelsmith.processor.targets.ptx;

import dev.kernelsmith.format.KernelFormat;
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
import dev.kernelsmith.processor.targets.VariantPolicy;
import dev.kernelsmith.processor.targets.WrittenVariant;
import dev.kernelsmith.processor.targets.ptx.writer.PtxWriter;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** PTX, which the CUDA driver compiles for cards from Turing on. */
public final class PtxTarget implements Target {
    private static final Set<Trait> TRAITS = EnumSet.of(
            Trait.STRAY_ACCESSES_HARM,
            Trait.KNOWN_SUBGROUPS,
            Trait.DEVICE_FENCES,
            Trait.HIGH_PRODUCTS,
            Trait.FMA_ROUNDS_ONCE,
            Trait.TENSOR_CORES,
            Trait.SPECIFIED_FLOATS);

    /** A loop costs little here. Unrolling serves to drop checks, to step addresses and to have several loads in flight. */
    private static final UnrollLimits UNROLLING = new UnrollLimits(
            40_000,
            new UnrollLimits.Whole(4_000, 30_000),
            new UnrollLimits.Open(4, 256),
            new UnrollLimits.Counted(8, 32, 32, 1280, 2048));

    @Override
    public String language() {
        return KernelFormat.PTX;
    }

    @Override
    public boolean has(Trait trait) {
        return TRAITS.contains(trait);
    }

    @Override
    public UnrollLimits unrolling() {
        return UNROLLING;
    }

    @Override
    public List<FaultSite> ownFaults(Signature signature, List<Stmt> code) {
        return List.of();
    }

    @Override
    public List<WrittenVariant> variants(VariantFactory factory, Contract contract) {
        boolean servesAll = contract.mayAlias()
                && !factory.kernel().returnsValue()
                && !factory.needsDistinctArrays()
                && !new LoadOrder(contract).followsStore(factory.simplified().body());
        VariantPlan aliased = VariantPlan.PLAIN.with(VariantPlan.Binding.ALIASED);
        VariantPlan usual = servesAll ? aliased : VariantPlan.PLAIN;
        VariantPolicy policy = policy(factory, usual);
        List<VariantCode> variants = bySize(factory, usual);
        if (contract.mayAlias() && !servesAll) variants.add(factory.code(aliased));
        if (!contract.ownIndexed().isEmpty())
            variants.add(factory.code(VariantPlan.PLAIN.with(VariantPlan.Binding.WINDOWED)));
        List<WrittenVariant> written = new ArrayList<>();
        factory.onTensorCores().ifPresent(tensor -> written.addAll(variants(tensor, contract)));
        for (VariantCode code : variants) {
            WrittenVariant variant = write(code, policy, contract);
            if (code.suitsEveryLaunch())
                written.add(factory.ownShiftedCode(aliased)
                        .map(own -> write(own, policy, contract))
                        .orElseGet(variant::asShifted));
            written.add(variant);
        }
        return written;
    }

    private WrittenVariant write(VariantCode code, VariantPolicy policy, Contract contract) {
        return new WrittenVariant(
                language(),
                policy.role(code) + ".ptx",
                code.covered(),
                code.preconditions(List.of()),
                code.sharedBytes(),
                new WrittenVariant.Block(code.workgroup().invocations(), PtxWriter.dynamicSharedBytes(code)),
                PtxWriter.write(contract, code));
    }

    private static VariantPolicy policy(VariantFactory factory, VariantPlan usual) {
        return new VariantPolicy(factory, usual, plan -> List.of(factory.code(plan)));
    }

    private static List<VariantCode> bySize(VariantFactory factory, VariantPlan usual) {
        List<VariantCode> variants = new ArrayList<>();
        factory.proved().ifPresent(proved -> variants.addAll(bySize(proved, usual)));
        VariantPolicy policy = policy(factory, usual);
        variants.addAll(policy.coarse());
        variants.addAll(policy.byWorkgroup());
        return variants;
    }
}
