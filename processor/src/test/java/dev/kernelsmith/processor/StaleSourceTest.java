package dev.kernelsmith.processor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.GpuException;
import dev.kernelsmith.runtime.GpuOptions;
import dev.kernelsmith.runtime.Grid;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Source that a kernel has inlined, and that is later recompiled without the processor. */
class StaleSourceTest {
    private static final String SOURCE = Build.IMPORTS + """
            public class K {
                @Kernel public static void k(int[] out) {
                    out[0] = Helper.all(out[0]) + Heir.inherited() + new Box(1).n() + new Box(2).shown() + 1000;
                }
                static int other() { return 77; }
            }
            class Helper {
                static final int STEP = 5;
                static int all(int i) { return deep(i) + apply(x -> x + 20, i) + weight(Mode.values()[i]) + STEP; }
                private static int deep(int i) { return 3 * i; }
                static int apply(java.util.function.IntUnaryOperator f, int i) { return f.applyAsInt(i); }
                static int weight(Mode mode) { switch (mode) { case SLOW: return 100; default: return 0; } }
                static int unused() { return 88; }
            }
            enum Mode { SLOW, FAST }
            interface Shown { default int shown() { return 4; } }
            record Box(int n) implements Shown {}
            class Base { static int inherited() { return 6; } }
            class Heir extends Base {}
            """;
    private static final int ANSWER = 1136;

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "3 * i | 4 * i | Helper.deep",
                "STEP = 5 | STEP = 6 | Helper.all",
                "x + 20 | x + 21 | Helper.lambda$all$0",
                "case SLOW | case FAST | Helper$1.<clinit>",
                "+ 1000 | + 1001 | K.k",
                "Shown {} | Shown { public int n() { return -n; } } | Box.n",
                "Shown {} | Shown { Box { n++; } } | Box.<init>",
                "Shown {} | Shown { public int shown() { return 0; } } | Box.shown",
                "Base {} | Base { static int inherited() { return 0; } } | Heir.inherited"
            })
    void isRefused(String before, String after, String method) throws IOException {
        Path classes = recompiled(SOURCE.replace(before, after));

        assertThatThrownBy(() -> launch(classes))
                .isInstanceOf(GpuException.class)
                .hasMessageStartingWith("Kernel K.k is out of date: " + method + " has changed")
                .hasMessageContaining("Recompile K.");
    }

    @Test
    void aChangeThatTheKernelCannotSeeIsAccepted() throws Exception {
        assertThat(launch(recompiled("\n" + SOURCE.replace("77", "78").replace("88", "89"))))
                .isEqualTo(ANSWER);
    }

    @Test
    void withoutTheDigestsRewrittenClassesRun() throws Exception {
        Path classes = recompiled(SOURCE.replace("3 * i", "i * 3"));

        assertThatThrownBy(() -> launch(classes)).hasMessageContaining("leave out KGpu.digests");
        Files.delete(classes.resolve("KGpu.digests"));
        assertThat(launch(classes)).isEqualTo(ANSWER);
    }

    @ParameterizedTest
    @ValueSource(strings = {"text", "99 K 0", "one K 0", "0 K 0 k"})
    void damagedDigestsAreRefused(String text) throws IOException {
        Path classes = Build.of(folder, SOURCE).output();
        Files.writeString(classes.resolve("KGpu.digests"), text);

        assertThatThrownBy(() -> launch(classes)).hasMessageContaining("KGpu.digests is damaged");
    }

    @Test
    void classesFromAnEarlierBuildAreNotRecorded() {
        Path classes = Build.of(folder, SOURCE).output();

        assertThat(classes.resolve("KGpu.digests")).isNotEmptyFile();
        assertThat(Build.of(folder, SOURCE, "-proc:only", "-d", classes.toString())
                        .messages())
                .isEmpty();
        assertThat(classes.resolve("KGpu.digests")).isEmptyFile();
    }

    private Path recompiled(String changed) throws IOException {
        Path classes = Build.of(folder, SOURCE).output();
        Build again = Build.of(folder, changed, "-proc:none");
        assertThat(again.messages()).isEmpty();
        try (Stream<Path> files = Files.list(again.output())) {
            for (Path file : files.toList())
                Files.copy(file, classes.resolve(file.getFileName()), StandardCopyOption.REPLACE_EXISTING);
        }
        return classes;
    }

    private static int launch(Path classes) throws Exception {
        int[] out = {0};
        try (URLClassLoader loader =
                        new URLClassLoader(new URL[] {classes.toUri().toURL()}, Gpu.class.getClassLoader());
                Gpu gpu = Gpu.open(GpuOptions.defaults().withDevice(GpuOptions.Device.SOFTWARE))) {
            Object launcher = loader.loadClass("KGpu").getConstructor(Gpu.class).newInstance(gpu);
            launcher.getClass().getMethod("k", Grid.class, int[].class).invoke(launcher, Grid.of(1), out);
        } catch (InvocationTargetException e) {
            throw (Exception) e.getCause();
        }
        return out[0];
    }
}
