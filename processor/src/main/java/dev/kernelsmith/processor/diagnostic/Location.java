package dev.kernelsmith.processor.diagnostic;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A place in the user's program.
 *
 * @param file the source file's name, without folders
 * @param method the enclosing method, such as {@code Blas.saxpy}
 * @param anchor lets the front end that made this location report an error at its exact column
 * @param caller the call through which a helper was reached; null in the kernel itself
 */
public record Location(
        String file,
        int line,
        String method,
        Anchor anchor,
        @Nullable Location caller) {
    /** Opaque to all but the front end. */
    public interface Anchor {}

    /** {@return the way from the kernel to this helper, or nothing in the kernel itself} */
    public String callChain() {
        if (caller == null) return "";
        Deque<String> steps = new ArrayDeque<>(List.of(method));
        for (Location call = caller; call != null; call = call.caller) {
            steps.addFirst(call.method + " (" + call + ")");
        }
        return String.join(" -> ", steps);
    }

    /** {@return the place in the kernel itself through which this one was reached} */
    public Location outermost() {
        return caller == null ? this : caller.outermost();
    }

    @Override
    public String toString() {
        return file + ":" + line;
    }
}
