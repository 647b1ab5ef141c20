package dev.kernelsmith.conformance.language;

import static java.util.stream.Collectors.joining;

import dev.kernelsmith.conformance.harness.CompiledOnce;
import dev.kernelsmith.conformance.harness.Device;
import dev.kernelsmith.conformance.harness.Extent;
import dev.kernelsmith.conformance.harness.OnEveryDevice;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;

/** Hundreds of branches in a row. A translation that nests them is wrong on lavapipe, which ignores deep conditions. */
class LongBranchingTest {
    private static final int BRANCHES = 200;

    @AutoClose
    private static final CompiledOnce SOURCES = new CompiledOnce();

    @OnEveryDevice
    void returns(Device device) {
        check(device, each("if (i == #) return; out[i] = #;"));
    }

    @OnEveryDevice
    void returnsFromAHelper(Device device) {
        check(
                device,
                "out[i] = find(i); } static int find(int i) {" + each("if (i == #) return # * 3;") + "return -1;");
    }

    @OnEveryDevice
    void breaks(Device device) {
        check(device, "for (int k = 0; k < out.length % 7; k++) {" + each("if (i == # + k) break; out[i]++;") + "}");
    }

    @OnEveryDevice
    void continues(Device device) {
        check(device, "for (int k = 0; k < 2; k++) {" + each("if (i == # + k) continue; out[i]++;") + "}");
    }

    @OnEveryDevice
    void cases(Device device) {
        check(device, "switch (i) {" + each("case #: out[i] += #; if (# % 3 == 0) break;\n") + "default: out[i]--; }");
        check(device, "out[i] = switch (i) {" + each("case # -> # * #;") + "default -> -1; };");
    }

    @OnEveryDevice
    void elseIfs(Device device) {
        check(device, each("if (i <= #) out[i] = # * 3; else ") + "out[i] = -1;");
    }

    @OnEveryDevice
    void shortCircuitsAndConditionals(Device device) {
        check(device, "if (" + each("out[i]++ != i && ") + "i > 0) out[i] = -1;");
        check(device, "out[i] = " + each("i == # ? out[i] + # * 3 :") + "-1;");
        check(device, "out[i] = (" + each("i <= # ? new P(i, #) :") + "new P(0, 0)).b(); } record P(int a, int b) {");
    }

    @OnEveryDevice
    void casesWithScatteredAndSeveralKeys(Device device) {
        check(
                device,
                "switch (i * 21_474_837) {" + each("case # * 21_474_837, -# * 2 - 2 -> out[i] = #;")
                        + "default -> out[i]--; }");
    }

    @OnEveryDevice
    void casesThatChangeWhatIsTested(Device device) {
        check(device, "int v = i;" + each("if (v == #) { v++; out[i] += v; } else ") + "out[i] = -v;");
    }

    @OnEveryDevice
    void variablesThatOutliveSeveralBranches(Device device) {
        check(device, each("int v# = out[i] + #; if (i <= #) return; out[i] += v#;") + "out[i] += v3 * v100;");
    }

    /** The text once for each branch, with its number for {@code #}. */
    private static String each(String text) {
        return IntStream.range(0, BRANCHES)
                .mapToObj(n -> text.replace("#", Integer.toString(n)))
                .collect(joining("\n"));
    }

    private static void check(Device device, String body) {
        String source =
                "import dev.kernelsmith.annotation.*; public class Branches { @Kernel static void run(@GlobalId int i, int[] out) {"
                        + body + "}}";
        SOURCES.kernel("Branches", source).assertMatchesJava(device, Extent.of(BRANCHES + 5), new int[BRANCHES + 5]);
    }
}
