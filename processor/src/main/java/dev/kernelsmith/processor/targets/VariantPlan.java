package dev.kernelsmith.processor.targets;

import dev.kernelsmith.format.KernelFormat;

/**
 * What a target asks the stages to make of a kernel.
 *
 * @param items the invocations that each GPU thread runs
 * @param subgroups whether the workgroup's collectives may use subgroup operations
 * @param vectors whether arrays may be used four elements at a time
 * @param tensorCores whether it multiplies tiles on those
 */
public record VariantPlan(
        int items, Binding binding, boolean subgroups, boolean vectors, Proof proof, boolean tensorCores) {
    /** The kernel as it was written. */
    public static final VariantPlan PLAIN = new VariantPlan(1, Binding.DISTINCT, false, false, Proof.NONE, false);

    /** What the array parameters may be. */
    public enum Binding {
        /** No written array is passed twice. */
        DISTINCT,
        /** Any array may be passed twice. */
        ALIASED,
        /** As {@link #ALIASED}, and the arrays may also start anywhere in a buffer and overlap in part. */
        SHIFTED,
        /** As {@link #DISTINCT}, with only a part of some arrays present. */
        WINDOWED
    }

    /** What the host has confirmed of the whole launch. */
    public enum Proof {
        NONE,
        /** The checks that the variant lacks cannot fail. */
        BOUNDS,
        /** As {@link #BOUNDS}, and the lengths of the rows that it walks along are multiples of four. */
        ALIGNED
    }

    public boolean proved() {
        return proof != Proof.NONE;
    }

    public VariantPlan withItems(int count) {
        return new VariantPlan(count, binding, subgroups, vectors, proof, tensorCores);
    }

    public VariantPlan with(Binding other) {
        return new VariantPlan(items, other, subgroups, vectors, proof, tensorCores);
    }

    public VariantPlan withSubgroups(boolean allowed) {
        return new VariantPlan(items, binding, allowed, vectors, proof, tensorCores);
    }

    public VariantPlan withVectors() {
        return new VariantPlan(items, binding, subgroups, true, proof, tensorCores);
    }

    public VariantPlan with(Proof other) {
        return new VariantPlan(items, binding, subgroups, vectors, other, tensorCores);
    }

    public VariantPlan withTensorCores(boolean used) {
        return new VariantPlan(items, binding, subgroups, vectors, proof, used);
    }

    /** {@return a word for each difference from the plain kernel, each after a space} */
    @Override
    public String toString() {
        return (tensorCores ? " tensor" : "")
                + (proved() ? " proved" : "")
                + (proof == Proof.ALIGNED ? " aligned" : "")
                + (items > 1 ? " x" + items : "")
                + (binding == Binding.DISTINCT ? "" : " " + KernelFormat.word(binding))
                + (subgroups ? " subgroups" : "")
                + (vectors ? " vectors" : "");
    }
}
