package dev.kernelsmith.processor.lower;

import dev.kernelsmith.processor.ir.Array;
import dev.kernelsmith.processor.ir.Code;
import dev.kernelsmith.processor.ir.Program;
import dev.kernelsmith.processor.ir.Signature;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/** What a kernel may do to an array parameter, named as in the kernel descriptor. */
public enum Access {
    NONE,
    READ,
    WRITE,
    /** Never read, and surely written at the global X id. */
    FILL,
    READ_WRITE;

    public boolean writes() {
        return this != NONE && this != READ;
    }

    /** Takes the code as the user wrote it, since the JVM device relies on the answer too. */
    static Map<Array, Access> infer(Program program, Overwrites overwrites) {
        Set<Array> read = Code.read(program.body());
        Set<Array> written = Code.written(program.body());
        Map<Array, Access> accesses = new LinkedHashMap<>();
        for (Signature.BufferParameter parameter : program.signature().parameters(Signature.BufferParameter.class)) {
            Array array = parameter.array();
            if (read.contains(array)) accesses.put(array, written.contains(array) ? READ_WRITE : READ);
            else accesses.put(array, overwrites.atX(array) ? FILL : written.contains(array) ? WRITE : NONE);
        }
        return accesses;
    }
}
