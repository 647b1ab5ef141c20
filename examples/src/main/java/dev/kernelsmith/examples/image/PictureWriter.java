package dev.kernelsmith.examples.image;

import dev.kernelsmith.examples.ExampleException;
import java.awt.image.BufferedImage;
import java.awt.image.Raster;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;
import java.util.Locale;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.IntStream;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageWriteParam;
import javax.imageio.ImageWriter;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;

/** Writes a PNG or JPEG file, as its name says. The file appears whole or not at all. */
public final class PictureWriter {
    private static final float JPEG_QUALITY = 0.92f;
    private static final int JPEG_MAX_SIDE = 65_500;

    private final Path file;
    private final Path folder;
    private final boolean jpeg;

    /** Refuses a bad name at once, before any work is done for it. */
    public PictureWriter(Path file) {
        String name = file.toString().toLowerCase(Locale.ROOT);
        jpeg = name.endsWith(".jpg") || name.endsWith(".jpeg");
        if (Files.isDirectory(file)) throw new ExampleException(file + " is a folder. Name a file in it.");
        if (!jpeg && !name.endsWith(".png")) throw new ExampleException(file + " must end in .png, .jpg or .jpeg.");
        folder = Objects.requireNonNull(file.toAbsolutePath().getParent());
        if (!Files.isDirectory(folder)) throw new ExampleException("The folder " + folder + " does not exist.");
        this.file = file;
    }

    /** Refuses to replace {@code input}, under whatever name or link. */
    public void requireOtherThan(Path input) {
        try {
            if (Files.exists(file) && Files.isSameFile(file, input)) {
                throw new ExampleException(file + " is the input. Name another file for the output.");
            }
        } catch (IOException e) {
            throw cannotWrite(e);
        }
    }

    /** Refuses a picture that the format cannot hold. */
    public void requireRoomFor(BufferedImage picture) {
        if (!jpeg) return;
        if (hasTransparency(picture)) {
            throw new ExampleException("The picture has transparency, which JPEG cannot hold. Name a .png file.");
        }
        if (Math.max(picture.getWidth(), picture.getHeight()) > JPEG_MAX_SIDE) {
            throw new ExampleException("JPEG holds at most " + JPEG_MAX_SIDE + " pixels a side. Name a .png file.");
        }
    }

    public void write(BufferedImage picture) {
        requireRoomFor(picture);
        Path partial = folder.resolve("." + UUID.randomUUID() + ".partial");
        try {
            try {
                encode(jpeg ? opaqueBytes(picture) : picture, partial);
                Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(partial);
            }
        } catch (IOException e) {
            throw cannotWrite(e);
        }
    }

    private void encode(BufferedImage picture, Path destination) throws IOException {
        ImageWriter writer =
                ImageIO.getImageWritersByFormatName(jpeg ? "jpeg" : "png").next();
        ImageWriteParam settings = writer.getDefaultWriteParam();
        if (jpeg) {
            settings.setCompressionMode(ImageWriteParam.MODE_EXPLICIT);
            settings.setCompressionQuality(JPEG_QUALITY);
        }
        try (OutputStream bytes = Files.newOutputStream(destination);
                ImageOutputStream stream = new MemoryCacheImageOutputStream(bytes)) {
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

    private ExampleException cannotWrite(IOException cause) {
        String reason = cause instanceof AccessDeniedException ? "permission denied" : cause.getMessage();
        return new ExampleException("Cannot write " + file + " (" + reason + ").", cause);
    }
}
