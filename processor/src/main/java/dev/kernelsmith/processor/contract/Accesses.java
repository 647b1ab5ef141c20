package dev.kernelsmith.processor.contract;

import dev.kernelsmith.format.Access;
import dev.kernelsmith.processor.ir.Array;
import dev.kernelsmith.processor.ir.Code;
import dev.kernelsmith.processor.ir.Reduction;
import dev.kernelsmith.processor.ir.Signature;
import dev.kernelsmith.processor.ir.TranslatedKernel;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/** Finds what a kernel may do to its array parameters. */
final class Accesses {
    private Accesses() {}

    /** Takes the code as the user wrote it, since the JVM device relies on the answer too. */
    static Map<Array, Access> infer(TranslatedKernel program, Overwrites overwrites) {
        Set<Array> read = Code.read(program.body());
        Set<Array> written = Code.written(program.body());
        Reduction reduction = program.signature().reduction();
        if (reduction != null) written.add(reduction.result());
        Map<Array, Access> accesses = new LinkedHashMap<>();
        for (Signature.BufferParameter parameter : program.signature().parameters(Signature.BufferParameter.class)) {
            Array array = parameter.array();
            if (read.contains(array)) accesses.put(array, written.contains(array) ? Access.READ_WRITE : Access.READ);
            else
                accesses.put(
                        array,
                        overwrites.atX(array) ? Access.FILL : written.contains(array) ? Access.WRITE : Access.NONE);
        }
        return accesses;
    }
}
