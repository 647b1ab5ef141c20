package dev.kernelsmith.examples.image;

import dev.kernelsmith.examples.ExampleException;
import dev.kernelsmith.examples.OutputFile;
import java.awt.image.BufferedImage;
import java.awt.image.DataBuffer;
import java.awt.image.IndexColorModel;
import java.util.function.IntFunction;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageTypeSpecifier;
import javax.imageio.ImageWriteParam;
import javax.imageio.ImageWriter;
import javax.imageio.metadata.IIOMetadata;
import javax.imageio.metadata.IIOMetadataNode;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;

/** Writes an animated GIF that loops. */
public final class GifWriter {
    private static final String FORMAT = "javax_imageio_gif_image_1.0";
    private static final int HUNDREDTHS_A_FRAME = 6;
    private static final byte[] LOOP_FOR_EVER = {1, 0, 0};

    private final OutputFile file;

    /** Refuses a bad name at once, before any work is done for it. */
    public GifWriter(OutputFile file) {
        if (!file.endsWith(".gif")) throw new ExampleException(file + " must end in .gif.");
        this.file = file;
    }

    /** Asks for one frame after another, each a byte for every pixel that indexes the palette of {@code 0xRRGGBB}. */
    public void write(int width, int height, int[] palette, int frames, IntFunction<byte[]> frame) {
        IndexColorModel colours =
                new IndexColorModel(Byte.SIZE, palette.length, palette, 0, false, -1, DataBuffer.TYPE_BYTE);
        BufferedImage image = new BufferedImage(width, height, BufferedImage.TYPE_BYTE_INDEXED, colours);
        file.write(bytes -> {
            ImageWriter writer = ImageIO.getImageWritersByFormatName("gif").next();
            ImageWriteParam settings = writer.getDefaultWriteParam();
            settings.setProgressiveMode(ImageWriteParam.MODE_DISABLED);
            try (ImageOutputStream stream = new MemoryCacheImageOutputStream(bytes)) {
                writer.setOutput(stream);
                writer.prepareWriteSequence(null);
                for (int number = 0; number < frames; number++) {
                    image.getRaster().setDataElements(0, 0, width, height, frame.apply(number));
                    IIOMetadata metadata = writer.getDefaultImageMetadata(new ImageTypeSpecifier(image), settings);
                    metadata.mergeTree(FORMAT, timing(metadata, number == 0));
                    writer.writeToSequence(new IIOImage(image, null, metadata), settings);
                    stream.flush();
                }
                writer.endWriteSequence();
            } finally {
                writer.dispose();
            }
        });
    }

    @Override
    public String toString() {
        return file.toString();
    }

    private static IIOMetadataNode timing(IIOMetadata metadata, boolean first) {
        IIOMetadataNode tree = (IIOMetadataNode) metadata.getAsTree(FORMAT);
        IIOMetadataNode control = (IIOMetadataNode)
                tree.getElementsByTagName("GraphicControlExtension").item(0);
        control.setAttribute("delayTime", Integer.toString(HUNDREDTHS_A_FRAME));
        if (first) {
            IIOMetadataNode loop = new IIOMetadataNode("ApplicationExtension");
            loop.setAttribute("applicationID", "NETSCAPE");
            loop.setAttribute("authenticationCode", "2.0");
            loop.setUserObject(LOOP_FOR_EVER);
            tree.appendChild(new IIOMetadataNode("ApplicationExtensions")).appendChild(loop);
        }
        return tree;
    }
}
