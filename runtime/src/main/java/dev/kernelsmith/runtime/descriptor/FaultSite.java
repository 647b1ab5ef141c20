package dev.kernelsmith.runtime.descriptor;

import dev.kernelsmith.format.Harm;
import java.util.List;
import java.util.stream.Stream;

/** A place in the Java source where the kernel can fault. */
public sealed interface FaultSite {
    /** {@return the source file's name, without folders} */
    String file();

    /** {@return the line in that file} */
    int line();

    /** An index into the array parameter of the kernel that is called {@code array}. */
    record ParameterIndex(String file, int line, String array) implements FaultSite {}

    /** An index into a local or shared array. */
    record LocalIndex(String file, int line, String array, int length) implements FaultSite {}

    /** An index into a table or an inner dimension of a parameter, whose length the device reports. */
    record Index(String file, int line, String array) implements FaultSite {}

    /** An integer division or remainder. */
    record Division(String file, int line) implements FaultSite {}

    /** An {@code assert}. Its message is {@code format}, which is empty without one, applied to the values. */
    record Assertion(String file, int line, String format, List<Class<?>> valueTypes) implements FaultSite {
        /** Copies the types. */
        public Assertion {
            valueTypes = List.copyOf(valueTypes);
        }
    }

    /** A {@code throw}. {@code format}, applied to the values, gives the exception's class and message. */
    record Thrown(String file, int line, String format, List<Class<?>> valueTypes) implements FaultSite {
        /** Copies the types. */
        public Thrown {
            valueTypes = List.copyOf(valueTypes);
        }
    }

    /**
     * Where data from past the grid changes a result.
     *
     * @param isFault whether the launch faults. If not, it logs a warning.
     * @param operation a collective, or {@code atomic} or {@code store} and an array's name
     * @param axes a bit for each axis along which it is enough to be past the grid, with none of the reads
     */
    record Overshoot(
            String file,
            int line,
            String message,
            boolean isFault,
            String operation,
            Harm harm,
            int axes,
            List<Read> reads)
            implements FaultSite {

        /** A read of an array parameter, which matters in an invocation that is past the grid along one of the axes. */
        public record Read(String file, int line, String array, int axes) {}

        /** {@return the same site with one more read} */
        public Overshoot with(Read read) {
            return new Overshoot(
                    file,
                    line,
                    message,
                    isFault,
                    operation,
                    harm,
                    axes,
                    Stream.concat(reads.stream(), Stream.of(read)).toList());
        }
    }

    /** Any other fault, with a fixed message. */
    record Other(String file, int line, String message) implements FaultSite {}
}
