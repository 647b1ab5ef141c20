package dev.kernelsmith.conformance.browser;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kernelsmith.annotation.Axis;
import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.annotation.LocalId;
import dev.kernelsmith.annotation.Pad;
import dev.kernelsmith.annotation.Shared;
import dev.kernelsmith.annotation.WorkgroupId;
import dev.kernelsmith.intrinsic.Atomics;
import dev.kernelsmith.intrinsic.Subgroup;
import dev.kernelsmith.intrinsic.Workgroup;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** The WGSL and JSON of kernels in a browser, whose compiler holds them to the standard. */
@EnabledIfSystemProperty(
        named = Chromium.PROPERTY,
        matches = ".+",
        disabledReason = "needs -Dconformance.chromium=PROGRAM")
class BrowserTest {
    private static final int[] PRIMES = {2, 3, 5, 7};

    @TempDir
    Path scratch;

    @Kernel
    static void saxpy(@GlobalId int i, float a, float[] x, float[] y) {
        y[i] = a * x[i] + y[i];
    }

    @Kernel
    static void divide(@GlobalId int i, int by, int[] x, int[] out) {
        out[i] = x[i] / by + x[i] % PRIMES[i & 3] + (x[i] >>> by);
    }

    @Kernel(workgroupSize = 64)
    static void sums(
            @GlobalId int i,
            @LocalId int lane,
            @WorkgroupId int group,
            @Shared(64) int[] tile,
            @Pad(0) int[] x,
            int[] out) {
        tile[lane] = x[i];
        for (int step = 32; step > 0; step >>= 1) {
            Workgroup.barrier();
            if (lane < step) tile[lane] += tile[lane + step];
        }
        if (lane == 0) out[group] = tile[0];
    }

    @Kernel(workgroupSize = 64)
    static void scan(@GlobalId int i, @Pad(0) int[] x, int[] out) {
        out[i] = Workgroup.exclusiveSum(x[i]);
    }

    @Kernel
    static void histogram(@GlobalId int column, @GlobalId(Axis.Y) int row, int width, int[] x, int[] out) {
        Atomics.add(out, x[row * width + column] & 7, 1);
    }

    @Kernel
    static void wide(@GlobalId int i, long by, double rate, long[] x, double[] out) {
        out[i] = Math.fma(Math.sqrt(x[i] >>> 1), rate, x[i] * x[i] % by) / rate + x[i] / by;
    }

    @Kernel(workgroupSize = 64)
    static void lanes(@GlobalId int i, @Pad(0) int[] x, int[] out) {
        out[i] = Subgroup.exclusiveSum(x[i]) + Long.bitCount(Subgroup.ballot(x[i] < 0));
    }

    @Test
    void compilesEveryStandardShaderOfTheSuite() throws Exception {
        Path classes = classes();
        List<String> manifests;
        try (Stream<Path> files = Files.walk(classes)) {
            manifests = files.filter(file -> file.toString().endsWith(".json"))
                    .map(file -> '"' + classes.toUri().relativize(file.toUri()).toString() + '"')
                    .toList();
        }
        assertThat(manifests).hasSizeGreaterThan(100);
        assertThat(Chromium.call("compile(" + manifests + ")", classes, scratch))
                .matches("\\d+ shaders of " + manifests.size() + " kernels compiled\n");
    }

    @Test
    void kernelsGiveJavasAnswers() throws Exception {
        int n = 203;
        int[] x = new SplittableRandom(1).ints(n).toArray();
        String given = "x: " + Arrays.toString(x) + ", out: ";
        List<String> launches = new ArrayList<>();
        List<String> expected = new ArrayList<>();

        String halves = Arrays.toString(
                IntStream.range(0, n).map(i -> Float.floatToIntBits(i / 2f)).toArray());
        launches.add(launch("saxpy", n, 1, "a: " + Float.floatToIntBits(3) + ", x: " + halves + ", y: " + halves));
        expected.add(words(IntStream.range(0, n).map(i -> Float.floatToIntBits(2f * i))));

        int[] quotients = new int[n];
        IntStream.range(0, n).forEach(i -> divide(i, -37, x, quotients));
        String table = ", '" + getClass().getName() + ".PRIMES': " + Arrays.toString(PRIMES);
        launches.add(launch("divide", n, 1, "by: -37, " + given + zeros(n) + table));
        expected.add(words(IntStream.of(quotients)));
        launches.add(launch("divide", n, 1, "by: 0, " + given + zeros(n) + table));
        expected.add("division in BrowserTest.java");

        launches.add(launch("sums", n, 1, given + zeros(4)));
        expected.add(words(IntStream.range(0, 4)
                .map(group -> Arrays.stream(x, 64 * group, Math.min(n, 64 * group + 64))
                        .sum())));

        launches.add(launch("scan", n, 1, given + zeros(n)));
        expected.add(words(
                IntStream.range(0, n).map(i -> Arrays.stream(x, i / 64 * 64, i).sum())));

        launches.add(launch("histogram", 29, 7, "width: 29, " + given + zeros(8)));
        expected.add(words(IntStream.range(0, 8).map(bin ->
                (int) IntStream.of(x).filter(value -> (value & 7) == bin).count())));

        assertThat(Chromium.call("launchAll(" + launches + ")", classes(), scratch)
                        .lines())
                .containsExactlyElementsOf(expected);
    }

    @Test
    void emulatedKernelsGiveJavasAnswers() throws Exception {
        int n = 203;
        long by = -5_000_000_029L;
        long[] x = new SplittableRandom(2).longs(n).toArray();
        double[] reals = new double[n];
        IntStream.range(0, n).forEach(i -> wide(i, by, Math.PI, x, reals));
        String wide = launch(
                "wide",
                n,
                1,
                "by: " + pairs(LongStream.of(by)) + ", rate: " + pairs(LongStream.of(Double.doubleToLongBits(Math.PI)))
                        + ", x: " + pairs(LongStream.of(x)) + ", out: " + zeros(2 * n));

        int[] values = new SplittableRandom(3).ints(n).toArray();
        String lanes = launch("lanes", n, 1, "x: " + Arrays.toString(values) + ", out: " + zeros(n));
        IntStream sums = IntStream.range(0, n)
                .map(i -> Arrays.stream(values, i & -32, i).sum()
                        + (int) Arrays.stream(values, i & -32, Math.min(n, (i | 31) + 1))
                                .filter(value -> value < 0)
                                .count());

        assertThat(Chromium.call("launchAll(" + List.of(wide, lanes) + ")", classes(), scratch)
                        .lines())
                .containsExactly(pairs(Arrays.stream(reals).mapToLong(Double::doubleToLongBits)), words(sums));
    }

    private static String pairs(LongStream values) {
        return words(values.flatMap(value -> LongStream.of(value, value >> Integer.SIZE))
                .mapToInt(word -> (int) word));
    }

    private static String launch(String kernel, int width, int height, String values) {
        return "{manifest: '/dev/kernelsmith/conformance/browser/BrowserTestGpu.%s.json', grid: [%s, %s, 1], values: {%s}}"
                .formatted(kernel, width, height, values);
    }

    private static String zeros(int length) {
        return Arrays.toString(new int[length]);
    }

    private static String words(IntStream words) {
        return Arrays.toString(words.toArray());
    }

    private static Path classes() throws URISyntaxException {
        return Path.of(BrowserTest.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toURI());
    }
}
