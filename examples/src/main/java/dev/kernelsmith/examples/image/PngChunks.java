package dev.kernelsmith.examples.image;

import java.awt.color.ICC_Profile;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.zip.InflaterInputStream;
import javax.imageio.metadata.IIOMetadata;
import javax.imageio.metadata.IIOMetadataNode;
import org.w3c.dom.NodeList;

/** The chunks of a PNG file that ImageIO reads but does not act on. */
final class PngChunks {
    private final IIOMetadataNode tree;

    PngChunks(IIOMetadata metadata) {
        tree = (IIOMetadataNode) metadata.getAsTree("javax_imageio_png_1.0");
    }

    boolean isAnimated() {
        NodeList unknown = tree.getElementsByTagName("UnknownChunk");
        return IntStream.range(0, unknown.getLength())
                .anyMatch(i ->
                        ((IIOMetadataNode) unknown.item(i)).getAttribute("type").equals("acTL"));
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
