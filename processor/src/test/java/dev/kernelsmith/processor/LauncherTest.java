package dev.kernelsmith.processor;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LauncherTest {
    private static final String KERNEL =
            "@Kernel static void k(@GlobalId int i, float[] x) { x[i] = (float) Math.sin(x[i]); }";

    @TempDir
    Path folder;

    @Test
    void isAsVisibleAsItsKernels() {
        Build build = Build.of(folder, "package p;" + Build.IMPORTS + """
                public class K {
                    @Kernel public static void open(int[] x) {}
                    @Kernel static void closed(int[] x) {}
                    static class Inner { @Kernel public static void k() {} }
                }""");

        assertThat(build.file("p/KGpu.java"))
                .contains("public final class KGpu", "public void open(", "    void closed(");
        assertThat(build.file("p/K_InnerGpu.java")).contains("\nfinal class K_InnerGpu");
    }

    @Test
    void passesLintAndDoclint() {
        Build build = Build.of(
                folder,
                "package p;" + Build.IMPORTS + "public class K { private K() {}"
                        + KERNEL.replace("static", "public static") + "}",
                "-Xlint:all",
                "-Xdoclint:all,-missing",
                "-Werror");

        assertThat(build.messages()).isEmpty();
    }

    @Test
    void usersNamesCannotGetInTheWay() {
        Build build = Build.of(folder, """
                import dev.kernelsmith.annotation.*;
                class Grid {} class Gpu {} class Object {} class Objects {} class SuppressWarnings {}
                class K { @Kernel static void wait(int grid, int grid_, int gpu, int java, int dev, int[] KERNEL_0) { KERNEL_0[0] = grid; } }""");

        assertThat(build.messages()).isEmpty();
    }

    @Test
    void shadersDifferInMoreThanCase() {
        Build build = Build.ofMembers(
                folder,
                "@Kernel static void add() {} @Kernel static void Add() {} @Kernel static void add(int n) {} @Kernel static void größe() {}");

        assertThat(build.shaders())
                .containsExactly("KGpu.Add.2.wgsl", "KGpu.add.3.wgsl", "KGpu.add.wgsl", "KGpu.gr-f6-dfe.wgsl");
    }

    @Test
    void twoBuildsGiveTheSameBytes() throws IOException {
        String source = Files.readString(GoldenTest.FOLDER.resolve("K.java.txt"));
        Build first = Build.of(folder, source);
        Build second = Build.of(folder, source);

        assertThat(second.file("KGpu.java")).isEqualTo(first.file("KGpu.java"));
        assertThat(first.shaders())
                .isNotEmpty()
                .allSatisfy(name -> assertThat(second.file(name)).isEqualTo(first.file(name)));
    }

    @Test
    void aBadKernelLeavesItsCallersAlone() {
        Build build = Build.ofMembers(folder, KERNEL + """
                @Kernel static void bad(int[] x) { x[0] = new Object().hashCode(); }
                void use(Gpu gpu) { new KGpu(gpu).k(Grid.of(1), new float[1]); new KGpu(gpu).bad(Grid.of(1), new int[1]); }""");

        assertThat(build.messages()).singleElement().asString().contains("KS010");
    }
}
