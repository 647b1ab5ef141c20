package dev.kernelsmith.processor.targets.wgsl;

import dev.kernelsmith.format.Feature;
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
import dev.kernelsmith.processor.targets.WrittenVariant;
import dev.kernelsmith.processor.targets.wgsl.writer.CutLoops;
import dev.kernelsmith.processor.targets.wgsl.writer.WgslWriter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** WGSL, as wgpu and browsers compile it. Every kernel gets this target. */
public final class WgslTarget implements Target {
    private static final Set<Trait> TRAITS = EnumSet.of(
            Trait.INNERMOST_BREAKS_ONLY,
            Trait.REARRANGES_FLOATS,
            Trait.INLINES_CALLS,
            Trait.SLOW_ON_LONG_BLOCKS,
            Trait.CHEAPER_SHARED_BARRIERS);

    /** wgpu puts a 64-bit counter into every loop, and drivers do not unroll such loops, so we unroll far. */
    private static final UnrollLimits UNROLLING = new UnrollLimits(
            40_000,
            new UnrollLimits.Whole(12_000, 30_000),
            new UnrollLimits.Open(16, 1024),
            new UnrollLimits.Counted(8, 16, 4, 1280, 3072));

    /** In characters. FXC takes a few seconds over some shaders of this length. */
    private static final int LONGEST_FOR_FXC = 32_000;

    /** The characters that a break counts as. FXC merges every live variable at each. */
    private static final int LENGTH_OF_BREAK = 100;

    private final boolean emulates;

    /** @param emulates whether kernels also get variants for devices that lack their features */
    public WgslTarget(boolean emulates) {
        this.emulates = emulates;
    }

    @Override
    public Optional<Target> compact() {
        return Optional.of(new CompactTarget(this));
    }

    @Override
    public boolean emulates() {
        return emulates;
    }

    /** FXC has no subgroups, and never sees a variant that stores components. */
    @Override
    public boolean isTooLong(WrittenVariant variant) {
        long breaks =
                variant.text().lines().filter(line -> line.endsWith("break;")).count();
        return variant.text().length() + LENGTH_OF_BREAK * breaks > LONGEST_FOR_FXC
                && Collections.disjoint(
                        variant.preconditions(), List.of(Preconditions.COMPONENT_STORES, Feature.SUBGROUPS.toString()));
    }

    @Override
    public String language() {
        return KernelFormat.WGSL;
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
        return CutLoops.threaten(code) ? List.of(CutLoops.site(signature)) : List.of();
    }

    @Override
    public List<WrittenVariant> variants(VariantFactory factory, Contract contract) {
        WgslVariants policy = new WgslVariants(factory, contract);
        List<WrittenVariant> variants = new ArrayList<>();
        for (VariantCode code : policy.choose()) {
            WrittenVariant written = write(code, policy, contract);
            if (code.suitsEveryLaunch())
                variants.add(factory.ownShiftedCode(code.plan())
                        .map(own -> write(own, policy, contract))
                        .orElseGet(written::asShifted));
            variants.add(written);
        }
        return variants;
    }

    private WrittenVariant write(VariantCode code, WgslVariants policy, Contract contract) {
        return new WrittenVariant(
                language(),
                policy.suffix(code),
                code.covered(),
                code.preconditions(
                        WgslVariants.storesComponents(code) ? List.of(Preconditions.COMPONENT_STORES) : List.of()),
                code.sharedBytes(),
                null,
                WgslWriter.write(contract, code, false));
    }
}
