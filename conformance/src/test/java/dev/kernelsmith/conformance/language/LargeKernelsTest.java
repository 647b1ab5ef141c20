package dev.kernelsmith.conformance.language;

import dev.kernelsmith.conformance.harness.CompiledOnce;
import dev.kernelsmith.conformance.harness.Device;
import dev.kernelsmith.conformance.harness.Extent;
import dev.kernelsmith.conformance.harness.Inputs;
import dev.kernelsmith.conformance.harness.KernelMethod;
import dev.kernelsmith.conformance.harness.OnEveryDevice;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;

/** Kernels that are so long that the compiler cuts them into blocks, or has their calls share one copy of a function. */
class LargeKernelsTest {
    private static final int ITEMS = 70;

    @AutoClose
    private static final CompiledOnce SOURCES = new CompiledOnce();

    @OnEveryDevice
    void checkedLoads(Device device) {
        String body = "int first = x[i] * 3; int sum = i;" + each(700, "sum += x[(sum + #) & 63] * #;")
                + "out[i] = sum + first;";
        withKernel(
                "",
                body,
                kernel ->
                        kernel.assertMatchesJava(device, Extent.of(ITEMS), Inputs.ints("x", ITEMS), new double[ITEMS]));
    }

    @OnEveryDevice
    void theFirstOfManyFaultsIsReported(Device device) {
        withKernel(
                "",
                each(700, "out[0] = x[i + #];"),
                kernel -> kernel.assertFaultsLikeJava(device, "index 600 ", Extent.of(1), new int[600], new double[1]));
    }

    @OnEveryDevice
    void straightCodeWithValuesThatLiveLong(Device device) {
        String body = "int sum = Atomics.add(x, i, 1);" + each(600, "int v# = sum * # + (x[i] ^ sum >>> 3); sum += v#;")
                + "out[i] = v0 + v1 * v299 - v598 + sum;";
        withKernel(
                "boundsChecks = false",
                body,
                kernel ->
                        kernel.assertMatchesJava(device, Extent.of(ITEMS), Inputs.ints("x", ITEMS), new double[ITEMS]));
    }

    /** Remainders and quotients are exact, and their functions large. */
    @OnEveryDevice
    void manyCallsOfTheLibrary(Device device) {
        String terms = each(
                60,
                "float v# = (sum + #.5f) % 7.25f / (x[i] + 0.3f); if (sum > 500 + i) return; sum += v# / (# + 1.5f);");
        String body = "for (int pass = 0; pass < x[i] % 3; pass++) { float sum = pass;" + terms
                + "out[i] += sum + v0 + v30; }";
        withKernel(
                "exactFloats = true",
                body,
                kernel ->
                        kernel.assertMatchesJava(device, Extent.of(ITEMS), Inputs.ints("x", ITEMS), new double[ITEMS]));
    }

    private static String each(int count, String text) {
        return IntStream.range(0, count)
                .mapToObj(n -> text.replace("#", Integer.toString(n)))
                .collect(Collectors.joining("\n"));
    }

    private static void withKernel(String attributes, String body, Consumer<KernelMethod> check) {
        String source =
                "import dev.kernelsmith.annotation.*; import dev.kernelsmith.intrinsic.*; public class Large { @Kernel("
                        + attributes + ") static void run(@GlobalId int i, int[] x, double[] out) {" + body + "}}";
        check.accept(SOURCES.kernel("Large", source));
    }
}
