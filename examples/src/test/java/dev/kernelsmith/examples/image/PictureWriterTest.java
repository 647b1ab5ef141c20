package dev.kernelsmith.examples.image;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.kernelsmith.examples.OutputFile;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PictureWriterTest {
    @TempDir
    Path folder;

    private static PictureWriter writer(Path file) {
        return new PictureWriter(new OutputFile(file, true));
    }

    @Test
    void aDeepPictureWithOpaqueAlphaBecomesAJpeg() throws IOException {
        BufferedImage picture = Pictures.blank(1, 1, true, true, true);
        picture.getRaster().setPixel(0, 0, new int[] {100 * 257, 65_535});
        Path file = Files.writeString(folder.resolve("out.jpeg"), "old");
        writer(file).write(picture);
        assertThat(ImageIO.read(file.toFile()).getRaster().getSample(0, 0, 0)).isCloseTo(100, within(1));
        assertThat(folder.toFile().list()).containsExactly("out.jpeg");
    }

    @Test
    void aBadNameIsRefusedAtOnce() {
        assertThatThrownBy(() -> writer(folder.resolve("out.bmp"))).hasMessageContaining("must end in .png");
    }

    @Test
    void aPictureTooWideForJpegIsRefused() {
        BufferedImage panorama = Pictures.blank(70_000, 1, true, false, false);
        assertThatThrownBy(() -> writer(folder.resolve("out.jpg")).write(panorama))
                .hasMessageContaining("at most 65500");
        assertThat(folder).isEmptyDirectory();
    }
}
