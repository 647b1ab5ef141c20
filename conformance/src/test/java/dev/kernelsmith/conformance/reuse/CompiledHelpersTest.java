package dev.kernelsmith.conformance.reuse;

import static dev.kernelsmith.conformance.harness.Inputs.ITEMS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.kernelsmith.conformance.harness.Classes;
import dev.kernelsmith.conformance.harness.Device;
import dev.kernelsmith.conformance.harness.Extent;
import dev.kernelsmith.conformance.harness.Inputs;
import dev.kernelsmith.conformance.harness.Javac;
import dev.kernelsmith.conformance.harness.KernelMethod;
import dev.kernelsmith.conformance.harness.OnEveryDevice;
import dev.kernelsmith.runtime.GpuException;
import dev.kernelsmith.runtime.KernelFaultException;
import java.util.List;
import java.util.Map;

/** Helpers, records and enums that come from class files, as those of a dependency do. */
class CompiledHelpersTest {
    private static final String LIBRARY = """
            import java.util.function.IntUnaryOperator;
            public class Library {
                public enum Sign { NEGATIVE, ZERO, POSITIVE }
                public record Span(int from, long length) {
                    public Span {
                        if (length < 0) length = -length;
                    }
                    public Span shifted(int by) { return new Span(from + by, length); }
                }
                static final int[] WEIGHTS = {3, 5, 7};
                public static Sign sign(long value) { return value < 0 ? Sign.NEGATIVE : value == 0 ? Sign.ZERO : Sign.POSITIVE; }
                public static int hash(int[] values, int from, IntUnaryOperator scramble) {
                    int hash = 17;
                    outer:
                    for (int k = from; k < from + 4; k++) {
                        for (int weight : WEIGHTS) {
                            switch (sign(values[k])) {
                                case ZERO: continue outer;
                                case NEGATIVE: hash ^= weight;
                                default: hash = hash * 31 + scramble.applyAsInt(values[k]);
                            }
                        }
                    }
                    return hash;
                }
                public static float smaller(float p, float q) { return !(p >= q) ? p : q; }
            }
            """;
    private static final String USER = """
            import dev.kernelsmith.annotation.*;
            public class User {
                @Kernel
                static void run(@GlobalId int i, int[] x, float[] a, float[] b, Library.Span[] spans) {
                    int hash = Library.hash(x, i, v -> v * i);
                    spans[i] = new Library.Span(Library.sign(x[i]).ordinal(), hash).shifted(i);
                    a[i] = Library.smaller(a[i], b[i]);
                }
            }
            """;

    @OnEveryDevice
    void workWithAndWithoutDebugInformation(Device device) {
        for (String debug : List.of("-g", "-g:none")) {
            try (Classes classes = Classes.temporary()) {
                compile(classes, "Library", LIBRARY, debug);
                compile(classes, "User", USER, "-parameters");
                KernelMethod kernel = classes.kernel("User", "run");
                kernel.assertMatchesJava(device, Extent.of(ITEMS - 3), arguments(kernel));
                assertThatExceptionOfType(KernelFaultException.class)
                        .isThrownBy(() -> kernel.launchWithArrays(device.gpu(), Extent.of(ITEMS), arguments(kernel)))
                        .withMessageContaining("index 961 is out of bounds for x of length 961");
            }
        }
    }

    @OnEveryDevice
    void aChangeSinceTheBuildIsAnError(Device device) {
        Map<String, String> changes =
                Map.of("hash * 31", "hash * 33", "from + by", "from - by", "NEGATIVE, ZERO", "ZERO, NEGATIVE");
        changes.forEach((before, after) -> {
            try (Classes classes = Classes.temporary()) {
                compile(classes, "Library", LIBRARY, "-g");
                compile(classes, "User", USER, "-parameters");
                compile(classes, "Library", LIBRARY.replace(before, after), "-g");
                KernelMethod kernel = classes.kernel("User", "run");
                assertThatExceptionOfType(GpuException.class)
                        .as(after)
                        .isThrownBy(() -> kernel.launchWithArrays(device.gpu(), Extent.of(1), arguments(kernel)))
                        .withMessageMatching("(?is).*Library.*recompile.*");
            }
        });
    }

    private static Object[] arguments(KernelMethod kernel) {
        return kernel.arguments().stream()
                .map(parameter -> Inputs.of(parameter, 0))
                .toArray();
    }

    private static void compile(Classes classes, String name, String source, String option) {
        assertThat(Javac.compile(classes.path(), List.of(option), List.of(Javac.source(name, source))))
                .isEmpty();
    }
}
