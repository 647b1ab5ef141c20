package dev.kernelsmith.processor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.GpuOptions;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.io.TempDir;

/** Syntax from after Java 17, which only a newer javac takes. */
@EnabledForJreRange(minVersion = 25)
class NewerSyntaxTest {
    @TempDir
    Path folder;

    @Test
    void worksInAndAroundAKernel() throws Exception {
        Build build = Build.of(folder, "import module java.base;\n" + Build.IMPORTS + """
                record Pair(int x, int y) {
                    Pair(int x) {
                        int doubled = 2 * x;
                        this(x, doubled);
                    }
                }

                enum Side { LEFT, RIGHT }

                static int apply(IntBinaryOperator operator, int value) {
                    return operator.applyAsInt(value, value);
                }

                /// A compact source file, with a Markdown comment.
                @Kernel
                static void k(@GlobalId int i, int[] out) {
                    int _ = out[i]++;
                    for (var _ : new int[2]) out[i] += 10;
                    out[i] += switch (Side.values()[i]) {
                        case Side.LEFT -> apply((_, _) -> 100, i);
                        case Side.RIGHT -> 1000 * new Pair(i).y();
                    };
                }

                public static int[] run(Gpu gpu) {
                    int[] out = new int[2];
                    new KGpu(gpu).k(Grid.of(2), out);
                    return out;
                }

                void main() {}
                """);

        assertThat(build.messages()).isEmpty();
        for (GpuOptions.Device device : List.of(GpuOptions.Device.SOFTWARE, GpuOptions.Device.JVM)) {
            try (URLClassLoader loader = new URLClassLoader(
                            new URL[] {build.output().toUri().toURL()},
                            getClass().getClassLoader());
                    Gpu gpu = Gpu.open(GpuOptions.defaults().withDevice(device))) {
                java.lang.reflect.Method run = loader.loadClass("K").getMethod("run", Gpu.class);
                run.setAccessible(true);
                assertThat(run.invoke(null, gpu)).isEqualTo(new int[] {121, 2021});
            }
        }
    }

    @Test
    void aFailedPatternGetsOneError() {
        Build build = Build.ofMembers(folder, """
                record Pair(int x, int y) {}
                @Kernel static void k(@GlobalId int i, Pair[] pairs, int[] out) {
                    if (missing instanceof Pair(int x, _)) out[i] = x;
                }""");

        assertThat(build.messages()).singleElement().asString().contains("KS021");
    }
}
