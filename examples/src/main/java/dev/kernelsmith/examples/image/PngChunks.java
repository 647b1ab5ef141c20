package dev.kernelsmith.examples.image;

import java.awt.color.ICC_Profile;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import java.util.zip.CRC32;
import java.util.zip.InflaterInputStream;
import javax.imageio.metadata.IIOMetadata;
import javax.imageio.metadata.IIOMetadataNode;
import org.w3c.dom.NodeList;

/** The chunks of a PNG file that ImageIO reads but does not act on. */
final class PngChunks {
    private static final int SIGNATURE_BYTES = 8;
    private static final int END = 0x49454E44; // IEND

    private final IIOMetadataNode tree;

    PngChunks(IIOMetadata metadata) {
        tree = (IIOMetadataNode) metadata.getAsTree("javax_imageio_png_1.0");
    }

    /** ImageIO does not look at the checksums, and can decode a damaged file into other pixels. */
    static void requireIntact(byte[] file) throws IOException {
        ByteBuffer chunks = ByteBuffer.wrap(file).position(SIGNATURE_BYTES);
        int type = 0;
        while (type != END) {
            int length = chunks.remaining() < 3 * Integer.BYTES ? -1 : chunks.getInt();
            if (length < 0 || length > chunks.remaining() - 2 * Integer.BYTES) throw new IOException("it ends early");
            int start = chunks.position();
            type = chunks.getInt();
            CRC32 checksum = new CRC32();
            checksum.update(file, start, Integer.BYTES + length);
            int stored = chunks.position(chunks.position() + length).getInt();
            if (stored != (int) checksum.getValue()) throw new IOException("a checksum is wrong");
        }
    }

    boolean isAnimated() {
        NodeList unknown = tree.getElementsByTagName("UnknownChunk");
        return IntStream.range(0, unknown.getLength())
                .anyMatch(i ->
                        ((IIOMetadataNode) unknown.item(i)).getAttribute("type").equals("acTL"));
    }

    /** The 8-bit grey that is transparent in a file of 1, 2 or 4 bits, where ImageIO misses it. */
    OptionalInt transparentGrey() {
        IIOMetadataNode header =
                (IIOMetadataNode) tree.getElementsByTagName("IHDR").item(0);
        int bits = Integer.parseInt(header.getAttribute("bitDepth"));
        NodeList chunks = tree.getElementsByTagName("tRNS_Grayscale");
        if (bits >= Byte.SIZE || chunks.getLength() == 0) return OptionalInt.empty();
        int stored = Integer.parseInt(((IIOMetadataNode) chunks.item(0)).getAttribute("gray"));
        return OptionalInt.of(stored * 255 / ((1 << bits) - 1));
    }

    Optional<ICC_Profile> colourProfile() throws IOException {
        NodeList chunks = tree.getElementsByTagName("iCCP");
        if (chunks.getLength() == 0) return Optional.empty();
        byte[] compressed = (byte[]) ((IIOMetadataNode) chunks.item(0)).getUserObject();
        try (InputStream profile = new InflaterInputStream(new ByteArrayInputStream(compressed))) {
            return Optional.of(ICC_Profile.getInstance(profile.readAllBytes()));
        }
    }
}
