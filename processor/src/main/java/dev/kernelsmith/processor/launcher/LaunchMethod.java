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
 * @param returned the type of the value that it returns, if any
 * @param lowered null if the kernel had errors. It still gets its methods, so that their callers raise none.
 * @param resources the file of each variant
 */
public record LaunchMethod(
        String name,
        String visibility,
        Documentation documentation,
        List<Argument> arguments,
        @Nullable String returned,
        @Nullable KernelOutput lowered,
        List<String> resources) {
    /** A parameter, with its type as Java source. */
    public record Argument(String name, String type, boolean isRecordOfArrays) {
        /** {@return whether the launch method that queues takes a buffer for it} */
        boolean hasBuffer() {
            return isRecordOfArrays || type.endsWith("[]");
        }
    }

    /** The launch methods that a kernel can have. */
    enum Form {
        /** Takes Java arrays, and waits. */
        ARRAYS,
        /** Takes buffers, and waits for the value that the kernel returns. */
        BUFFERS,
        /** Takes buffers, also for any value that the kernel returns, and does not wait. */
        QUEUED
    }

    List<Form> forms() {
        boolean hasBuffers = arguments.stream().anyMatch(Argument::hasBuffer);
        if (returned == null) return hasBuffers ? List.of(Form.ARRAYS, Form.QUEUED) : List.of(Form.QUEUED);
        return hasBuffers ? List.of(Form.values()) : List.of(Form.ARRAYS, Form.QUEUED);
    }

    /** {@return what a launch method takes after the grid} */
    List<Argument> arguments(Form form) {
        if (returned == null || form != Form.QUEUED) return arguments;
        return Stream.concat(arguments.stream(), Stream.of(new Argument(unused("result"), returned + "[]", false)))
                .toList();
    }

    /** {@return a name like this one that no argument has} */
    String unused(String wanted) {
        boolean taken = arguments.stream().anyMatch(argument -> argument.name().equals(wanted));
        return taken ? unused(wanted + "_") : wanted;
    }

    /** {@return the erased signature of each of its launch methods} */
    public Set<String> signatures() {
        return forms().stream()
                .map(form -> arguments(form).stream()
                        .map(argument ->
                                ", " + (form != Form.ARRAYS && argument.hasBuffer() ? "GpuBuffer" : argument.type()))
                        .collect(Collectors.joining("", name + "(Grid", ")")))
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }
}
