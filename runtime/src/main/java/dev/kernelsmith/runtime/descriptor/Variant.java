package dev.kernelsmith.runtime.descriptor;

import java.util.Set;

/**
 * One WGSL translation of a kernel. A launch takes the first variant whose preconditions it knows and meets.
 *
 * @param resource the name of the WGSL resource, relative to the launcher class
 * @param workgroupSize the size that the WGSL declares
 * @param preconditions what must hold of the launch and the device
 */
public record Variant(String resource, WorkgroupSize workgroupSize, Set<String> preconditions) {
    /** The precondition that no array which the kernel writes is also passed for another bound parameter. */
    public static final String DISTINCT_ARRAYS = "distinct-arrays";

    /** The precondition that the launch is one window of a stream, whose own-index arrays are bound only in part. */
    public static final String WINDOWED = "windowed";

    /** The precondition that a store to one component of a vector touches no other. */
    public static final String COMPONENT_STORES = "component-stores";

    /** The precondition that the device allows a row of 512 invocations as a workgroup. */
    public static final String LARGE_WORKGROUPS = "large-workgroups";

    /** Copies the preconditions. */
    public Variant {
        preconditions = Set.copyOf(preconditions);
    }
}
