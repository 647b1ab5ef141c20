package dev.kernelsmith.processor.targets;

import dev.kernelsmith.format.Preconditions;
import dev.kernelsmith.format.WorkgroupSize;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The text of one variant, with what the runtime must know to choose it.
 *
 * @param suffix the end of its resource's name, such as {@code .x4.wgsl}
 * @param covered the part of the grid that one workgroup runs
 * @param block how to launch it, in a language whose text does not tell the driver
 */
public record WrittenVariant(
        String language,
        String suffix,
        WorkgroupSize covered,
        List<String> preconditions,
        long sharedBytes,
        @Nullable Block block,
        String text) {
    /** {@return the same file, listed again as the shifted variant} */
    public WrittenVariant asShifted() {
        return new WrittenVariant(
                language,
                suffix,
                covered,
                Stream.concat(Stream.of(Preconditions.SHIFTED), preconditions.stream())
                        .toList(),
                sharedBytes,
                block,
                text);
    }

    public boolean isEmulated() {
        return preconditions.contains(Preconditions.EMULATED);
    }

    /** {@return whether it is one of those that need no feature and little compiling} */
    public boolean isCompact() {
        return isEmulated() || preconditions.contains(Preconditions.COMPACT);
    }

    /** {@return the same variant in a file that it shares} */
    public WrittenVariant inFile(String ending, String whole) {
        return new WrittenVariant(language, ending, covered, preconditions, sharedBytes, block, whole);
    }

    /** The row of threads that runs one workgroup, and the shared memory that the launch must ask for. */
    public record Block(int threads, int dynamicSharedBytes) {}
}
