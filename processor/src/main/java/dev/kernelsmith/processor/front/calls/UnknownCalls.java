package dev.kernelsmith.processor.front.calls;

import dev.kernelsmith.processor.diagnostic.CompileError;
import dev.kernelsmith.processor.diagnostic.Location;
import dev.kernelsmith.processor.diagnostic.Problem;
import java.util.Map;
import java.util.regex.Pattern;

/** Refuses a method of the JDK, and says what people who call it want instead. */
public final class UnknownCalls {
    private static final Map<Pattern, String> ADVICE = Map.of(
            Pattern.compile("(Math|StrictMath)\\.random.*|(ThreadLocal|Splittable)?Random\\..*"),
                    "Derive random numbers from a seed and the invocation's id, as Threefry in kernelsmith-algorithms does",
            Pattern.compile("Character\\.(is|to[ULT]|digit|get).*"),
                    "It needs the tables of Unicode. For ASCII, compare and compute, as in `c >= 'a' && c <= 'z'`",
            Pattern.compile("Arrays\\.(stream|setAll|deepEquals|compareUnsigned).*|\\w*Stream\\..*"),
                    "Write it as a loop",
            Pattern.compile("Arrays\\.copyOfRange.*"), "Use System.arraycopy, into a local array of constant length",
            Pattern.compile("\\w+\\.(andThen|compose)\\b.*"), "Write a lambda that calls both");

    private UnknownCalls() {}

    /** @param method starts with the simple name of its class */
    public static CompileError of(Object method, Location at) {
        String advice = ADVICE.entrySet().stream()
                .filter(each -> each.getKey().matcher(method.toString()).matches())
                .map(Map.Entry::getValue)
                .findFirst()
                .orElse("Compute it before the launch, or write it as a static helper");
        return Problem.UNKNOWN_CALL.at(at, method, advice);
    }
}
