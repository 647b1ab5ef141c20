package dev.kernelsmith.runtime.webgpu.shader;

import dev.kernelsmith.format.FaultRecord;
import dev.kernelsmith.runtime.GpuException;

/** Makes a shader of any format count its dispatches in a spare fault record, which needs no binding of its own. */
public final class Countersigning {
    private static final String ENTRY = "fn main(";
    private static final String ID = "@builtin(global_invocation_id) signer: vec3<u32>,";

    private Countersigning() {}

    /** {@return the shader, in which one invocation of each dispatch adds 1 to the first word of this record} */
    public static String add(String wgsl, int record) {
        int entry = wgsl.lastIndexOf(ENTRY);
        if (entry < 0) {
            throw new GpuException("The shader has no function main");
        }
        int parameters = entry + ENTRY.length();
        int body = wgsl.indexOf('{', parameters) + 1;
        String signed = wgsl.substring(0, parameters) + ID + wgsl.substring(parameters, body)
                + " if (all(signer == vec3(0u))) { atomicAdd(&faults[" + record + "u].claimed, 1u); }"
                + wgsl.substring(body);
        return wgsl.contains(FaultRecord.WGSL_BINDING) ? signed : signed + "\n" + FaultRecord.WGSL + "\n";
    }
}
