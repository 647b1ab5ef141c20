package dev.kernelsmith.processor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kernelsmith.format.FormLines;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A record of arrays costs nothing, and a component that cannot go to a device is named. */
class RecordsOfArraysTest {
    private static final String RECORDS = "record In(int n, int[] at, float[] x) {} record A(In in, float[] y) {}\n";

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "float s = 0; for (int k = 0; k < a.in().n(); k++) s += a.in().x()[i * a.in().n() + k]; a.y()[i / a.in().n()] = s;",
                "float s = 0; for (int k = a.in().at()[i]; k < a.in().at()[i + 1]; k++) s += a.in().x()[k]; a.y()[i] = s;",
                "a.y()[i] = Workgroup.max(i < a.in().n() ? a.in().x()[i] : 0);"
            })
    void givesTheCodeOfSeparateParameters(String body) {
        String kernel = RECORDS + "@Kernel static void k(@GlobalId int i, %s) { %s }";
        Build whole = Build.ofMembers(folder, kernel.formatted("A a", body));
        Build apart = Build.ofMembers(
                folder,
                kernel.formatted(
                        "int a_in_n, int[] a_in_at, float[] a_in_x, float[] a_y",
                        body.replace("().", "_").replace("a.", "a_").replace("()", "")));

        assertThat(description(whole)).isEqualTo(description(apart));
        List<String> files = description(apart).stream()
                .filter(line -> line.contains("kernel.variant("))
                .map(line -> FormLines.file(line.split("\"", -1)[3]))
                .toList();
        assertThat(files).anyMatch(file -> file.endsWith(".wgsl")).anyMatch(file -> file.endsWith(".ptx"));
        for (String file : files) assertThat(whole.file(file)).as(file).isEqualTo(apart.file(file));
    }

    /** The variants, proofs, accesses and fault sites. */
    private static List<String> description(Build build) {
        return build.file("KGpu.java")
                .lines()
                .filter(line -> line.matches(" *kernel\\.(?!assumesLayout|recordOfArrays).*"))
                .map(line -> line.replace("a.in.", "a_in_").replace("a.y", "a_y"))
                .toList();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "record R(int[] x, String name) {} | `r.name` has the type java.lang.String",
                "record In(Integer[] boxes) {} record R(int[] x, In in) {} | `r.in.boxes` has the type java.lang.Integer[]",
                "record In(int[] x) {} record R(In[] many) {} | `r.many` has the type K.In[]",
                "record R(int[] x, R next) {} | `r.next` has the type K.R",
                "record R(int[] x, Runnable step) {} | `r.step` has the type java.lang.Runnable",
                "static final class C { final int v = 1; } record R(C[] x) {} | `r.x` has the type K.C[]",
                "private enum E { A } record R(E[] x) {} | `r.x` has the type K.E[], which the launcher has no access to"
            })
    void namesAComponentThatCannotGoToADevice(String records, String cause) {
        assertThat(Build.ofMembers(folder, records + " @Kernel static void k(R r) {}")
                        .messages())
                .singleElement()
                .asString()
                .contains("KS003", cause);
    }

    @Test
    void refusesAComponentThatOnlyAnotherPackageSees() {
        Map<String, byte[]> sources = Map.of(
                "p/R.java", "package p; public record R(Hidden[] x) {} record Hidden(int v) {}".getBytes(UTF_8),
                "K.java", (Build.IMPORTS + "class K { @Kernel static void k(p.R r) {} }").getBytes(UTF_8));
        assertThat(Build.of(folder, sources, List.of(new KernelProcessor())).messages())
                .singleElement()
                .asString()
                .contains("KS003", "`r.x`", "no access");
    }
}
