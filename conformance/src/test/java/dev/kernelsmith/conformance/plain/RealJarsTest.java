package dev.kernelsmith.conformance.plain;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.google.common.math.IntMath;
import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.conformance.harness.Classes;
import dev.kernelsmith.conformance.harness.Device;
import dev.kernelsmith.conformance.harness.Extent;
import dev.kernelsmith.conformance.harness.Forwarders;
import dev.kernelsmith.conformance.harness.Javac;
import dev.kernelsmith.conformance.harness.KernelMethod;
import dev.kernelsmith.conformance.harness.OnEveryDevice;
import dev.kernelsmith.runtime.KernelFaultException;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Array;
import java.math.RoundingMode;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.util.CombinatoricsUtils;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/**
 * Numeric functions from Commons Math, Commons Numbers, Commons Codec, Guava and JOML. A sample runs, or all with {@code
 * -Dconformance.jars=all}.
 */
class RealJarsTest {
    private static final int ITEMS = 82;
    private static final Map<String, String> PACKAGES = Map.of(
            "math3",
            "org.apache.commons.",
            "numbers",
            "org.apache.commons.",
            "codec",
            "org.apache.commons.",
            "common",
            "com.google.",
            "joml",
            "org.");

    private record Function(int number, String outcome, boolean isSample, String type, String call) {
        boolean runs() {
            return outcome.equals("runs");
        }

        boolean isReal() {
            return type.equals("float") || type.equals("double");
        }

        String kernel() {
            return """
                    @Kernel(recursionDepth = 1) static void f%d(@GlobalId int i, %s[] out) {
                        int k = i * 7 - 100, n = i %% 41;
                        double d = (n - 20) / 4.0, p = (i %% 37 + 1) / 4.0;
                        out[i] = %s%s;
                    }
                    """.formatted(
                    number, isReal() ? "double" : type, PACKAGES.get(call.substring(0, call.indexOf('.'))), call);
        }
    }

    @Test
    void fiveInSixAreExpectedToRun() throws IOException {
        List<Function> all = functions();
        assertThat(6 * all.stream().filter(Function::runs).count()).isGreaterThanOrEqualTo(5L * all.size());
    }

    @TestFactory
    Stream<DynamicTest> givesJavasAnswer() throws IOException {
        List<Function> functions = chosen().filter(Function::runs).toList();
        Classes classes = Classes.temporary();
        assertThat(compile(classes, functions)).isEmpty();
        return functions.stream()
                .flatMap(function -> Device.selected().stream()
                        .map(device -> dynamicTest(
                                function.call() + " on " + device,
                                () -> compare(function, classes.kernel("User", "f" + function.number()), device))))
                .onClose(classes::close);
    }

    @Test
    void aRefusalNamesTheMethodAndACureThatNeedsNoChangeToIt() throws IOException {
        List<Function> functions = chosen().filter(function -> !function.runs()).toList();
        try (Classes classes = Classes.temporary()) {
            List<String> errors = compile(classes, functions);

            assertThat(errors).isNotEmpty().hasSameSizeAs(functions);
            for (Function function : functions) {
                assertThat(errors)
                        .as(function.call())
                        .anySatisfy(error -> assertThat(error)
                                .contains(
                                        "[" + function.outcome() + "] The compiled method ",
                                        "Call another method",
                                        "User.f" + function.number() + " "));
            }
        }
    }

    @Kernel
    static void checked(@GlobalId int i, int[] x) {
        x[i] = i == 0 ? (int) CombinatoricsUtils.factorial(x[i]) : IntMath.log2(x[i], RoundingMode.FLOOR);
    }

    @OnEveryDevice
    void aLibrarysCheckIsAFaultWithItsValues(Device device) {
        KernelMethod kernel = KernelMethod.of(RealJarsTest.class, "checked");
        assertThatExceptionOfType(KernelFaultException.class)
                .isThrownBy(() -> kernel.launchWithArrays(device.gpu(), Extent.of(2), new Object[] {new int[] {-3, 1}}))
                .withMessageContaining("org.apache.commons.math3.exception.NotPositiveException"
                        + (device.runsTranslatedCode()
                                ? "(FACTORIAL_NEGATIVE_PARAMETER, -3)"
                                : ": must have n >= 0 for n!, got n = -3"));
        assertThatExceptionOfType(KernelFaultException.class)
                .isThrownBy(() -> kernel.launchWithArrays(device.gpu(), Extent.of(2), new Object[] {new int[] {3, -7}}))
                .withMessageContaining("java.lang.IllegalArgumentException: x (-7) must be > 0");
    }

    private static void compare(Function function, KernelMethod kernel, Device device) {
        Object[] actual = {Array.newInstance(kernel.arguments().get(0).getType().getComponentType(), ITEMS)};

        if (!function.isReal()) {
            kernel.assertMatchesJava(device, Extent.of(ITEMS), actual);
            return;
        }
        double[] expected = new double[ITEMS];
        assertThat(kernel.runAsJava(Extent.of(ITEMS), new Object[] {expected})).isEmpty();
        kernel.launchWithArrays(device.gpu(), Extent.of(ITEMS), actual);
        // A GPU may fuse, and has its own logarithm.
        double share = !device.runsTranslatedCode() ? 0 : function.type().equals("float") ? 1e-5 : 1e-12;
        for (int i = 0; i < ITEMS; i++)
            assertThat(((double[]) actual[0])[i])
                    .as("result %d", i)
                    .isCloseTo(expected[i], within(share * Math.max(1, Math.abs(expected[i]))));
    }

    private static List<String> compile(Classes classes, List<Function> functions) {
        String source = "import dev.kernelsmith.annotation.*; import java.math.RoundingMode; public class User {\n"
                + functions.stream().map(Function::kernel).collect(Collectors.joining()) + "}";
        return Javac.compile(classes.path(), Forwarders.OPTIONS, List.of(Javac.source("User", source)));
    }

    private static Stream<Function> chosen() throws IOException {
        boolean takesAll = "all".equals(System.getProperty("conformance.jars"));
        return functions().stream().filter(function -> takesAll || function.isSample());
    }

    private static List<Function> functions() throws IOException {
        try (InputStream text = RealJarsTest.class.getResourceAsStream("functions.txt")) {
            List<String[]> rows = new String(text.readAllBytes(), StandardCharsets.UTF_8)
                    .lines()
                    .filter(line -> !line.startsWith("#"))
                    .map(line -> line.split(" +", 4))
                    .toList();
            return IntStream.range(0, rows.size())
                    .mapToObj(i ->
                            new Function(i, rows.get(i)[0], rows.get(i)[1].equals("*"), rows.get(i)[2], rows.get(i)[3]))
                    .toList();
        }
    }
}
