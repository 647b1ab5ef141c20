package dev.kernelsmith.processor.ir;

import dev.kernelsmith.format.Harm;
import java.util.List;

/** What a failed check means. The runtime words the exception from this. */
public sealed interface FaultSite {
    /** The kinds of site, for switches without a default. */
    enum Tag {
        PARAMETER_INDEX,
        LOCAL_INDEX,
        INDEX,
        DIVISION,
        ASSERTION,
        THROWN,
        OVERSHOOT,
        OTHER
    }

    Tag tag();

    String file();

    int line();

    /** {@return the 32-bit words that are reported with the site} */
    default int payloadWords() {
        return switch (tag()) {
            case PARAMETER_INDEX, LOCAL_INDEX -> 1;
            case INDEX -> 2;
            case ASSERTION ->
                ((Assertion) this)
                        .message().types().stream().mapToInt(Type::words).sum();
            case THROWN ->
                ((Thrown) this).message().types().stream().mapToInt(Type::words).sum();
            case DIVISION, OVERSHOOT, OTHER -> 0;
        };
    }

    /** An index into an array parameter. */
    record ParameterIndex(String file, int line, String array) implements FaultSite {
        @Override
        public Tag tag() {
            return Tag.PARAMETER_INDEX;
        }
    }

    /** An index into one dimension of a local or shared array. */
    record LocalIndex(String file, int line, String array, int length) implements FaultSite {
        @Override
        public Tag tag() {
            return Tag.LOCAL_INDEX;
        }
    }

    /** An index into a table, or into an inner dimension of a parameter. The length is reported with it. */
    record Index(String file, int line, String array) implements FaultSite {
        @Override
        public Tag tag() {
            return Tag.INDEX;
        }
    }

    /** An integer division by zero. */
    record Division(String file, int line) implements FaultSite {
        @Override
        public Tag tag() {
            return Tag.DIVISION;
        }
    }

    /** A failed {@code assert}. */
    record Assertion(String file, int line, Template message) implements FaultSite {
        @Override
        public Tag tag() {
            return Tag.ASSERTION;
        }
    }

    /** A {@code throw}. The message starts with the exception's class. */
    record Thrown(String file, int line, Template message) implements FaultSite {
        @Override
        public Tag tag() {
            return Tag.THROWN;
        }
    }

    /**
     * Where data from past the grid changes a result. All but the message is for a device that runs the kernel's bytecode.
     *
     * @param isFault whether the launch faults. If not, it logs a warning.
     * @param operation the collective's method, or {@code atomic} or {@code store} and the array's name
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

        @Override
        public Tag tag() {
            return Tag.OVERSHOOT;
        }
    }

    /** Anything else. */
    record Other(String file, int line, String message) implements FaultSite {
        @Override
        public Tag tag() {
            return Tag.OTHER;
        }
    }
}
