package dev.kernelsmith.examples.pathtracer;

import dev.kernelsmith.intrinsic.Float3;

/** How a surface turns light. */
enum Finish {
    PAINT(1),
    TILES(1),
    MIRROR(0),
    BRUSHED(0.25f),
    GLASS(0);

    private static final float GLASS_INDEX = 1.5f;

    private final float roughness;

    Finish(float roughness) {
        this.roughness = roughness;
    }

    boolean isMatte() {
        return roughness == 1;
    }

    /** Where a ray goes on, given a random unit vector and a random number from 0 to 1. */
    Float3 scatter(Float3 direction, Float3 normal, Float3 wobble, float chance) {
        return switch (this) {
            case PAINT, TILES -> normal.plus(wobble.times(0.999f)); // never quite zero
            case MIRROR, BRUSHED -> reflect(direction, normal).plus(wobble.times(roughness));
            case GLASS -> refract(direction, normal, chance);
        };
    }

    private static Float3 reflect(Float3 direction, Float3 normal) {
        return direction.minus(normal.times(2 * direction.dot(normal)));
    }

    /** Snell's law, with Schlick's estimate of the share that is reflected instead. */
    private static Float3 refract(Float3 direction, Float3 normal, float chance) {
        boolean entering = direction.dot(normal) < 0;
        Float3 facing = entering ? normal : normal.times(-1);
        float ratio = entering ? 1 / GLASS_INDEX : GLASS_INDEX;
        float cosine = -direction.dot(facing);
        float bentCosineSquared = 1 - ratio * ratio * (1 - cosine * cosine);
        float grazing = 1 - cosine;
        float reflected = 0.04f + 0.96f * grazing * grazing * grazing * grazing * grazing;
        if (bentCosineSquared < 0 || chance < reflected) return reflect(direction, facing);
        return direction.times(ratio).plus(facing.times(ratio * cosine - (float) Math.sqrt(bentCosineSquared)));
    }
}
