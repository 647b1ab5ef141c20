package dev.kernelsmith.runtime.jvm;

import dev.kernelsmith.runtime.descriptor.Parameter;
import dev.kernelsmith.runtime.driver.Launch;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One launch: its arguments and its geometry. */
public final class Execution {
    private final Program program;
    private final Geometry geometry;
    private final @Nullable Object[] arguments;
    private final Faults faults;

    public Execution(Program program, Launch launch) {
        this.program = program;
        geometry = new Geometry(launch);
        List<Parameter> parameters = program.kernel().parameters();
        arguments = new Object[parameters.size()];
        int given = 0;
        for (int i = 0; i < arguments.length; i++) {
            if (parameters.get(i) instanceof Parameter.Array) {
                arguments[i] = ((HeapBuffer) launch.argument(given++)).elements();
            } else if (parameters.get(i) instanceof Parameter.Scalar) {
                arguments[i] = program.twins().of(launch.argument(given++));
            }
        }
        faults = new Faults(program, arguments);
    }

    Program program() {
        return program;
    }

    public Geometry geometry() {
        return geometry;
    }

    Faults faults() {
        return faults;
    }

    /** The value of each parameter but the ids, with new shared arrays. */
    @Nullable
    Object[] newArguments() {
        @Nullable Object[] values = arguments.clone();
        for (int i = 0; i < values.length; i++) {
            if (program.kernel().parameters().get(i) instanceof Parameter.Shared shared) {
                values[i] = program.sharedArray(shared).create();
            }
        }
        return values;
    }
}
