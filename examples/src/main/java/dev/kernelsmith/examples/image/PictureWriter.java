package dev.kernelsmith.examples.image;

import dev.kernelsmith.examples.ExampleException;
import dev.kernelsmith.examples.OutputFile;
import java.awt.image.BufferedImage;
import java.awt.image.Raster;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.stream.IntStream;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageWriteParam;
import javax.imageio.ImageWriter;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;

/** Writes a PNG or JPEG file, as its name says. */
public final class PictureWriter {
    private static final float JPEG_QUALITY = 0.92f;
    private static final int JPEG_MAX_SIDE = 65_500;

    private final OutputFile file;
    private final boolean jpeg;

    /** Refuses a bad name at once, before any work is done for it. */
    public PictureWriter(OutputFile file) {
        this.file = file;
        jpeg = file.endsWith(".jpg", ".jpeg");
        if (!jpeg && !file.endsWith(".png")) throw new ExampleException(file + " must end in .png, .jpg or .jpeg.");
    }

    public void write(BufferedImage picture) {
        requireRoomFor(picture);
        file.write(bytes -> encode(jpeg ? opaqueBytes(picture) : picture, bytes));
    }

    @Override
    public String toString() {
        return file.toString();
    }

    private void requireRoomFor(BufferedImage picture) {
        if (!jpeg) return;
        if (hasTransparency(picture)) {
            throw new ExampleException("The picture has transparency, which JPEG cannot hold. Name a .png file.");
        }
        if (Math.max(picture.getWidth(), picture.getHeight()) > JPEG_MAX_SIDE) {
            throw new ExampleException("JPEG holds at most " + JPEG_MAX_SIDE + " pixels a side. Name a .png file.");
        }
    }

    private void encode(BufferedImage picture, OutputStream bytes) throws IOException {
        ImageWriter writer =
                ImageIO.getImageWritersByFormatName(jpeg ? "jpeg" : "png").next();
        ImageWriteParam settings = writer.getDefaultWriteParam();
        if (jpeg) {
            settings.setCompressionMode(ImageWriteParam.MODE_EXPLICIT);
            settings.setCompressionQuality(JPEG_QUALITY);
        }
        try (ImageOutputStream stream = new MemoryCacheImageOutputStream(bytes)) {
            writer.setOutput(stream);
            writer.write(null, new IIOImage(picture, null, null), settings);
        } finally {
            writer.dispose();
        }
    }

    private static boolean hasTransparency(BufferedImage picture) {
        Raster alpha = picture.getAlphaRaster();
        if (alpha == null) return false;
        int[] row = new int[alpha.getWidth()];
        int opaque = Pictures.maximum(picture);
        return IntStream.range(0, alpha.getHeight())
                .anyMatch(y -> Arrays.stream(alpha.getSamples(0, y, row.length, 1, 0, row))
                        .anyMatch(sample -> sample != opaque));
    }

    private static BufferedImage opaqueBytes(BufferedImage picture) {
        int width = picture.getWidth();
        BufferedImage result = Pictures.blank(width, picture.getHeight(), Pictures.isGrey(picture), false, false);
        float scale = 255f / Pictures.maximum(picture);
        int[] row = new int[width];
        for (int y = 0; y < picture.getHeight(); y++) {
            for (int band = 0; band < result.getRaster().getNumBands(); band++) {
                picture.getRaster().getSamples(0, y, width, 1, band, row);
                Arrays.setAll(row, x -> Math.round(row[x] * scale));
                result.getRaster().setSamples(0, y, width, 1, band, row);
            }
        }
        return result;
    }
}
