package dev.kernelsmith.runtime.jvm;

import dev.kernelsmith.runtime.descriptor.FaultSite;
import dev.kernelsmith.runtime.descriptor.KernelDescriptor;
import dev.kernelsmith.runtime.descriptor.Parameter;
import dev.kernelsmith.runtime.driver.FaultMessages;
import dev.kernelsmith.runtime.driver.Launch;
import java.lang.reflect.Array;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One launch: its arguments, its geometry, and what a bad index means in it. */
public final class Execution {
    private final Program program;
    private final KernelDescriptor kernel;
    private final Geometry geometry;
    private final @Nullable Object[] arguments;

    public Execution(Program program, Launch launch) {
        this.program = program;
        kernel = program.kernel();
        geometry = new Geometry(launch);
        List<Parameter> parameters = kernel.parameters();
        arguments = new Object[parameters.size()];
        int given = 0;
        for (int i = 0; i < arguments.length; i++) {
            if (parameters.get(i) instanceof Parameter.Array) {
                arguments[i] = ((HeapBuffer) launch.argument(given++)).elements();
            } else if (parameters.get(i) instanceof Parameter.Scalar) {
                arguments[i] = launch.argument(given++);
            }
        }
    }

    Program program() {
        return program;
    }

    public Geometry geometry() {
        return geometry;
    }

    /** The value of each parameter but the ids, with new shared arrays. */
    @Nullable
    Object[] newArguments() {
        @Nullable Object[] values = arguments.clone();
        for (int i = 0; i < values.length; i++) {
            if (kernel.parameters().get(i) instanceof Parameter.Shared shared) {
                Class<?> element = shared.type();
                int[] shape = new int[shared.shape().size()];
                for (int dimension = 0; dimension < shape.length; dimension++) {
                    shape[dimension] = shared.shape().get(dimension);
                    element = element.getComponentType();
                }
                values[i] = Array.newInstance(element, shape);
            }
        }
        return values;
    }

    double outside(Site.Element site, Object array, int index) {
        ArrayOrigin origin = originOf(site, array);
        boolean buffer = origin.space() == ArrayOrigin.Space.BUFFER;
        if (buffer && site.use() == Site.Use.READ) {
            OptionalDouble pad = kernel.pad(origin.name());
            if (pad.isPresent()) {
                return array instanceof boolean[] && pad.getAsDouble() != 0 ? 1 : pad.getAsDouble();
            }
        }
        if (!program.faults()) {
            return 0;
        }
        int length = Array.getLength(array);
        String name = origin.name().isEmpty() ? localName(site, length) : origin.name();
        throw new KernelFault(
                buffer
                        ? FaultMessages.parameterIndex(kernel, site.file(), site.line(), name, index, length)
                        : FaultMessages.localIndex(kernel, site.file(), site.line(), name, index, length));
    }

    void divideByZero(Site site) {
        if (program.faults()) {
            throw new KernelFault(FaultMessages.division(kernel, site.file(), site.line()));
        }
    }

    /** Where a variable may hold one of several arrays, buffers are told by identity and the rest only by name. */
    private ArrayOrigin originOf(Site.Element site, Object array) {
        for (ArrayOrigin origin : site.arrays()) {
            if (origin.isParameter() && arguments[origin.parameter()] == array) {
                return origin;
            }
        }
        String names = site.arrays().stream()
                .filter(origin -> origin.space() != ArrayOrigin.Space.BUFFER)
                .map(ArrayOrigin::name)
                .filter(name -> !name.isEmpty())
                .collect(Collectors.joining(" or "));
        return new ArrayOrigin(ArrayOrigin.Space.LOCAL, names, -1);
    }

    /** Without {@code -g} a class file has no local names, but the descriptor has those of arrays. */
    private String localName(Site site, int length) {
        String names = kernel.faultSites().stream()
                .filter(known -> known.file().equals(site.file()) && known.line() == site.line())
                .flatMap(known -> known instanceof FaultSite.LocalIndex local && local.length() == length
                        ? Stream.of(local.array())
                        : Stream.empty())
                .distinct()
                .collect(Collectors.joining(" or "));
        return names.isEmpty() ? "a local array" : names;
    }
}
