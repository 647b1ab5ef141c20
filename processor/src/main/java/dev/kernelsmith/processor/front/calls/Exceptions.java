package dev.kernelsmith.processor.front.calls;

import dev.kernelsmith.processor.front.model.Value;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Makes exceptions, as far as a fault's message shows them. */
public final class Exceptions {
    public static final String THROWABLE = Throwable.class.getName();

    /** A class that overrides one of these may show more than what it passed to its superclass. */
    public static final List<String> WORDING = List.of("getMessage", "getLocalizedMessage", "toString");

    private static final String TRIAL = "trial";

    private Exceptions() {}

    /** {@return a new exception of a class of the JDK} */
    public static Value.Thrown ofJdk(String className, List<Value> arguments) {
        if (arguments.isEmpty() && shows(className, className)) return new Value.Thrown(className, Value.Text.of(""));
        boolean takesText = className.equals(AssertionError.class.getName())
                || (!arguments.isEmpty()
                        && arguments.get(0) instanceof Value.Text
                        && shows(className, className + ": " + TRIAL, TRIAL)
                        && arguments.stream().skip(1).allMatch(Value.Thrown.class::isInstance));
        return takesText
                ? new Value.Thrown(className, Sketches.of(arguments.get(0)).between(": ", ""))
                : Sketches.ofException(className, arguments);
    }

    /**
     * {@return a new exception of a class of the program}
     *
     * @param made what its constructor got from that of the superclass, if that is all that the exception shows
     */
    public static Value.Thrown ofProgram(String className, List<Value> arguments, Optional<Value> made) {
        // A list of arguments says most under the constructor that the throw calls.
        return made.orElse(null) instanceof Value.Thrown parent
                        && !parent.detail().pieces().get(0).startsWith("(")
                ? new Value.Thrown(className, parent.detail())
                : Sketches.ofException(className, arguments);
    }

    /** Some of the JDK's exceptions word their own message, so each is tried. */
    private static boolean shows(String className, String expected, Object... message) {
        try {
            Class<?>[] types = Stream.of(message).map(Object::getClass).toArray(Class<?>[]::new);
            return Class.forName(className)
                    .getConstructor(types)
                    .newInstance(message)
                    .toString()
                    .equals(expected);
        } catch (ReflectiveOperationException hasNoSuchConstructor) {
            return false;
        }
    }
}
