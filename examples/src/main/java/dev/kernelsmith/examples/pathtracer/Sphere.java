package dev.kernelsmith.examples.pathtracer;

import dev.kernelsmith.intrinsic.Float3;

/** The one shape in the scene. */
record Sphere(Float3 centre, float radius, Finish finish, Float3 colour) {
    static final float MISS = Float.MAX_VALUE;

    /** A ray that leaves a surface must not hit it again through rounding. */
    private static final float NEAREST = 0.005f;

    /** How far along the ray this sphere is, or {@link #MISS}. */
    float distanceAlong(Ray ray) {
        Float3 toCentre = centre.minus(ray.origin());
        float middle = toCentre.dot(ray.direction());
        float halfChordSquared = middle * middle - toCentre.dot(toCentre) + radius * radius;
        if (halfChordSquared < 0) return MISS;
        float halfChord = (float) Math.sqrt(halfChordSquared);
        if (middle - halfChord > NEAREST) return middle - halfChord;
        return middle + halfChord > NEAREST ? middle + halfChord : MISS;
    }

    Float3 normalAt(Float3 point) {
        return Ray.unit(point.minus(centre));
    }

    Float3 colourAt(Float3 point) {
        boolean darkTile = finish == Finish.TILES && ((Math.round(point.x()) + Math.round(point.z())) & 1) == 0;
        return darkTile ? colour.times(0.45f) : colour;
    }
}
