package dev.kernelsmith.examples.image;

import java.awt.image.BufferedImage;
import java.awt.image.DataBuffer;
import java.awt.image.Raster;
import java.awt.image.WritableRaster;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.zip.CRC32;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageTypeSpecifier;
import javax.imageio.ImageWriter;
import javax.imageio.stream.ImageOutputStream;

/** Makes picture files byte by byte, with the parts that cameras and editors add. */
final class Samples {
    private static final int JPEG_START = 2;
    private static final int PNG_START = 33;

    private Samples() {}

    static byte[] encode(BufferedImage image, String format) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        ImageIO.write(image, format, bytes);
        return bytes.toByteArray();
    }

    static byte[] withOrientation(byte[] jpeg, int orientation) {
        String tiff = "4d4d002a00000008" + "0001" + "0112000300000001" + "%04x0000".formatted(orientation) + "00000000";
        return insert(jpeg, JPEG_START, HexFormat.of().parseHex("ffe10022" + "457869660000" + tiff));
    }

    /** One flat colour as Adobe stores it: inverted, and marked as CMYK. */
    static byte[] cmykJpeg(int... inks) throws IOException {
        WritableRaster raster = Raster.createInterleavedRaster(DataBuffer.TYPE_BYTE, 8, 8, 4, null);
        for (int band = 0; band < 4; band++) {
            int[] samples = new int[64];
            Arrays.fill(samples, 255 - inks[band]);
            raster.setSamples(0, 0, 8, 8, band, samples);
        }
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        ImageWriter writer = ImageIO.getImageWritersByFormatName("jpeg").next();
        try (ImageOutputStream stream = ImageIO.createImageOutputStream(bytes)) {
            writer.setOutput(stream);
            writer.write(new IIOImage(raster, null, null));
        }
        return insert(bytes.toByteArray(), JPEG_START, HexFormat.of().parseHex("ffee000e41646f626500640000000000"));
    }

    /** Two pixels of grey in fewer than 8 bits. */
    static byte[] shallowGreyPng(int bits, int first, int second) throws IOException {
        BufferedImage image = ImageTypeSpecifier.createGrayscale(bits, DataBuffer.TYPE_BYTE, false)
                .createBufferedImage(2, 1);
        image.getRaster().setPixels(0, 0, 2, 1, new int[] {first, second});
        return encode(image, "png");
    }

    /** Rewrites the frame header of a baseline JPEG. */
    static byte[] withCoding(byte[] jpeg, int marker, int bits) {
        int frame = new String(jpeg, StandardCharsets.ISO_8859_1).indexOf("\u00FF\u00C0");
        byte[] changed = jpeg.clone();
        changed[frame + 1] = (byte) marker;
        changed[frame + 4] = (byte) bits;
        return changed;
    }

    static byte[] withChunk(byte[] png, String type, byte[] data) {
        ByteBuffer chunk = ByteBuffer.allocate(data.length + 12);
        chunk.putInt(data.length).put(type.getBytes(StandardCharsets.US_ASCII)).put(data);
        CRC32 crc = new CRC32();
        crc.update(chunk.array(), 4, data.length + 4);
        return insert(png, PNG_START, chunk.putInt((int) crc.getValue()).array());
    }

    private static byte[] insert(byte[] file, int position, byte[] part) {
        return ByteBuffer.allocate(file.length + part.length)
                .put(file, 0, position)
                .put(part)
                .put(file, position, file.length - position)
                .array();
    }
}
