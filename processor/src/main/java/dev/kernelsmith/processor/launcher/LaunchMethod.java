package dev.kernelsmith.processor.launcher;

import dev.kernelsmith.processor.pipeline.KernelOutput;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One kernel of a launcher.
 *
 * @param visibility the kernel's access modifier and a space, or nothing
 * @param arguments what the caller supplies, in order
 * @param lowered null if the kernel had errors. It still gets its methods, so that their callers raise none.
 * @param resources the file of each variant
 */
public record LaunchMethod(
        String name,
        String visibility,
        Documentation documentation,
        List<Argument> arguments,
        @Nullable KernelOutput lowered,
        List<String> resources) {
    /** A parameter, with its type as Java source. */
    public record Argument(String name, String type, boolean isRecordOfArrays) {
        /** {@return whether the launch method that queues takes a buffer for it} */
        boolean hasBuffer() {
            return isRecordOfArrays || type.endsWith("[]");
        }
    }

    /** {@return the erased signature of each of its launch methods} */
    public Set<String> signatures() {
        return Stream.of(false, true)
                .map(buffers -> arguments.stream()
                        .map(argument -> ", " + (buffers && argument.hasBuffer() ? "GpuBuffer" : argument.type()))
                        .collect(Collectors.joining("", name + "(Grid", ")")))
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }
}
