package dev.kernelsmith.examples.pathtracer;

import dev.kernelsmith.intrinsic.Float3;

/** A half line. Its direction has length 1. */
record Ray(Float3 origin, Float3 direction) {
    static Ray towards(Float3 origin, Float3 heading) {
        return new Ray(origin, unit(heading));
    }

    static Float3 unit(Float3 vector) {
        return vector.times(1 / vector.length());
    }

    Float3 at(float distance) {
        return origin.plus(direction.times(distance));
    }
}
