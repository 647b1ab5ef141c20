package dev.kernelsmith.processor.targets.wgsl;

import dev.kernelsmith.format.Feature;
import dev.kernelsmith.processor.contract.Contract;
import dev.kernelsmith.processor.ir.Code;
import dev.kernelsmith.processor.ir.Stmt;
import dev.kernelsmith.processor.lower.Collectives;
import dev.kernelsmith.processor.optimise.coarsen.Coarsening;
import dev.kernelsmith.processor.optimise.elements.AtomicCombining;
import dev.kernelsmith.processor.optimise.vectors.StoreCombining;
import dev.kernelsmith.processor.optimise.vectors.StoreGathering;
import dev.kernelsmith.processor.targets.VariantCode;
import dev.kernelsmith.processor.targets.VariantFactory;
import dev.kernelsmith.processor.targets.VariantPlan;
import dev.kernelsmith.processor.targets.VariantPolicy;
import java.util.ArrayList;
import java.util.List;

/** Chooses the shaders that a kernel gets. */
final class WgslVariants {
    private final VariantFactory factory;
    private final VariantPolicy policy;
    private final Contract contract;
    private final VariantPlan usual;

    WgslVariants(VariantFactory factory, Contract contract) {
        this.factory = factory;
        this.contract = contract;

        usual = VariantPlan.PLAIN.withSubgroups(contract.requirements().containsKey(Feature.SUBGROUPS));
        policy = new VariantPolicy(factory, usual, this::forms);
    }

    /** {@return the fastest first} */
    List<VariantCode> choose() {
        List<VariantCode> variants = forDistinctArrays();
        // WebGPU does not let a written buffer be bound twice, so such a launch needs a shader that routes each access.
        if (contract.mayAlias()) variants.add(factory.code(usual.with(VariantPlan.Binding.ALIASED)));
        if (!contract.ownIndexed().isEmpty()) variants.add(factory.code(usual.with(VariantPlan.Binding.WINDOWED)));
        return variants;
    }

    private List<VariantCode> forDistinctArrays() {
        List<VariantCode> variants = new ArrayList<>();
        factory.proved().ifPresent(proved -> variants.addAll(new WgslVariants(proved, contract).forDistinctArrays()));
        List<Stmt> code = factory.lowered(1).body();
        if (!usual.subgroups() && (Code.contains(code, Collectives::gainsFromSubgroups) || AtomicCombining.gains(code)))
            variants.addAll(withVectors(usual.withSubgroups(true)));
        variants.addAll(policy.coarse());
        variants.addAll(policy.byWorkgroup());
        return variants;
    }

    String suffix(VariantCode variant) {
        return policy.role(variant) + (storesComponents(variant) ? ".vec4" : "") + ".wgsl";
    }

    /** {@return whether it stores to a part of a vector, which WGSL allows a device to do by rewriting the whole} */
    static boolean storesComponents(VariantCode variant) {
        return StoreGathering.leavesParts(variant.main().body());
    }

    private List<VariantCode> forms(VariantPlan plan) {
        List<VariantCode> codes = new ArrayList<>();
        if (!plan.subgroups() && combinesStores()) codes.addAll(withVectors(plan.withSubgroups(true)));
        codes.addAll(withVectors(plan));
        return codes;
    }

    private boolean combinesStores() {
        return !factory.isSeldomUsed()
                && factory.coarsening().filter(Coarsening::fillsWords).isEmpty()
                && StoreCombining.gains(factory.kernel());
    }

    /** {@return the code with vectors, and also without them if some devices cannot run that} */
    private List<VariantCode> withVectors(VariantPlan plan) {
        VariantCode vectors = factory.code(plan.withVectors());
        return storesComponents(vectors) ? List.of(vectors, factory.code(plan)) : List.of(vectors);
    }
}
