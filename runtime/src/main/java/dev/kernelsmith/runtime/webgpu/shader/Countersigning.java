package dev.kernelsmith.runtime.webgpu.shader;

import dev.kernelsmith.format.FaultRecord;
import dev.kernelsmith.runtime.GpuException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Makes a shader of any format count its dispatches in a spare fault record, which needs no binding of its own. */
public final class Countersigning {
    private static final Pattern ENTRY = Pattern.compile("\\bfn main\\(([^{]*)\\{");
    private static final String ID = "@builtin(global_invocation_id) signer: vec3<u32>,";

    private Countersigning() {}

    /** {@return the shader, in which one invocation of each dispatch adds 1 to the first word of this record} */
    public static String add(String wgsl, int record) {
        Matcher entry = ENTRY.matcher(wgsl);
        if (!entry.find()) {
            throw new GpuException("The shader has no function main");
        }
        String signed = wgsl.substring(0, entry.start(1)) + ID + entry.group(1)
                + "{ if (all(signer == vec3(0u))) { atomicAdd(&faults[" + record + "u].claimed, 1u); }"
                + wgsl.substring(entry.end());
        return wgsl.contains(FaultRecord.WGSL_BINDING) ? signed : signed + "\n" + FaultRecord.WGSL + "\n";
    }
}
