package dev.kernelsmith.processor.targets;

import dev.kernelsmith.format.Feature;
import dev.kernelsmith.format.Preconditions;
import dev.kernelsmith.format.WorkgroupSize;
import dev.kernelsmith.processor.ir.Array;
import dev.kernelsmith.processor.ir.Input;
import dev.kernelsmith.processor.ir.Routine;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * One variant of a kernel, ready to be written.
 *
 * @param called the final form of each library routine that a {@code Call} reaches, in the order of first use
 * @param shared the shared arrays that it uses
 * @param tileArrays those of them that tensor cores read, whose shorts are packed
 * @param covered the part of the grid that one workgroup runs
 * @param smallestGrid the number of invocations from which it is the faster choice
 * @param isSmall whether we shrank its workgroups, for grids that do not fill a GPU
 * @param factors those that the host works out for its divisions, in the order of their launch words
 */
public record VariantCode(
        VariantPlan plan,
        Routine main,
        Map<Routine, Routine> called,
        List<Array> shared,
        Set<Array> tileArrays,
        WorkgroupSize workgroup,
        WorkgroupSize covered,
        int smallestGrid,
        boolean isSmall,
        List<Input.Reciprocal> factors) {
    /** The invocations in a workgroup that every device allows. */
    public static final int USUAL_WORKGROUP = 256;

    /** {@return the same code, as the choice for grids of at least this many invocations} */
    public VariantCode from(int invocations) {
        return new VariantCode(
                plan, main, called, shared, tileArrays, workgroup, covered, invocations, isSmall, factors);
    }

    /** {@return the same code in other workgroups}, for one item a thread and a kernel that cannot see its workgroup */
    public VariantCode in(WorkgroupSize size) {
        return new VariantCode(
                plan,
                main,
                called,
                shared,
                tileArrays,
                size,
                size,
                smallestGrid,
                size.invocations() < workgroup.invocations(),
                factors);
    }

    /** {@return what the launch words of reciprocals hold, in order} */
    public List<Input.Reciprocal> reciprocalWords() {
        return factors.stream()
                .flatMap(factor -> Stream.of(factor, factor.shift()))
                .toList();
    }

    public boolean aliased() {
        return plan.binding() == VariantPlan.Binding.ALIASED || shifted();
    }

    /** {@return whether it asks nothing of a launch}, and so is written to take shifted arrays too */
    public boolean suitsEveryLaunch() {
        return aliased() && !plan.proved() && smallestGrid == 0;
    }

    public boolean shifted() {
        return plan.binding() == VariantPlan.Binding.SHIFTED;
    }

    /** {@return aliased code as the shifted variant, for any grid} */
    public VariantCode asShifted() {
        VariantPlan shifted = plan.with(VariantPlan.Binding.SHIFTED);
        return new VariantCode(shifted, main, called, shared, tileArrays, workgroup, covered, 0, isSmall, factors);
    }

    public boolean windowed() {
        return plan.binding() == VariantPlan.Binding.WINDOWED;
    }

    /** {@return whether we, not the user, chose a workgroup that not every device allows} */
    public boolean isLarge() {
        return smallestGrid > 0 && workgroup.invocations() > USUAL_WORKGROUP;
    }

    /**
     * {@return when the runtime may choose it, in the descriptor's words}
     *
     * @param own what the target's text needs beyond the plan
     */
    public List<String> preconditions(List<String> own) {
        List<String> all = new ArrayList<>();
        if (!aliased()) all.add(Preconditions.DISTINCT_ARRAYS);
        if (shifted()) all.add(Preconditions.SHIFTED);
        if (plan.proved()) all.add(Preconditions.PROVED);
        if (plan.proof() == VariantPlan.Proof.ALIGNED) all.add(Preconditions.ALIGNED);
        if (windowed()) all.add(Preconditions.WINDOWED);
        if (plan.subgroups()) all.add(Feature.SUBGROUPS.toString());
        if (plan.tensorCores()) all.add(Preconditions.TENSOR_CORES);
        all.addAll(own);
        if (isLarge()) all.add(Preconditions.LARGE_WORKGROUPS);
        if (smallestGrid > 0) all.add(Preconditions.Least.INVOCATIONS.of(smallestGrid));
        if (covered.y() > workgroup.y()) all.add(Preconditions.Least.ROWS.of(covered.y()));
        return all;
    }

    /** {@return the workgroup memory that it takes} */
    public long sharedBytes() {
        return shared.stream().mapToLong(this::bytesOf).sum();
    }

    /** {@return what one of its shared arrays takes}, in whole vectors. The rows that tensor cores read are whole vectors. */
    public long bytesOf(Array array) {
        return tileArrays.contains(array) ? (long) Short.BYTES * array.fixedLength() : array.alignedBytes();
    }
}
