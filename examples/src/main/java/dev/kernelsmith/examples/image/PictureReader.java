package dev.kernelsmith.examples.image;

import dev.kernelsmith.examples.ExampleException;
import java.awt.color.ColorSpace;
import java.awt.color.ICC_Profile;
import java.awt.image.BufferedImage;
import java.awt.image.ColorConvertOp;
import java.awt.image.ColorModel;
import java.awt.image.IndexColorModel;
import java.awt.image.WritableRaster;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import javax.imageio.stream.ImageInputStream;
import javax.imageio.stream.MemoryCacheImageInputStream;

/** Reads a PNG or JPEG file, whatever its name, as a viewer shows it: upright, and in the form of {@link Pictures}. */
public final class PictureReader {
    /** Four samples of each pixel must fit one array. */
    private static final long MAX_PIXELS = Integer.MAX_VALUE / 4;

    /** The JPEG decoder only warns of missing data, and paints the rest grey. */
    private static final Pattern DAMAGE = Pattern.compile("(?i)premature end|bad huffman|instead of RST|truncated");

    private PictureReader() {}

    public static BufferedImage read(Path file) {
        byte[] bytes = load(file);
        try (ImageInputStream stream = new MemoryCacheImageInputStream(new ByteArrayInputStream(bytes))) {
            ImageReader reader = readerFor(file, stream);
            try {
                return Orientation.turnUpright(decode(file, reader), Orientation.of(bytes));
            } finally {
                reader.dispose();
            }
        } catch (ExampleException e) {
            throw e;
        } catch (IOException | RuntimeException e) {
            // The decoders throw all kinds of exceptions at damaged files, and wrap even a lack of memory.
            if (e.getCause() instanceof OutOfMemoryError noMemory) throw noMemory;
            throw new ExampleException(file + " is damaged or cut short (" + e.getMessage() + ").", e);
        }
    }

    private static byte[] load(Path file) {
        if (Files.isDirectory(file)) throw new ExampleException(file + " is a folder, not a picture.");
        try {
            return Files.readAllBytes(file);
        } catch (NoSuchFileException e) {
            throw new ExampleException(file + " does not exist.", e);
        } catch (IOException e) {
            throw new ExampleException("Cannot read " + file + " (" + e + ").", e);
        }
    }

    private static ImageReader readerFor(Path file, ImageInputStream stream) throws IOException {
        Iterator<ImageReader> readers = ImageIO.getImageReaders(stream);
        if (!readers.hasNext())
            throw new ExampleException(file + " is not a PNG or JPEG file, whatever its name says.");
        ImageReader reader = readers.next();
        String format = reader.getFormatName().toUpperCase(Locale.ROOT);
        if (!format.equals("PNG") && !format.equals("JPEG")) {
            throw new ExampleException(file + " is a " + format + " file. Save it as PNG or JPEG.");
        }
        reader.setInput(stream);
        return reader;
    }

    private static BufferedImage decode(Path file, ImageReader reader) throws IOException {
        if ((long) reader.getWidth(0) * reader.getHeight(0) > MAX_PIXELS) {
            throw new ExampleException("%s is %dx%d, and the limit is %d pixels."
                    .formatted(file, reader.getWidth(0), reader.getHeight(0), MAX_PIXELS));
        }
        List<String> warnings = new ArrayList<>();
        reader.addIIOReadWarningListener((source, warning) -> warnings.add(warning));
        BufferedImage picture = unpack(reader.read(0));
        for (String warning : warnings) {
            if (DAMAGE.matcher(warning).find()) throw new IOException(warning);
        }
        if (reader.getFormatName().equalsIgnoreCase("png")) {
            PngChunks chunks = new PngChunks(reader.getImageMetadata(0));
            if (chunks.isAnimated()) throw new ExampleException(file + " is animated. Save one frame of it.");
            chunks.colourProfile().ifPresent(profile -> convertToSrgb(picture, profile));
        }
        return picture;
    }

    /** Copies samples as they are where it can, because {@code getRGB} drops bits and brightens greys. */
    private static BufferedImage unpack(BufferedImage image) {
        int width = image.getWidth();
        int height = image.getHeight();
        ColorModel model = image.getColorModel();
        boolean plain = !(model instanceof IndexColorModel)
                && (Pictures.isGrey(image) || model.getColorSpace().isCS_sRGB());
        BufferedImage picture = plain
                ? Pictures.blankLike(image, width, height)
                : Pictures.blank(width, height, false, model.hasAlpha(), false);
        if (plain) {
            picture.getRaster().setRect(image.getRaster());
            return picture;
        }
        int[] row = new int[width];
        for (int y = 0; y < height; y++) {
            picture.setRGB(0, y, width, 1, image.getRGB(0, y, width, 1, row, 0, width), 0, width);
        }
        return picture;
    }

    private static void convertToSrgb(BufferedImage picture, ICC_Profile profile) {
        if (Pictures.isGrey(picture) || profile.getColorSpaceType() != ColorSpace.TYPE_RGB) return;
        WritableRaster colours = picture.getRaster()
                .createWritableChild(0, 0, picture.getWidth(), picture.getHeight(), 0, 0, new int[] {0, 1, 2});
        ICC_Profile[] route = {profile, ICC_Profile.getInstance(ColorSpace.CS_sRGB)};
        BufferedImage opaque =
                Pictures.blank(picture.getWidth(), picture.getHeight(), false, false, Pictures.isDeep(picture));
        opaque.getRaster().setRect(colours);
        colours.setRect(new ColorConvertOp(route, null).filter(opaque.getRaster(), opaque.getRaster()));
    }
}
