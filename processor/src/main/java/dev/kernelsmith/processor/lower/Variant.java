package dev.kernelsmith.processor.lower;

import dev.kernelsmith.processor.ir.Array;
import dev.kernelsmith.processor.ir.Code;
import dev.kernelsmith.processor.ir.Routine;
import dev.kernelsmith.processor.ir.Shape;
import java.util.List;
import java.util.Set;

/**
 * One shader for a kernel.
 *
 * @param subgroups whether it needs subgroups
 */
public record Variant(Routine main, Shape workgroup, Binding binding, boolean subgroups) {
    /** How the array parameters are bound. */
    public enum Binding {
        /** No written array is passed twice. */
        DISTINCT,
        /** Any array may be passed twice. */
        ALIASED,
        /** As {@link #DISTINCT}, with only a part of some arrays present. */
        WINDOWED
    }

    public boolean aliased() {
        return binding == Binding.ALIASED;
    }

    /** {@return the shared arrays that it uses} */
    public List<Array> shared() {
        Set<Array> used = Code.written(main.body());
        used.addAll(Code.read(main.body()));
        return used.stream()
                .filter(array -> array.space() == Array.Space.SHARED)
                .toList();
    }

    /** {@return the workgroup memory that it takes, with each array aligned as WebGPU counts it} */
    public long sharedBytes() {
        return shared().stream()
                .mapToLong(array -> (array.fixedBytes() + 15) / 16 * 16)
                .sum();
    }
}
