package dev.kernelsmith.processor.lower;

import dev.kernelsmith.processor.ir.Array;
import dev.kernelsmith.processor.ir.Code;
import dev.kernelsmith.processor.ir.Op;
import dev.kernelsmith.processor.ir.Routine;
import dev.kernelsmith.processor.ir.Shape;
import dev.kernelsmith.processor.ir.Stmt;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * One shader for a kernel.
 *
 * @param covered the part of the grid that one workgroup runs
 * @param subgroups whether it needs subgroups
 * @param smallestGrid the number of invocations from which it is the faster choice
 * @param shared the shared arrays that it uses
 */
public record Variant(
        Routine main,
        Shape workgroup,
        Shape covered,
        Binding binding,
        boolean subgroups,
        int smallestGrid,
        List<Array> shared) {
    /** The invocations in a workgroup that every device allows. */
    public static final int USUAL_WORKGROUP = 256;

    /** How the array parameters are bound. */
    public enum Binding {
        /** No written array is passed twice. */
        DISTINCT,
        /** Any array may be passed twice. */
        ALIASED,
        /** As {@link #DISTINCT}, with only a part of some arrays present. */
        WINDOWED
    }

    Variant(Routine main, Shape workgroup, Shape covered, Binding binding, boolean subgroups, int smallestGrid) {
        this(main, workgroup, covered, binding, subgroups, smallestGrid, sharedIn(main));
    }

    public boolean aliased() {
        return binding == Binding.ALIASED;
    }

    /** {@return the invocations that each GPU thread runs} */
    public int items() {
        return covered.invocations() / workgroup.invocations();
    }

    /** {@return whether we, not the user, chose a workgroup that not every device allows} */
    public boolean isLarge() {
        return smallestGrid > 0 && workgroup.invocations() > USUAL_WORKGROUP;
    }

    Variant with(Routine other) {
        return new Variant(other, workgroup, covered, binding, subgroups, smallestGrid);
    }

    /** {@return whether it stores to a part of a vector, which WGSL allows a device to do by rewriting the whole} */
    public boolean storesComponents() {
        return Code.contains(
                main.body(),
                statement ->
                        statement instanceof Stmt.Store store && store.index().is(Op.LANE));
    }

    /** {@return when the runtime may choose it, in the descriptor's words} */
    public List<String> preconditions() {
        List<String> all = new ArrayList<>();
        if (!aliased()) all.add("distinct-arrays");
        if (binding == Binding.WINDOWED) all.add("windowed");
        if (subgroups) all.add(Feature.SUBGROUPS.toString());
        if (storesComponents()) all.add("component-stores");
        if (isLarge()) all.add("large-workgroups");
        if (smallestGrid > 0) all.add("invocations>=" + smallestGrid);
        if (covered.y() > workgroup.y()) all.add("rows>=" + covered.y());
        return all;
    }

    private static List<Array> sharedIn(Routine main) {
        Set<Array> used = Code.written(main.body());
        used.addAll(Code.read(main.body()));
        return used.stream()
                .filter(array -> array.space() == Array.Space.SHARED)
                .toList();
    }

    /** {@return the workgroup memory that it takes, with each array aligned as WebGPU counts it} */
    public long sharedBytes() {
        return shared.stream()
                .mapToLong(array -> (array.fixedBytes() + 15) / 16 * 16)
                .sum();
    }
}
