package dev.kernelsmith.examples.pathtracer;

import dev.kernelsmith.intrinsic.Float3;
import java.util.ArrayList;
import java.util.List;

/** Three large spheres in a ring of small ones, on a sphere so large that it is the ground. */
final class Scene {
    private static final float GROUND_RADIUS = 100;
    private static final int SMALL_SPHERES = 12;

    private Scene() {}

    static Camera camera(int width, int height) {
        return Camera.looking(new Float3(1.5f, 2.6f, 11), new Float3(0, 0.55f, 0), width, height);
    }

    static Sphere[] spheres() {
        List<Sphere> spheres = new ArrayList<>();
        spheres.add(new Sphere(
                new Float3(0, -GROUND_RADIUS, 0), GROUND_RADIUS, Finish.TILES, new Float3(0.64f, 0.58f, 0.5f)));
        spheres.add(resting(-2.15f, -0.3f, 1, Finish.PAINT, new Float3(0.75f, 0.12f, 0.08f)));
        spheres.add(resting(0, 0.4f, 1, Finish.GLASS, grey(0.98f)));
        spheres.add(resting(2.15f, -0.3f, 1, Finish.MIRROR, new Float3(0.85f, 0.8f, 0.72f)));
        Finish[] finishes = {Finish.PAINT, Finish.BRUSHED, Finish.PAINT, Finish.MIRROR};
        for (int i = 0; i < SMALL_SPHERES; i++) {
            double angle = 2 * Math.PI * (i + 0.25) / SMALL_SPHERES;
            Float3 colour = new Float3(wave(angle), wave(angle + 2), wave(angle + 4));
            float x = (float) (3.3 * Math.cos(angle));
            float z = (float) (3.1 * Math.sin(angle));
            spheres.add(resting(x, z, 0.3f, finishes[i % finishes.length], colour));
        }
        return spheres.toArray(Sphere[]::new);
    }

    private static Sphere resting(float x, float z, float radius, Finish finish, Float3 colour) {
        float apart = GROUND_RADIUS + radius;
        float y = (float) Math.sqrt(apart * apart - x * x - z * z) - GROUND_RADIUS;
        return new Sphere(new Float3(x, y, z), radius, finish, colour);
    }

    private static Float3 grey(float level) {
        return new Float3(level, level, level);
    }

    private static float wave(double angle) {
        return (float) (0.45 + 0.4 * Math.cos(angle));
    }
}
