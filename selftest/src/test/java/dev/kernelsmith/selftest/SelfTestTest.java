package dev.kernelsmith.selftest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.GpuOptions;
import dev.kernelsmith.selftest.checks.Check;
import dev.kernelsmith.selftest.checks.Trial;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class SelfTestTest {
    private static final String WORKAROUNDS = "kernelsmith.workarounds";
    private static final GpuOptions JVM = GpuOptions.defaults().withDevice(GpuOptions.Device.JVM);
    private static final GpuOptions SOFTWARE = GpuOptions.defaults().withDevice(GpuOptions.Device.SOFTWARE);

    private final List<String> report = new ArrayList<>();

    @AfterEach
    void forgetWorkarounds() {
        System.clearProperty(WORKAROUNDS);
    }

    private static void assumeLavapipe() {
        assumeTrue(Gpu.adapters().stream()
                .anyMatch(adapter ->
                        adapter.backend().equals("Vulkan") && adapter.driver().matches("llvmpipe Mesa (?!22).*")));
    }

    private boolean runWith(UnaryOperator<String> fault) throws IOException, ReflectiveOperationException {
        assumeLavapipe();
        try (FaultyDriver driver = new FaultyDriver(fault)) {
            return driver.runSelfTest(SOFTWARE, report::add);
        }
    }

    private List<String> checks(String verdict) {
        return report.stream()
                .filter(line -> line.startsWith(verdict + " "))
                .map(line -> line.substring(8, 32).strip())
                .toList();
    }

    /** FXC takes {@code !(a < b)} for {@code a >= b}. Here it does so to floats, and to their keys. */
    private static String asFxc(String shader) {
        return shader.replaceAll("!(\\(/\\*\\?nan_high\\?\\*/\\(a_\\)) < ", "$1 >= ");
    }

    @Test
    void theReportSaysWhatWasTested() {
        assertThat(SelfTest.run(JVM, report::add)).as("%s", report).isTrue();
        assertThat(String.join("\n", report))
                .contains(
                        System.getProperty("java.version"),
                        System.getProperty("os.name"),
                        "(JVM)",
                        "This is not a GPU",
                        "19 of 19");
    }

    @Test
    void aDeviceThatRunsNothingFailsEveryCheck() {
        assertThat(SelfTest.run(GpuOptions.defaults().withDevice(GpuOptions.Device.NO_OP), report::add))
                .isFalse();
        assertThat(checks("ok")).isEmpty();
    }

    @Test
    void aDeviceThatDoesNotOpenIsReported() {
        System.setProperty(WORKAROUNDS, "all");
        assertThat(SelfTest.run(JVM, report::add)).isFalse();
        assertThat(report).last().asString().contains("could not be used", "'all'");
    }

    @Test
    void checksThatThereIsNoTimeForDoNotPass() {
        try (Trial trial = new Trial(JVM, report::add)) {
            assertThat(trial.run(Check.all(), Duration.ofNanos(-1))).isFalse();
        }
        assertThat(report).filteredOn(line -> line.startsWith("not run")).hasSameSizeAs(Check.all());
    }

    @Test
    void theWorkaroundsOfDx12PassAndHideFxcsFault() throws IOException, ReflectiveOperationException {
        System.setProperty(WORKAROUNDS, "+compare-keys,+receipts,+compact-shaders,+round-doubles");
        assertThat(runWith(SelfTestTest::asFxc)).as("%s", report).isTrue();
    }

    @Test
    void itCatchesTheFaultsOfFxcAndOfNvidiasDriver() throws IOException, ReflectiveOperationException {
        assertThat(runWith(shader -> asFxc(shader)
                        .replace("i32 {\n    return a - b * (a / b);", "i32 {\n    return i32(u32(a) % u32(b));")
                        .replace("fn main(", shader.contains("Checks.twice,") ? "fn main((" : "fn main(")))
                .isFalse();
        assertThat(checks("WRONG")).contains("int arithmetic", "comparisons with NaN");
        assertThat(checks("THREW")).contains("one array passed twice");
        assertThat(checks("ok")).contains("shared memory");
        assertThat(String.join("\n", report))
                .contains(
                        "a % b: for a = 1, b = -1 Java gives 0, but the device 1",
                        "!(a < b): for a = 0.0, b = NaN Java gives 1.0");
    }

    @Test
    @Tag("thorough")
    void itCatchesMesa22WithoutItsWorkarounds() {
        assumeTrue(Gpu.adapters().stream()
                .anyMatch(adapter -> adapter.backend().equals("GL")
                        && adapter.name().startsWith("llvmpipe")
                        && adapter.driver().contains("Mesa 22.")));
        SelfTest.run(SOFTWARE.withBackend("GL"), report::add);
        assertThat(checks("WRONG")).isEmpty();
        assertThat(checks("THREW")).containsExactly("long loops");

        System.setProperty(WORKAROUNDS, "-check-loops,-confine-indices");
        SelfTest.run(SOFTWARE.withBackend("GL"), report::add);
        assertThat(checks("WRONG")).containsExactly("long loops", "local arrays");
    }
}
