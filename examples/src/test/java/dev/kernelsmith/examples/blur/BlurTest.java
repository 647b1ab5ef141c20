package dev.kernelsmith.examples.blur;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.GpuException;
import dev.kernelsmith.runtime.GpuOptions;
import dev.kernelsmith.runtime.GpuOptions.Device;
import java.awt.image.BufferedImage;
import java.awt.image.Raster;
import java.util.Random;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BlurTest {
    private static Gpu gpu;

    @BeforeAll
    static void open() {
        try {
            gpu = Gpu.open(GpuOptions.defaults().withDevice(Device.GPU));
        } catch (GpuException noGpu) {
            gpu = Gpu.open(GpuOptions.defaults().withDevice(Device.SOFTWARE));
        }
    }

    @AfterAll
    static void close() {
        gpu.close();
    }

    private static BufferedImage noise(int width, int height) {
        BufferedImage image = new BufferedImage(width, height, BufferedImage.TYPE_USHORT_GRAY);
        int[] samples = new Random(1).ints((long) width * height, 0, 65_536).toArray();
        image.getRaster().setPixels(0, 0, width, height, samples);
        return image;
    }

    /** The definition, in one step and in doubles. */
    private static double convolve(Raster raster, int x, int y) {
        double sum = 0;
        double total = 0;
        for (int dy = -8; dy <= 8; dy++) {
            for (int dx = -8; dx <= 8; dx++) {
                double weight = Math.exp(-(dx * dx + dy * dy) / 18.0);
                int column = Math.min(Math.max(x + dx, 0), raster.getWidth() - 1);
                int row = Math.min(Math.max(y + dy, 0), raster.getHeight() - 1);
                sum += weight * raster.getSample(column, row, 0);
                total += weight;
            }
        }
        return sum / total;
    }

    @ParameterizedTest
    @CsvSource({"1, 1, 9999", "1, 40, 9999", "16, 16, 9999", "37, 33, 9999", "37, 33, 400", "37, 33, 1"})
    void itIsAGaussianAtEverySizeAndInStrips(int width, int height, int stripPixels) {
        BufferedImage picture = noise(width, height);
        Raster blurred = Blur.blur(gpu, picture, stripPixels).getRaster();
        for (int y = 0; y < height; y++) {
            for (int x = 0; x < width; x++) {
                assertThat(blurred.getSampleDouble(x, y, 0))
                        .isCloseTo(convolve(picture.getRaster(), x, y), within(0.6));
            }
        }
    }

    @Test
    void theColourOfInvisiblePixelsDoesNotBleed() {
        BufferedImage picture = new BufferedImage(40, 1, BufferedImage.TYPE_4BYTE_ABGR);
        for (int x = 0; x < 40; x++) picture.setRGB(x, 0, x < 20 ? 0xFFFF0000 : 0x0000FF00);
        BufferedImage blurred = Blur.blur(gpu, picture, 9999);
        assertThat(blurred.getRGB(0, 0)).isEqualTo(0xFFFF0000);
        assertThat(blurred.getRGB(20, 0) & 0xFFFFFF).isEqualTo(0xFF0000);
        assertThat(blurred.getRGB(20, 0) >>> 24).isBetween(100, 127);
        assertThat(blurred.getRGB(39, 0)).isZero();
    }
}
