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
 * @param aliased whether it is right even if a written array is passed twice
 * @param subgroups whether it needs subgroups
 */
public record Variant(Routine main, Shape workgroup, boolean aliased, boolean subgroups) {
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
