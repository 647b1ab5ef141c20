package dev.kernelsmith.processor.targets;

import dev.kernelsmith.format.KernelFormat;

/**
 * What a target asks the stages to make of a kernel.
 *
 * @param items the invocations that each GPU thread runs
 * @param subgroups whether the workgroup's collectives may use subgroup operations
 * @param vectors whether arrays may be used four elements at a time
 * @param proved whether it lacks the checks that the host makes for the whole launch
 */
public record VariantPlan(int items, Binding binding, boolean subgroups, boolean vectors, boolean proved) {
    /** The kernel as it was written. */
    public static final VariantPlan PLAIN = new VariantPlan(1, Binding.DISTINCT, false, false, false);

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

    public VariantPlan withItems(int count) {
        return new VariantPlan(count, binding, subgroups, vectors, proved);
    }

    public VariantPlan with(Binding other) {
        return new VariantPlan(items, other, subgroups, vectors, proved);
    }

    public VariantPlan withSubgroups(boolean allowed) {
        return new VariantPlan(items, binding, allowed, vectors, proved);
    }

    public VariantPlan withVectors() {
        return new VariantPlan(items, binding, subgroups, true, proved);
    }

    public VariantPlan withProof(boolean isProved) {
        return new VariantPlan(items, binding, subgroups, vectors, isProved);
    }

    /** {@return a word for each difference from the plain kernel, each after a space} */
    @Override
    public String toString() {
        return (proved ? " proved" : "")
                + (items > 1 ? " x" + items : "")
                + (binding == Binding.DISTINCT ? "" : " " + KernelFormat.word(binding))
                + (subgroups ? " subgroups" : "")
                + (vectors ? " vectors" : "");
    }
}
