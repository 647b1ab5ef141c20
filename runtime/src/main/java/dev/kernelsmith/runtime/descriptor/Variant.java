package dev.kernelsmith.runtime.descriptor;

import dev.kernelsmith.format.Preconditions;
import dev.kernelsmith.format.WorkgroupSize;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One translation of a kernel. A launch takes the first variant in its device's language whose preconditions it knows and
 * meets.
 *
 * @param resource the name of the resource, relative to the launcher class
 * @param workgroupSize the part of the grid that one workgroup covers
 * @param preconditions what must hold of the launch and the device
 * @param block how to launch it, in a language whose text does not tell the driver
 */
public record Variant(
        String language,
        String resource,
        WorkgroupSize workgroupSize,
        Set<String> preconditions,
        @Nullable Block block) {
    /** The row of threads that runs one workgroup, and the shared memory that the launch must ask for. */
    public record Block(int threads, int dynamicSharedBytes) {}

    /** Makes a variant without a block. */
    public Variant(String language, String resource, WorkgroupSize workgroupSize, Set<String> preconditions) {
        this(language, resource, workgroupSize, preconditions, null);
    }

    /** {@return the same variant with this block} */
    public Variant in(Block other) {
        return new Variant(language, resource, workgroupSize, preconditions, other);
    }
    /** Copies the preconditions. */
    public Variant {
        preconditions = Set.copyOf(preconditions);
    }

    /** {@return whether it runs one window of a stream} */
    public boolean isWindowed() {
        return preconditions.contains(Preconditions.WINDOWED);
    }

    /** {@return whether it takes ranges of buffers that start anywhere and may overlap in part} */
    public boolean isShifted() {
        return preconditions.contains(Preconditions.SHIFTED);
    }

    /** {@return whether it does without the features that its kernel requires} */
    public boolean isEmulated() {
        return preconditions.contains(Preconditions.EMULATED);
    }

    /** {@return whether it lacks the checks that the host makes for the whole launch} */
    public boolean isProved() {
        return preconditions.contains(Preconditions.PROVED);
    }

    /** {@return whether it takes one array twice, and so has launch words that say which binding holds each} */
    public boolean resolvesAliases() {
        return !preconditions.contains(Preconditions.DISTINCT_ARRAYS);
    }
}
