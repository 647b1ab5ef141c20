package dev.kernelsmith.examples.orbit;

import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.intrinsic.Atomics;
import dev.kernelsmith.intrinsic.Float3;
import java.util.Arrays;

/** Draws the particles on the device, so that a frame comes back as one byte a pixel. */
final class Telescope {
    private static final float FIELD_WIDTH = 9;

    /** A pixel shows how many stars of each galaxy it holds, from none to one less than this. */
    private static final int SHADES = 4;

    private Telescope() {}

    /** Many stars may fall on one pixel, so they are counted atomically. */
    @Kernel
    static void expose(@GlobalId int i, int width, int height, Particle[] particles, int[] counts) {
        Float3 position = particles[i].position().times(width / FIELD_WIDTH);
        int x = Math.round(width / 2f + position.x());
        int y = Math.round(height / 2f - position.y());
        if (x >= 0 && x < width && y >= 0 && y < height) {
            Atomics.add(counts, 2 * (y * width + x) + particles[i].galaxy(), 1);
        }
    }

    @Kernel
    static void develop(@GlobalId int pixel, int[] counts, byte[] frame) {
        int first = Math.min(counts[2 * pixel], SHADES - 1);
        int second = Math.min(counts[2 * pixel + 1], SHADES - 1);
        frame[pixel] = (byte) (first * SHADES + second);
    }

    /** The first galaxy is amber and the second blue. Crowded pixels tend to white. */
    static int[] palette() {
        int[] amber = {0x060812, 0xE89A48, 0xFFD08C, 0xFFF6DC};
        int[] blue = {0x060812, 0x5C9CF0, 0xA4D0FF, 0xE6F6FF};
        int[] palette = new int[SHADES * SHADES];
        Arrays.setAll(palette, i -> i < SHADES ? blue[i] : i % SHADES == 0 ? amber[i / SHADES] : 0xFFFFFF);
        return palette;
    }
}
