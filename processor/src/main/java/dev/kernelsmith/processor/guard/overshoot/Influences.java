package dev.kernelsmith.processor.guard.overshoot;

import dev.kernelsmith.processor.ir.Input;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What a value may depend on. Each set of axes has a bit for each.
 *
 * @param ids the global ids that it is computed from, other than through memory
 * @param sizes the extents of the grid that it is a multiple of
 * @param strides those by which it moves in a loop
 * @param copies the variables and arrays whose value it may be
 * @param combines those that it may be a sum or product of
 */
record Influences(
        int ids,
        int sizes,
        int strides,
        Set<Trait> traits,
        Set<Object> copies,
        Set<Object> combines,
        Set<Taint> taints) {
    static final Influences NONE = new Influences(0, 0, 0, Set.of(), Set.of(), Set.of(), Set.of());

    /** The other things that a value may be computed from. */
    enum Trait {
        LOCAL_ID,
        WORKGROUP_ID,
        WORKGROUP_COUNT,
        LOOP,
        /** A comparison that may tell the invocations past the grid from the others. */
        BOUND
    }

    static Influences of(Input input) {
        return switch (input.origin()) {
            case ID -> ofId((Input.Id) input);
            case PLACE -> NONE.with(Trait.LOCAL_ID);
            case ARGUMENT,
                    LENGTH,
                    START,
                    ASSERTIONS_ENABLED,
                    MISROUNDS_DOUBLES,
                    LIBRARY_CHOICE,
                    TENSOR_CORES,
                    TILE_ARRAY,
                    RECIPROCAL -> NONE;
        };
    }

    private static Influences ofId(Input.Id id) {
        int axis = 1 << id.axis().ordinal();
        return switch (id.kind()) {
            case GLOBAL_ID -> NONE.withAxes(axis, 0, 0);
            case GRID_SIZE -> NONE.withAxes(0, axis, 0);
            case LOCAL_ID -> NONE.with(Trait.LOCAL_ID);
            case WORKGROUP_ID -> NONE.with(Trait.WORKGROUP_ID);
            case WORKGROUP_COUNT -> NONE.with(Trait.WORKGROUP_COUNT);
        };
    }

    boolean has(Trait trait) {
        return traits.contains(trait);
    }

    Influences with(Trait trait) {
        return new Influences(ids, sizes, strides, union(traits, Set.of(trait)), copies, combines, taints);
    }

    Influences withAxes(int newIds, int newSizes, int newStrides) {
        return new Influences(newIds, newSizes, newStrides, traits, copies, combines, taints);
    }

    Influences withHolders(Set<Object> newCopies, Set<Object> newCombines) {
        return new Influences(ids, sizes, strides, traits, newCopies, newCombines, taints);
    }

    Influences heldBy(Object holder) {
        return withHolders(union(copies, Set.of(holder)), combines);
    }

    Influences plus(Set<Taint> more) {
        return new Influences(ids, sizes, strides, traits, copies, combines, union(taints, more));
    }

    /** @param change gives null for a taint that is lost */
    Influences mapTaints(Function<Taint, @Nullable Taint> change) {
        Set<Taint> changed = new LinkedHashSet<>();
        for (Taint taint : taints) {
            Taint result = change.apply(taint);
            if (result != null) changed.add(result);
        }
        return new Influences(ids, sizes, strides, traits, copies, combines, changed);
    }

    Influences join(Influences other) {
        return new Influences(
                ids | other.ids,
                sizes | other.sizes,
                strides | other.strides,
                union(traits, other.traits),
                union(copies, other.copies),
                union(combines, other.combines),
                union(taints, other.taints));
    }

    static <T> Set<T> union(Set<T> first, Set<T> second) {
        if (first.containsAll(second)) return first;
        if (first.isEmpty()) return second;
        Set<T> both = new LinkedHashSet<>(first);
        both.addAll(second);
        return both;
    }
}
