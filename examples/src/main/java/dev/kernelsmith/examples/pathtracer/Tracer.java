package dev.kernelsmith.examples.pathtracer;

import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.intrinsic.Float3;

/** Follows light backwards, from the eye through its bounces to the sky. */
final class Tracer {
    private static final int BOUNCES = 8;
    private static final Float3 TO_SUN = Ray.unit(new Float3(-0.8f, 0.7f, 0.3f));
    private static final float SUN_RADIUS = 0.09f;
    private static final Float3 SUNLIGHT = new Float3(1.45f, 1.15f, 0.75f);
    private static final Float3 HORIZON = new Float3(0.95f, 0.85f, 0.75f);
    private static final Float3 ZENITH = new Float3(0.12f, 0.3f, 0.7f);

    private record Hit(int sphere, float distance) {}

    private Tracer() {}

    /** Adds one path to each pixel, so a launch is short however many samples are wanted. */
    @Kernel
    static void addSample(@GlobalId int pixel, int sample, Camera camera, Sphere[] scene, Float3[] sums) {
        Dice dice = new Dice(sample, pixel);
        sums[pixel] = sums[pixel].plus(trace(camera.through(pixel, dice.uniform(0), dice.uniform(1)), scene, dice));
    }

    @Kernel
    static void develop(@GlobalId int pixel, int samples, Float3[] sums, int[] pixels) {
        Float3 light = sums[pixel].times(1f / samples);
        pixels[pixel] = (encode(light.x()) << 16) | (encode(light.y()) << 8) | encode(light.z());
    }

    /** A loop, where a CPU's tracer would recurse. {@code filter} is what the bounces so far let through. */
    private static Float3 trace(Ray ray, Sphere[] scene, Dice dice) {
        Float3 light = new Float3(0, 0, 0);
        Float3 filter = new Float3(1, 1, 1);
        for (int bounce = 1; bounce <= BOUNCES; bounce++) {
            Hit hit = nearest(ray, scene);
            if (hit.distance() == Sphere.MISS) return light.plus(filter.times(sky(ray.direction())));
            Sphere sphere = scene[hit.sphere()];
            Float3 point = ray.at(hit.distance());
            Float3 normal = sphere.normalAt(point);
            int draw = 5 * bounce;
            filter = filter.times(sphere.colourAt(point));
            if (sphere.finish().isMatte()) {
                light = light.plus(filter.times(sunlight(point, normal, dice.direction(draw), scene)));
            }
            ray = Ray.towards(
                    point,
                    sphere.finish().scatter(ray.direction(), normal, dice.direction(draw + 2), dice.uniform(draw + 4)));
        }
        return light;
    }

    private static Hit nearest(Ray ray, Sphere[] scene) {
        Hit hit = new Hit(0, Sphere.MISS);
        for (int i = 0; i < scene.length; i++) {
            float distance = scene[i].distanceAlong(ray);
            if (distance < hit.distance()) hit = new Hit(i, distance);
        }
        return hit;
    }

    /** Few paths would find the sun by chance, so each matte point looks for it. */
    private static Float3 sunlight(Float3 point, Float3 normal, Float3 wobble, Sphere[] scene) {
        Ray ray = Ray.towards(point, TO_SUN.plus(wobble.times(SUN_RADIUS)));
        float facing = normal.dot(ray.direction());
        return SUNLIGHT.times(facing > 0 && nearest(ray, scene).distance() == Sphere.MISS ? facing : 0);
    }

    private static Float3 sky(Float3 direction) {
        float aboveHorizon = Math.max(0, direction.y() + 0.2f);
        float height = aboveHorizon / (aboveHorizon + 0.08f);
        return HORIZON.times(1 - height).plus(ZENITH.times(height));
    }

    private static int encode(float light) {
        return Math.round(255 * (float) Math.pow(Math.min(light, 1), 1 / 2.2f));
    }
}
