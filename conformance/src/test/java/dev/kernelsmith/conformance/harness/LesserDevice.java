package dev.kernelsmith.conformance.harness;

import java.util.List;
import org.junit.jupiter.api.Assumptions;

/**
 * Sets a case aside, instead of failing it, when the runtime refuses it for something that the property
 * {@code conformance.lacks} lists: a feature that is not emulated, or {@code long-loops}.
 */
public final class LesserDevice extends CaseInterceptor {
    private static final List<String> LACKS =
            List.of(System.getProperty("conformance.lacks", "").split(","));

    @Override
    void run(Invocation<Void> test) throws Throwable {
        try {
            test.proceed();
        } catch (RuntimeException | AssertionError failure) {
            for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
                String message = String.valueOf(cause.getMessage());
                for (String lack : LACKS) {
                    String refusal =
                            lack.equals("long-loops") ? "cut a loop short" : "needs the feature " + lack + " because";
                    if (message.contains(refusal)) Assumptions.abort("The device lacks " + lack);
                }
            }
            throw failure;
        }
    }
}
