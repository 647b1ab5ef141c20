package dev.kernelsmith.runtime.webgpu;

import dev.kernelsmith.runtime.descriptor.Variant;
import dev.kernelsmith.runtime.driver.Launch;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A variant that can run a launch, though its preconditions on the grid's size may advise against it. */
final class Candidate {
    private static final Pattern SIZE = Pattern.compile("(invocations|rows)>=([0-9]{1,18})");

    private final Variant variant;
    private final Supplier<Program> compiler;
    private final long minInvocations;
    private final long minRows;
    private @Nullable Program program;

    Candidate(Variant variant, Supplier<Program> compiler) {
        this.variant = variant;
        this.compiler = compiler;
        minInvocations = least("invocations");
        minRows = least("rows");
    }

    static boolean isAboutSize(String precondition) {
        return SIZE.matcher(precondition).matches();
    }

    Variant variant() {
        return variant;
    }

    /** An indirect launch has extents of 0 here, and so suits only a variant for any size. */
    boolean suits(Launch launch) {
        return (double) launch.x() * launch.y() * launch.z() >= (double) minInvocations && launch.y() >= minRows;
    }

    boolean suits(long invocations) {
        return invocations >= minInvocations;
    }

    Program program() {
        if (program == null) {
            program = compiler.get();
        }
        return program;
    }

    private long least(String quantity) {
        return variant.preconditions().stream()
                .map(SIZE::matcher)
                .filter(size -> size.matches() && size.group(1).equals(quantity))
                .mapToLong(size -> Long.parseLong(size.group(2)))
                .reduce(0, Math::max);
    }
}
