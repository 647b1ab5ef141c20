package dev.kernelsmith.examples.image;

import java.awt.Transparency;
import java.awt.color.ColorSpace;
import java.awt.image.BufferedImage;
import java.awt.image.ColorModel;
import java.awt.image.ComponentColorModel;
import java.awt.image.DataBuffer;

/** Images in the one form that the examples use: grey or sRGB, then alpha if any, with 8 or 16 bits a sample. */
public final class Pictures {
    private Pictures() {}

    public static BufferedImage blank(int width, int height, boolean grey, boolean alpha, boolean deep) {
        ColorModel model = new ComponentColorModel(
                ColorSpace.getInstance(grey ? ColorSpace.CS_GRAY : ColorSpace.CS_sRGB),
                alpha,
                false,
                alpha ? Transparency.TRANSLUCENT : Transparency.OPAQUE,
                deep ? DataBuffer.TYPE_USHORT : DataBuffer.TYPE_BYTE);
        return new BufferedImage(model, model.createCompatibleWritableRaster(width, height), false, null);
    }

    /** A picture of pixels that are packed as {@code 0xRRGGBB}, row after row. */
    public static BufferedImage ofRgb(int width, int height, int[] pixels) {
        BufferedImage picture = new BufferedImage(width, height, BufferedImage.TYPE_INT_RGB);
        picture.setRGB(0, 0, width, height, pixels, 0, width);
        return picture;
    }

    static BufferedImage blankLike(BufferedImage picture, int width, int height) {
        return blank(width, height, isGrey(picture), picture.getColorModel().hasAlpha(), isDeep(picture));
    }

    public static String describe(BufferedImage picture) {
        return (isDeep(picture) ? "16-bit " : "8-bit ")
                + (isGrey(picture) ? "grey" : "colour")
                + (picture.getColorModel().hasAlpha() ? " with alpha" : "");
    }

    static boolean isGrey(BufferedImage picture) {
        return picture.getColorModel().getNumColorComponents() == 1;
    }

    public static boolean isDeep(BufferedImage picture) {
        return picture.getColorModel().getComponentSize(0) > Byte.SIZE;
    }

    /** The value of a sample at full brightness, or of an opaque pixel's alpha. */
    public static int maximum(BufferedImage picture) {
        return (1 << picture.getColorModel().getComponentSize(0)) - 1;
    }
}
