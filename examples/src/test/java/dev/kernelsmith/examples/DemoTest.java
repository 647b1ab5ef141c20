package dev.kernelsmith.examples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.GpuInfo;
import dev.kernelsmith.runtime.GpuOptions;
import dev.kernelsmith.standin.Machine;
import dev.kernelsmith.standin.StandIns;
import java.awt.Color;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import javax.imageio.stream.ImageInputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DemoTest {
    private static final String DEVICE = "kernelsmith.device";

    private final String deviceOfTheRun = System.getProperty(DEVICE);

    @TempDir
    Path folder;

    private record Outcome(int status, String out, String err) {}

    private static Outcome demo(Object... args) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        String[] words = Stream.of(args).map(Object::toString).toArray(String[]::new);
        int status = Demo.run(new PrintStream(out), new PrintStream(err), words);
        return new Outcome(status, out.toString(), err.toString());
    }

    private static String succeed(Object... args) {
        Outcome outcome = demo(args);
        assertThat(outcome.status()).as(outcome.err()).isZero();
        return outcome.out();
    }

    private static String fail(Object... args) {
        Outcome outcome = demo(args);
        assertThat(outcome.status()).isEqualTo(1);
        assertThat(outcome.err()).startsWith("error: ").hasLineCount(1);
        return outcome.err();
    }

    private Path picture(String name, int width, int height, int type) throws IOException {
        Path file = folder.resolve(name);
        ImageIO.write(new BufferedImage(width, height, type), "png", file.toFile());
        return file;
    }

    @AfterEach
    void restoreDevice() {
        if (deviceOfTheRun == null) System.clearProperty(DEVICE);
        else System.setProperty(DEVICE, deviceOfTheRun);
    }

    @Test
    void theCheckEndsInItsVerdict() {
        System.setProperty(DEVICE, "jvm");
        assertThat(succeed("check")).contains("Java ", "(JVM)", "19 of 19 checks");
        System.setProperty(DEVICE, "no-op");
        assertThat(fail("check")).contains("bug report");
    }

    @Test
    void workgroupsRunOnAnAdapter() {
        System.clearProperty(DEVICE);
        String out = succeed("workgroups");
        assertThat(out).containsPattern("Device: .*\\((CUDA|Vulkan|Metal|DX12|D3D12)\\)");
        assertThat(out.lines().filter(line -> line.matches("[ \\d]+")).map(line -> line.replaceAll(" +", " ")))
                .hasSize(12)
                .startsWith(" 0 0 0", " 1 1 0", " 2 2 0", " 3 3 0", " 4 0 1")
                .endsWith(" 11 3 2");
    }

    @Test
    void thePropertyChoosesTheDevice() {
        System.setProperty(DEVICE, "jvm");
        assertThat(succeed("workgroups")).contains("(JVM)");
    }

    @Test
    void devicesListsEachAdapterAndSaysWhatAMissingGpuNeeds() {
        String out = succeed("devices");
        List<GpuInfo> adapters = Gpu.adapters();
        assertThat(out).contains("0: " + adapters.get(0).name(), "Largest buffer", "JVM on");
        boolean hasGpu = adapters.stream().anyMatch(adapter -> adapter.device() == GpuOptions.Device.GPU);
        assertThat(out.contains("Gpu.open() takes the JVM device")).isEqualTo(!hasGpu);
    }

    @Test
    void devicesListsThoseOfCudaApartAndTheExamplesTakeThem() {
        System.clearProperty(DEVICE);
        StandIns.install(Machine.DEFAULT.withDevices(2));
        try {
            assertThat(succeed("devices"))
                    .containsSubsequence(
                            "cuda 0: NVIDIA stand-in 0",
                            "227 KiB",
                            "cuda 1: NVIDIA stand-in 1",
                            "Gpu.open() takes NVIDIA stand-in 0 (CUDA).");
            assertThat(succeed("workgroups")).contains("(CUDA)");
        } finally {
            StandIns.uninstall();
        }
    }

    @Test
    void devicesPromisesNoFallbackOnceABackEndIsNamed() {
        StandIns.install(Machine.DEFAULT.withDevices(0));
        String usual = System.setProperty("kernelsmith.backend", "cuda");
        try {
            assertThat(succeed("devices")).contains("Gpu.open() finds no GPU.", "CUDA shows this process no device");
        } finally {
            if (usual == null) System.clearProperty("kernelsmith.backend");
            else System.setProperty("kernelsmith.backend", usual);
            StandIns.uninstall();
        }
    }

    @Test
    void mandelbrotDrawsTheSet() throws IOException {
        Path file = folder.resolve("set.png");
        assertThat(succeed("mandelbrot", file, "--size", "320x240"))
                .contains("on the device", "plain Java, one thread");
        BufferedImage image = ImageIO.read(file.toFile());
        assertThat(image.getRGB(image.getWidth() * 2 / 3, image.getHeight() / 2))
                .isEqualTo(0xFF000000);
        assertThat(image.getRGB(0, 0)).isEqualTo(0xFF000748);
    }

    @Test
    void divergenceShowsHalfTheLanesIdleAndThenNone() {
        assertThat(succeed("divergence", "--items", 1001))
                .containsPattern("side by side: (49|50)% of the lanes are idle")
                .contains("then odd items: 0% of the lanes are idle", "Scramble.java");
    }

    @Test
    void blurCountsItsWorkgroups() throws IOException {
        Path input = picture("full hd.png", 1920, 1080, BufferedImage.TYPE_BYTE_GRAY);
        Path output = folder.resolve("out.JPG");
        assertThat(succeed("blur", input, output)).contains("1920x1080, 8-bit grey", "120x68 groups");
        assertThat(ImageIO.read(output.toFile()).getHeight()).isEqualTo(1080);
    }

    @Test
    void blurNeverReplacesItsInput() throws IOException {
        Path input = picture("in.png", 3, 3, BufferedImage.TYPE_INT_RGB);
        byte[] before = Files.readAllBytes(input);
        Path link = Files.createLink(folder.resolve("link.png"), input);
        for (Path output : List.of(input, folder.resolve(".").resolve("in.png"), link)) {
            assertThat(fail("blur", input, output, "--force")).contains("is the input");
        }
        assertThat(input).hasBinaryContent(before);
    }

    @Test
    void aFailedBlurLeavesAnOldOutputAlone() throws IOException {
        Path output = Files.writeString(folder.resolve("out.jpg"), "old");
        assertThat(fail("blur", folder.resolve("absent.png"), output, "--force"))
                .contains("absent.png does not exist");
        assertThat(fail("blur", picture("clear.png", 3, 3, BufferedImage.TYPE_INT_ARGB), output, "--force"))
                .contains("transparency");
        assertThat(output).hasContent("old");
    }

    @Test
    void aFileIsReplacedOnlyByForce() throws IOException {
        Path input = picture("in.png", 3, 3, BufferedImage.TYPE_INT_RGB);
        Path output = Files.writeString(folder.resolve("out.png"), "old");
        assertThat(fail("pipeline", input, output)).contains("exists", "--force");
        assertThat(output).hasContent("old");
        assertThat(succeed("pipeline", input, output, "--force")).contains("after blur, sobel, equalise.");
        assertThat(ImageIO.read(output.toFile()).getWidth()).isEqualTo(3);
    }

    @Test
    void thePipelineKeepsSixteenBits() throws IOException {
        BufferedImage dim = new BufferedImage(4, 1, BufferedImage.TYPE_USHORT_GRAY);
        dim.getRaster().setPixels(0, 0, 4, 1, new int[] {40_003, 40_000, 40_001, 40_002});
        ImageIO.write(dim, "png", folder.resolve("in.png").toFile());
        succeed("pipeline", folder.resolve("in.png"), folder.resolve("out.png"), "--steps", "equalise");
        assertThat(ImageIO.read(folder.resolve("out.png").toFile()).getRaster().getPixels(0, 0, 4, 1, new int[4]))
                .containsExactly(65_535, 0, 21_845, 43_690);
    }

    @Test
    void orbitWritesAGifThatLoopsAndMoves() throws IOException {
        Path file = folder.resolve("film.gif");
        assertThat(succeed("orbit", file, "--particles", 301, "--frames", 3, "--size", "90x60"))
                .contains("100%");
        ImageReader reader = ImageIO.getImageReadersByFormatName("gif").next();
        try (ImageInputStream stream = ImageIO.createImageInputStream(file.toFile())) {
            reader.setInput(stream);
            assertThat(reader.getNumImages(true)).isEqualTo(3);
            assertThat(reader.read(0).getRGB(0, 0, 90, 60, null, 0, 90))
                    .contains(0xFFE89A48, 0xFF5C9CF0)
                    .isNotEqualTo(reader.read(2).getRGB(0, 0, 90, 60, null, 0, 90));
        }
        assertThat(Files.readString(file, StandardCharsets.ISO_8859_1)).containsOnlyOnce("NETSCAPE2.0");
        assertThat(fail("orbit", folder.resolve("film.mp4"))).contains("must end in .gif");
    }

    @Test
    void thePathTracerDrawsARedSphereUnderABlueSky() throws IOException {
        Path file = folder.resolve("scene.png");
        assertThat(succeed("pathtracer", file, "--size", "64x36", "--samples", 4))
                .contains("50%", "100%");
        BufferedImage image = ImageIO.read(file.toFile());
        Color sky = new Color(image.getRGB(32, 0));
        Color sphere = new Color(image.getRGB(15, 12));
        assertThat(sky.getBlue()).isGreaterThan(sky.getRed());
        assertThat(sphere.getRed()).isGreaterThan(2 * sphere.getBlue());
    }

    @Test
    void pricingSaysWhetherTheClosedFormIsMet() {
        assertThat(succeed("pricing", "--put", "--paths", 20_000))
                .containsPattern("closed form +5[.,]573526")
                .contains("is within 4");
        assertThat(succeed("pricing", "--strike", 200, "--paths", 100)).contains("is NOT within");
    }

    @Test
    void kmeansLabelsASpreadsheetsRows() throws IOException {
        Path input = Files.writeString(
                folder.resolve("in.csv"),
                "Ort;Höhe;Preis\r\nA;1,5;10\r\n\"B;b\";9,5;1.000\r\nC;;7\r\nD;2,5;20\r\n",
                Charset.forName("windows-1252"));
        Path output = folder.resolve("out.csv");
        Path plot = folder.resolve("plot.png");
        assertThat(succeed("kmeans", input, "-k", 2, "--output", output, "--plot", plot))
                .contains("windows-1252", "decimal commas", "): 4")
                .containsPattern("1 +2 +2 +15\\R +2 +1 +9.5 +1000\\R");
        assertThat(Files.readAllLines(output))
                .containsExactly(
                        "\uFEFFOrt;Höhe;Preis;cluster", "A;1,5;10;1", "\"B;b\";9,5;1.000;2", "C;;7;", "D;2,5;20;1");
        assertThat(ImageIO.read(plot.toFile()).getRGB(16, 384)).isNotEqualTo(0xFFFFFFFF);
        assertThat(fail("kmeans", input, "-k", 4)).contains("there are 3");
        assertThat(fail("kmeans", input, "--output", input, "--force")).contains("is the input");
    }

    @Test
    void kmeansShowsTheDigitsThatTellClustersApart() throws IOException {
        System.setProperty(DEVICE, "jvm");
        Path input =
                Files.writeString(folder.resolve("in.csv"), "time,fixed,none\n1700000000.5,0.1,0\n1700000009,0.1,0\n");
        assertThat(succeed("kmeans", input, "-k", 2)).containsPattern("1700000000\\.5 +0\\.1 +0\\R.* 1700000009 ");
    }

    @Test
    void solveWritesTheSolutionOfAUsersSystem() throws IOException {
        System.setProperty(DEVICE, "jvm");
        Path matrix = Files.writeString(
                folder.resolve("a.mtx"),
                "%%MatrixMarket matrix coordinate real symmetric\n2 2 3\n1 1 2\n2 1 1\n2 2 2\n");
        Path b = Files.writeString(folder.resolve("b.mtx"), "%%MatrixMarket matrix array real general\n2 1\n6\n6\n");
        Path x = folder.resolve("x.mtx");
        Path plot = folder.resolve("plot.svg");
        assertThat(succeed("solve", matrix, "--rhs", b, "--output", x, "--plot", plot))
                .contains("2 rows and 4 entries", "Converged after 1 step");
        assertThat(Files.readAllLines(x)).endsWith("2 1", "2.0", "2.0");
        assertThat(plot).content().contains("<polyline");
        assertThat(fail("solve", matrix, "--output", matrix, "--force")).contains("is the input");
        assertThat(fail("solve", "--mesh", 40, "--steps", 50, "--plot", plot, "--force"))
                .contains("has not reached --tolerance");
    }

    @Test
    void kmeansFindsTheFiveKindsInItsOwnData() {
        System.setProperty(DEVICE, "jvm");
        assertThat(succeed("kmeans")).containsPattern("(?s)( +\\d +[56]\\d\\d +\\S+ +\\S+\\R){5}");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            sharpen                     | 'sharpen'
            workgroups 3                | '3'
            mandelbrot a.png b.png      | 'b.png'
            mandelbrot --size 640       | not a size
            pathtracer --size 9000x100  | from 16 to 8192
            pathtracer --samples 0      | --samples must be from 1 to 100000, not 0
            pipeline --steps blur,sharp | 'sharp'
            orbit --particles many      | 'many'
            pricing --rate 5            | --rate must be from -0.1 to 0.5, not 5
            pricing --spot NaN          | not NaN
            solve a.mtx --mesh 8        | not both
            solve --plot plot.png       | must end in .svg
            kmeans -k 0                 | --clusters must be
            kmeans --encoding runes     | no encoding 'runes'
            kmeans --separator comma    | one character
            kmeans --output rows.xlsx   | must end in .csv
            """, quoteCharacter = '"')
    void aWrongArgumentIsNamed(String command, String complaint) {
        Outcome outcome = demo((Object[]) command.split(" "));
        assertThat(outcome.status()).isEqualTo(2);
        assertThat(outcome.err()).contains(complaint, "--help");
        assertThat(outcome.out()).isEmpty();
    }
}
