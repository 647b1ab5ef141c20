package dev.kernelsmith.processor.ir;

import dev.kernelsmith.annotation.Axis;
import dev.kernelsmith.format.WorkgroupSize;
import dev.kernelsmith.processor.diagnostic.Location;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A kernel as its annotations and parameters describe it.
 *
 * @param namedSize the {@code workgroupSize} that the user wrote, if any
 * @param reduction null unless it returns a value. Its result is then the last of the parameters.
 */
public record Signature(
        Location at,
        String name,
        List<Parameter> parameters,
        @Nullable WorkgroupSize namedSize,
        boolean boundsChecks,
        boolean exactFloats,
        @Nullable Reduction reduction) {

    /** A parameter of the kernel method. */
    public sealed interface Parameter {
        String name();
    }

    /** A parameter that is an array. */
    public sealed interface ArrayParameter extends Parameter {
        String type();

        Array array();
    }

    /** An id. */
    public record IdParameter(String name, Input.Id id) implements Parameter {}

    /** A primitive, record or enum that the caller supplies. Like the others, it has its type as in source. */
    public record ScalarParameter(String name, String type, List<Input.Argument> words) implements Parameter {}

    /** An array that the caller supplies. */
    public record BufferParameter(
            String name,
            String type,
            Array array,
            List<Input.Length> shape,
            @Nullable Double pad) implements ArrayParameter {}

    /** A {@code @Shared} array. */
    public record SharedParameter(String name, String type, Array array, List<Integer> shape)
            implements ArrayParameter {}

    public <T extends Parameter> List<T> parameters(Class<T> kind) {
        return parameters.stream().filter(kind::isInstance).map(kind::cast).toList();
    }

    /** {@return the parameter that a buffer, which is no table, or a shared array stands for} */
    public ArrayParameter parameterOf(Array array) {
        return parameters(ArrayParameter.class).stream()
                .filter(parameter -> parameter.array() == array)
                .findFirst()
                .orElseThrow();
    }

    /** {@return the axes along which the kernel has an id, which are the only ones that its grid may extend along} */
    public Set<Axis> axes() {
        Set<Axis> axes = EnumSet.noneOf(Axis.class);
        for (IdParameter parameter : parameters(IdParameter.class))
            axes.add(parameter.id().axis());
        return axes;
    }

    /** {@return whether the runtime may lay this kernel's workgroups out in two dimensions} */
    public boolean isFolded() {
        return !axes().contains(Axis.Y) && !axes().contains(Axis.Z);
    }

    /** {@return the named size, or else the default for the highest axis} */
    public WorkgroupSize workgroupSize() {
        if (namedSize != null) return namedSize;
        if (axes().contains(Axis.Z)) return new WorkgroupSize(8, 8, 4);
        return axes().contains(Axis.Y) ? new WorkgroupSize(16, 16, 1) : new WorkgroupSize(256, 1, 1);
    }
}
