package dev.kernelsmith.processor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.GpuException;
import dev.kernelsmith.runtime.GpuOptions;
import dev.kernelsmith.runtime.GpuOptions.Device;
import dev.kernelsmith.runtime.Grid;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Helpers that were compiled before the kernel that calls them. */
class CompiledHelpersTest {
    private static final int ITEMS = 40;
    private static final List<Device> DEVICES = List.of(Device.SOFTWARE, Device.JVM);
    private static final List<String> CASES =
            List.of("records", "equality", "enums", "arrays", "lambdas", "vectors", "comparisons", "jumps");

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"-g", "-g:none"})
    void giveJavasAnswer(String debugInformation) throws Exception {
        Path library =
                library(Files.readString(Path.of("src/test/resources/compiled/Library.java.txt")), debugInformation);
        String kernels = CASES.stream()
                .map(name -> kernel(name, "out[i] = Library." + name + "(i);"))
                .collect(Collectors.joining());
        Path application = application(library, kernels + kernel("mixed", """
                Library.Point point = new Library.Point(i, 3).swapped();
                out[i] = Library.apply(value -> value * point.x(), Library.adding(i).applyAsInt(1))
                        + (point.equals(new Library.Point(3, 4)) ? 1000 : 0) + Library.Suit.HEARTS.ordinal();"""));

        for (String name : Stream.concat(CASES.stream(), Stream.of("mixed")).toList())
            assertMatchesJava(name, application, library);
    }

    @Test
    void aHelperFromJava8PrintsAndAsserts() throws Exception {
        Path library = library("""
                package library;
                public class Library {
                    public static void talk(int i, long[] out) {
                        if (i == 3) System.out.println("item " + i + ' ' + (i > 2) + " " + (char) ('a' + i));
                        if (i == 4) System.out.printf("%d %.1f%n", i, i / 8f);
                    }
                    public static void insist(int i) {
                        assert i < 7 || i > 7 : "item " + i;
                    }
                    public static int refuse(int i) {
                        if (i == 7) throw new IllegalStateException("seven");
                        return i;
                    }
                }""", "--release", "8", "-Xlint:-options");
        Path application = application(
                library,
                kernel("talk", "Library.talk(i, out);")
                        + kernel("insist", "Library.insist(i);")
                        + kernel("refuse", "out[i] = Library.refuse(i);"));

        for (Device device : DEVICES) {
            assertThat(printed(() -> launch("talk", device, application, library)))
                    .containsExactlyInAnyOrder("item 3 true d", String.format("4 %.1f", 0.5));
            assertThatThrownBy(() -> launch("insist", device, application, library))
                    .hasMessageContaining("Library.java:8: assertion failed: item 7");
            assertThatThrownBy(() -> launch("refuse", device, application, library))
                    .hasMessageContaining("Library.java:11: java.lang.IllegalStateException: seven");
        }
    }

    @Test
    void theGuardSkipsTheSameInSourceAndInCompiledCode() throws Exception {
        String body = """
                int count = 0;
                out[i] = Math.max(out[i], Workgroup.sum(++count)) + (out.length > 0 ? out[i] + Workgroup.max(i) : 0);
                long all = Workgroup.sum(count);
                out[i] += all;""";
        Path library = library("package library; import dev.kernelsmith.intrinsic.*; public class Library {"
                + " public static void run(int i, long[] out) {" + body + "} }");
        Path application = application(library, kernel("source", body) + kernel("compiled", "Library.run(i, out);"));

        for (Device device : DEVICES) {
            assertThat(launch("source", device, application, library)).containsOnly(256 + 255 + 256);
            assertThat(launch("compiled", device, application, library)).containsOnly(256 + 255 + 256);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"Workgroup.inGrid() ? i : i", "either(true, i, 0)"})
    void anIndexThatIsChosenIsNoOwnItem(String index) throws Exception {
        Path library = library("package library; import dev.kernelsmith.intrinsic.*; public class Library {"
                + " static int either(boolean first, int a, int b) { if (first) return a; return b; }"
                + " public static void run(int i, long[] out) { Workgroup.barrier(); out[" + index + "] = 1; } }");
        Path application = application(library, kernel("k", "Library.run(i, out);"));

        for (Device device : DEVICES) {
            assertThatThrownBy(() -> launch("k", device, application, library))
                    .hasMessageContaining("is out of bounds for out of length " + ITEMS);
        }
    }

    @Test
    void onlyAConstantExpressionRulesABranchOutForTheGuard() throws Exception {
        Path library = library("package library; public class Library {}");
        Path application = application(
                library,
                "static int either(boolean first, int a, int b) { return first ? a : b; }"
                        + kernel(
                                "skips",
                                "Workgroup.barrier(); int v = i; if (3 < 2) v = 0; out[2 < 3 ? v : v / v] = 1;")
                        + kernel("stores", "Workgroup.barrier(); out[either(true, i, 0)] = 1;"));

        for (Device device : DEVICES) {
            assertThat(launch("skips", device, application, library)).containsOnly(1);
            assertThatThrownBy(() -> launch("stores", device, application, library))
                    .hasMessageContaining("out of bounds for out");
        }
    }

    @Test
    void compiledCodeCallsTheNewSourceOfAClassThatIsRebuilt() throws Exception {
        String factor =
                "package library; public class Factor { public record Box(int n) {} static int of(Box box) { return %d * box.n(); } }";
        Path library = compile(
                Map.of(
                        "library/Factor.java",
                        factor.formatted(2),
                        "library/Library.java",
                        "package library; public class Library { public static int f(int i) { return Factor.of(new Factor.Box(i)); } }"),
                "-proc:none");
        Path application = compile(
                Map.of(
                        "library/Factor.java",
                        factor.formatted(3),
                        "K.java",
                        source(kernel("k", "out[i] = Library.f(i);"))),
                "-cp",
                classPath(library));

        assertThat(launch("k", Device.SOFTWARE, application, library)).startsWith(0, 3, 6);
    }

    @Test
    void aHelperIsFoundOnTheModulePath() throws Exception {
        Path library = compile(
                Map.of(
                        "module-info.java", "module library { exports library; }",
                        "library/Library.java",
                                "package library; public class Library { public static int f(int i) { return hidden.Hidden.f(i); } }",
                        "hidden/Hidden.java",
                                "package hidden; public class Hidden { record R(int n) {} public static int f(int i) { return new R(-i).n(); } }"),
                "-proc:none");
        Path application = compile(
                Map.of("K.java", source(kernel("k", "out[i] = Library.f(i);"))),
                "-p",
                library.toString(),
                "--add-modules",
                "library");

        assertMatchesJava("k", application, library);
    }

    private static final String VERSIONED = """
            package library;
            public class Library {
                public enum Mode { SLOW, FAST }
                public static int f(int i) { return scale(i) + 1; }
                private static int scale(int i) { return 2 * i; }
                public static int unused() { return 1; }
            }""";

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "2 * i | 3 * i | library.Library.scale, which it has inlined, has changed",
                "SLOW, FAST | FAST, SLOW | library.Library$Mode had (SLOW,FAST) and now has (FAST,SLOW)"
            })
    void aChangeSinceTheBuildIsRefused(String before, String after, String message) {
        Path application =
                application(library(VERSIONED), kernel("k", "out[i] = Library.f(i) + Library.Mode.FAST.ordinal();"));
        Path changed = library(VERSIONED.replace(before, after));

        for (Device device : DEVICES) {
            assertThatThrownBy(() -> launch("k", device, application, changed))
                    .isInstanceOf(GpuException.class)
                    .hasMessage("Kernel K.k is out of date: " + message + ". Recompile K.");
        }
    }

    @Test
    void aChangeThatTheKernelCannotSeeIsAccepted() throws Exception {
        Path application = application(library(VERSIONED, "-g"), kernel("k", "out[i] = Library.f(i);"));

        assertMatchesJava("k", application, library("\n\n" + VERSIONED.replace("return 1;", "return 5;"), "-g:none"));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "KS010 | return new Object().hashCode();",
                "KS012 | try { return 1 / i; } catch (RuntimeException e) { return 0; }",
                "KS014 | return count;",
                "KS015 | return (int) System.nanoTime();",
                "KS016 | return foreign();",
                "KS017 | return i > 0 ? f(i - 1) : 0;",
                "KS018 | return new int[i].length;",
                "KS019 | int[] a = new int[1]; int[] b = new int[2]; return a == b ? 1 : 0;",
                "KS019 | int[] a = new int[1]; int[][] rows = {a}; a[0] = 1; return rows[0][0];",
                "KS020 | int[] a = i > 0 ? null : new int[1]; return a.length;",
                "KS020 | record Local(int x) {} return new Local(i).x();",
                "KS020 | Object any = new dev.kernelsmith.intrinsic.Int2(i, 0); int[] a = new int[1]; a[0] = any instanceof dev.kernelsmith.intrinsic.Int2 pair ? dev.kernelsmith.intrinsic.Workgroup.sum(pair.x()) : 0; return 0;",
                "KS024 | if (i > 0) dev.kernelsmith.intrinsic.Workgroup.barrier(); return 0;"
            })
    void whatCannotRunIsReportedAtTheCall(String code, String body) {
        Path library = library("package library; public class Library { static int count; static native int foreign();"
                + " public static int f(int i) {" + body + "} }");
        String source = source(kernel("k", "out[i] = Library.f(i);"));

        Build build = Build.of(folder, source, "-cp", classPath(library));

        assertThat(build.messages().get(0)).contains(code, "Reached through K.k");
        assertThat(build.diagnostics().get(0).getStartPosition()).isEqualTo(source.indexOf("Library.f"));
    }

    @Test
    void aMissingOrUnreadableClassFileIsNamed() throws IOException {
        Path library = library("package library; public class Library { public static int f() { return Other.g(); } }"
                + " class Other { static int g() { return 1; } }");
        Path other = library.resolve("library/Other.class");
        String source = source(kernel("k", "out[i] = Library.f();"));

        Files.write(other, Arrays.copyOf(Files.readAllBytes(other), 40));
        assertThat(Build.of(folder, source, "-cp", classPath(library)).messages())
                .anyMatch(text -> text.contains("KS033") && text.contains("library.Other"));
        Files.delete(other);
        assertThat(Build.of(folder, source, "-cp", classPath(library)).messages())
                .singleElement()
                .asString()
                .contains("KS016", "library.Other");
    }

    @Test
    void aLocalRecordCannotGoToCompiledCode() {
        Path library = library("package library; public class Library { public interface Marked {}"
                + " public static int f(Object any) { return any instanceof Marked ? 1 : 0; } }");
        String source =
                source(kernel("k", "record Mark() implements Library.Marked {} out[i] = Library.f(new Mark());"));

        assertThat(Build.of(folder, source, "-cp", classPath(library)).messages())
                .singleElement()
                .asString()
                .contains("KS020", "local record");
    }

    private static String kernel(String name, String body) {
        return "@Kernel public static void " + name + "(@GlobalId int i, long[] out) {\n" + body + "\n}\n";
    }

    private static String source(String kernels) {
        return Build.IMPORTS + "import library.Library;\npublic class K {\n" + kernels + "}\n";
    }

    private Path library(String source, String... options) {
        return compile(
                Map.of("library/Library.java", source),
                Stream.concat(Stream.of("-proc:none"), Stream.of(options)).toArray(String[]::new));
    }

    private Path application(Path library, String kernels) {
        return compile(Map.of("K.java", source(kernels)), "-cp", classPath(library));
    }

    private Path compile(Map<String, String> sources, String... options) {
        Map<String, byte[]> files = new HashMap<>();
        sources.forEach((name, text) -> files.put(name, text.getBytes(StandardCharsets.UTF_8)));
        Build build = Build.of(folder, files, List.of(new KernelProcessor()), options);
        assertThat(build.messages()).isEmpty();
        return build.output();
    }

    private static String classPath(Path library) {
        return library + File.pathSeparator + System.getProperty("java.class.path");
    }

    private static void assertMatchesJava(String kernel, Path... path) throws Exception {
        long[] expected = new long[ITEMS];
        try (URLClassLoader loader = loader(path)) {
            Method method = loader.loadClass("K").getMethod(kernel, int.class, long[].class);
            for (int i = 0; i < ITEMS; i++) method.invoke(null, i, expected);
        }
        for (Device device : DEVICES)
            assertThat(launch(kernel, device, path))
                    .as("%s on %s", kernel, device)
                    .isEqualTo(expected);
    }

    private static long[] launch(String kernel, Device device, Path... path) throws Exception {
        long[] out = new long[ITEMS];
        try (URLClassLoader loader = loader(path);
                Gpu gpu = Gpu.open(GpuOptions.defaults().withDevice(device))) {
            Object launcher = loader.loadClass("KGpu").getConstructor(Gpu.class).newInstance(gpu);
            launcher.getClass().getMethod(kernel, Grid.class, long[].class).invoke(launcher, Grid.of(ITEMS), out);
        } catch (InvocationTargetException e) {
            throw (Exception) e.getCause();
        }
        return out;
    }

    private static URLClassLoader loader(Path... path) throws IOException {
        URL[] urls = new URL[path.length];
        for (int i = 0; i < path.length; i++) urls[i] = path[i].toUri().toURL();
        URLClassLoader loader = new URLClassLoader(urls, CompiledHelpersTest.class.getClassLoader());
        loader.setDefaultAssertionStatus(true);
        return loader;
    }

    private static List<String> printed(Callable<?> action) throws Exception {
        PrintStream original = System.out;
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        System.setOut(new PrintStream(bytes, true, StandardCharsets.UTF_8));
        try {
            action.call();
        } finally {
            System.setOut(original);
        }
        return bytes.toString(StandardCharsets.UTF_8).lines().toList();
    }
}
