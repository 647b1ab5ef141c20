package dev.kernelsmith.examples.pathtracer;

import dev.kernelsmith.algorithms.Threefry;
import dev.kernelsmith.intrinsic.FastMath;
import dev.kernelsmith.intrinsic.Float3;

/** The random numbers of one path. They have no state: each is asked for by its number. */
record Dice(int sample, int pixel) {
    float uniform(int draw) {
        return Threefry.uniform(sample, pixel, draw);
    }

    /** A unit vector in any direction. It uses this draw and the next. */
    Float3 direction(int draw) {
        float z = 2 * uniform(draw) - 1;
        float angle = (2 * uniform(draw + 1) - 1) * (float) Math.PI;
        float ring = (float) Math.sqrt(1 - z * z);
        return new Float3(ring * FastMath.cos(angle), ring * FastMath.sin(angle), z);
    }
}
