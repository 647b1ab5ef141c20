package dev.kernelsmith.runtime;

import static dev.kernelsmith.runtime.Handwritten.AXPY;
import static dev.kernelsmith.runtime.Handwritten.iota;
import static dev.kernelsmith.runtime.Handwritten.queue;
import static dev.kernelsmith.runtime.Handwritten.withArrays;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.IllegalFormatConversionException;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The kernel format, as the WebGPU driver lays it out. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
public class LaunchTest {
    private final Gpu gpu = open(TestDevices.webGpu());

    protected Gpu open(GpuOptions options) {
        return Gpu.open(options);
    }

    @AfterAll
    void close() {
        gpu.close();
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 63, 64, 65, 100_003})
    void runsWithArrays(int n) {
        int[] y = iota(n);
        withArrays(AXPY, gpu, Grid.of(n), 3, iota(n), y);
        assertThat(y).isEqualTo(IntStream.range(0, n).map(i -> 4 * i).toArray());
    }

    @Test
    void queuedLaunchesRunInOrderEachWithItsOwnScalars() {
        try (GpuBuffer<int[]> x = gpu.upload(new int[] {1, 2});
                GpuBuffer<int[]> y = gpu.upload(new int[] {3, 4})) {
            int[][] expected = {{1, 2}, {3, 4}};
            for (int step = 0; step < 5000; step++) {
                queue(AXPY, gpu, Grid.of(2), step, step % 2 == 0 ? x : y, step % 2 == 0 ? y : x);
                for (int i = 0; i < 2; i++) {
                    expected[1 - step % 2][i] += step * expected[step % 2][i];
                }
            }
            assertThat(new int[][] {x.read(), y.read()}).isEqualTo(expected);
        }
    }

    @Test
    void oneArrayOrBufferMayBePassedTwice() {
        int[] both = {1, 2, 3};
        withArrays(AXPY, gpu, Grid.of(3), 2, both, both);
        assertThat(both).containsExactly(3, 6, 9);
        try (GpuBuffer<int[]> buffer = gpu.upload(both)) {
            queue(AXPY, gpu, Grid.of(2), 1, buffer, buffer);
            assertThat(buffer.read()).containsExactly(6, 12, 9);
        }
    }

    @Test
    void anArrayThatIsFilledInPartKeepsTheRest() {
        int[] out = {-1, -1, -1};
        withArrays(Handwritten.CHURN, gpu, Grid.of(2), 5, out);
        assertThat(out).containsExactly(Handwritten.churned(0, 5), Handwritten.churned(1, 5), -1);
    }

    @Test
    void passesEveryTypeOfScalarThenStaticFieldsThenAssertionStatus() {
        int[] out = new int[15];
        withArrays(
                Handwritten.ECHO,
                gpu,
                Grid.of(1),
                true,
                (byte) -2,
                (short) -3,
                '\uFFFE',
                0x100000002L,
                -0f,
                1.5,
                new float[9],
                out);
        int asserts = Handwritten.class.desiredAssertionStatus() ? 1 : 0;
        assertThat(out)
                .containsExactly(1, -2, -3, 0xFFFE, 2, 1, 0x80000000, 0, 0x3FF80000, 9, 15, 7, -705032704, -2, asserts);
    }

    @ParameterizedTest
    @ValueSource(ints = {65_535, 65_536, 200_003})
    void aLongRowRunsEveryInvocationOnce(int n) {
        // The first launches of a size go in slices, and the later ones whole.
        try (GpuBuffer<int[]> counts = gpu.allocate(int[].class, n + 8)) {
            for (int i = 0; i < 3; i++) {
                queue(Handwritten.COUNT_ROW, gpu, Grid.workgroups(n), counts);
                gpu.finish();
            }
            assertThat(counts.read())
                    .isEqualTo(IntStream.range(0, n + 8).map(i -> i < n ? 3 : 0).toArray());
        }
    }

    @ParameterizedTest
    @CsvSource({"5,3,7", "131075,2,1", "1,65537,2", "1,1,131073", "61,47,33"})
    void aBoxRunsEveryInvocationOnce(int x, int y, int z) {
        int[] counts = new int[x * y * z];
        withArrays(Handwritten.COUNT_BOX, gpu, Grid.of(x, y, z), counts);
        withArrays(Handwritten.COUNT_BOX, gpu, Grid.of(x, y, z), counts);
        assertThat(IntStream.of(counts).distinct()).containsExactly(2);
    }

    @Test
    void aBadIndexNamesKernelArrayIndexAndLengthAndLeavesTheArrays() {
        int[] y = iota(5);
        assertThatThrownBy(() -> withArrays(AXPY, gpu, Grid.of(5), 1, iota(4), y))
                .isInstanceOf(KernelFaultException.class)
                .hasMessage(
                        "Kernel Handwritten.axpy faulted at Handwritten.java:7: index 4 is out of bounds for x of length 4");
        assertThat(y).isEqualTo(iota(5));
        assertThatThrownBy(() -> withArrays(AXPY, gpu, Grid.of(1), 1, iota(4), new int[0]))
                .hasMessageEndingWith("index 0 is out of bounds for y of length 0");
    }

    @Test
    void aFaultRecordIsCleanWhenItsTurnComesAgain() {
        for (int i = 0; i < 40; i++) {
            assertThatThrownBy(() -> withArrays(Handwritten.FAULT, gpu, Grid.of(100), 2))
                    .hasMessageContaining("division");
        }
        for (int i = 0; i < 40; i++) {
            int[] y = {i};
            withArrays(AXPY, gpu, Grid.of(1), 1, new int[] {1}, y);
            assertThat(y).containsExactly(i + 1);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1 | java:11: index -3 is out of bounds for tile of length 8
            2 | java:12: integer division by zero
            3 | java:13: assertion failed: -3, 1.5, true
            4 | java:14: assertion failed
            5 | java:15: no case matched
            6 | unknown fault site 6. Recompile it.
            """)
    void eachKindOfSiteHasItsMessage(int site, String message) {
        assertThatThrownBy(() -> withArrays(Handwritten.FAULT, gpu, Grid.of(1000), site))
                .isInstanceOf(KernelFaultException.class)
                .hasMessageEndingWith(message);
    }

    @Test
    void printsArriveInLaunchOrderByTheNextWait() {
        List<String> lines = printed(() -> {
            for (int i = 0; i < 40; i++) {
                queue(Handwritten.PRINT, gpu, Grid.of(1), 1, i);
            }
            gpu.finish();
        });
        assertThat(lines)
                .isEqualTo(IntStream.range(0, 40).mapToObj(i -> "item " + i).toList());
    }

    @Test
    void saysHowManyPrintsWereDropped() {
        try (Gpu small = open(TestDevices.webGpu().withPrintBufferBytes(8 + 10 * 8 + 6))) {
            List<String> lines = printed(() -> withArrays(Handwritten.PRINT, small, Grid.of(100_000), 1, 0));
            assertThat(lines).hasSize(11).doesNotHaveDuplicates();
            assertThat(lines.get(10)).contains("Handwritten.print", "99990 more prints were dropped");
        }
    }

    @Test
    void aFormatThatJavaRefusesIsTheLaunchsFault() {
        assertThatThrownBy(() -> withArrays(Handwritten.PRINT, gpu, Grid.of(1), 2, 0))
                .isInstanceOf(KernelFaultException.class)
                .hasCauseInstanceOf(IllegalFormatConversionException.class);
    }

    private static List<String> printed(Runnable action) {
        PrintStream original = System.out;
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        System.setOut(new PrintStream(bytes, true, StandardCharsets.UTF_8));
        try {
            action.run();
        } finally {
            System.setOut(original);
        }
        return bytes.toString(StandardCharsets.UTF_8).lines().toList();
    }
}
