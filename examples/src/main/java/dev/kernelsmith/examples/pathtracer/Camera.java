package dev.kernelsmith.examples.pathtracer;

import dev.kernelsmith.intrinsic.Float3;

/** A pinhole. From the eye, {@code topLeft} points at the picture's corner, and the others span one pixel. */
record Camera(Float3 eye, Float3 topLeft, Float3 right, Float3 down, int width) {
    private static final float VIEW_WIDTH = 0.72f;

    static Camera looking(Float3 eye, Float3 target, int width, int height) {
        Float3 ahead = Ray.unit(target.minus(eye));
        Float3 right = Ray.unit(ahead.cross(new Float3(0, 1, 0))).times(VIEW_WIDTH / width);
        Float3 down = ahead.cross(right);
        return new Camera(eye, ahead.minus(right.times(width / 2f)).minus(down.times(height / 2f)), right, down, width);
    }

    /** The ray through a point of a pixel, whose place in it goes from 0 to 1 each way. */
    Ray through(int pixel, float across, float downwards) {
        int column = pixel % width;
        int row = pixel / width;
        return Ray.towards(eye, topLeft.plus(right.times(column + across)).plus(down.times(row + downwards)));
    }
}
