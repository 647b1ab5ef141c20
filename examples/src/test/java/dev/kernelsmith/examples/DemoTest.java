package dev.kernelsmith.examples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.GpuInfo;
import dev.kernelsmith.runtime.GpuOptions;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DemoTest {
    private static final String DEVICE = "kernelsmith.device";

    private final String deviceOfTheRun = System.getProperty(DEVICE);

    @TempDir
    Path folder;

    private record Outcome(int status, String out, String err) {}

    private static Outcome demo(Object... args) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        int status =
                Demo.run(Stream.of(args).map(Object::toString).toList(), new PrintStream(out), new PrintStream(err));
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
    void workgroupsRunOnAWebGpuAdapter() {
        System.clearProperty(DEVICE);
        String out = succeed("workgroups");
        assertThat(out).containsPattern("Device: .*\\((Vulkan|Metal|DX12|D3D12)\\)");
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
    void mandelbrotDrawsTheSet() throws IOException {
        Path file = folder.resolve("set.png");
        assertThat(succeed("mandelbrot", file)).contains("on the device", "plain Java, one thread");
        BufferedImage image = ImageIO.read(file.toFile());
        assertThat(image.getRGB(image.getWidth() * 2 / 3, image.getHeight() / 2))
                .isEqualTo(0xFF000000);
        assertThat(image.getRGB(0, 0)).isEqualTo(0xFF000748);
    }

    @Test
    void divergenceShowsHalfTheLanesIdleAndThenNone() {
        assertThat(succeed("divergence"))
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
            assertThat(fail("blur", input, output)).contains("is the input");
        }
        assertThat(input).hasBinaryContent(before);
    }

    @Test
    void aFailedBlurLeavesAnOldOutputAlone() throws IOException {
        Path output = Files.writeString(folder.resolve("out.jpg"), "old");
        assertThat(fail("blur", folder.resolve("absent.png"), output)).contains("absent.png does not exist");
        assertThat(fail("blur", picture("clear.png", 3, 3, BufferedImage.TYPE_INT_ARGB), output))
                .contains("transparency");
        assertThat(output).hasContent("old");
    }

    @ParameterizedTest
    @ValueSource(strings = {"sharpen", "blur", "blur in.png", "workgroups 3", "devices all", "mandelbrot a.png b.png"})
    void aWrongCommandGetsTheUsage(String command) {
        Outcome outcome = demo((Object[]) command.split(" "));
        assertThat(outcome.status()).isEqualTo(2);
        assertThat(outcome.err()).contains("Cannot run '" + command + "'", "blur IN OUT");
    }
}
