package dev.kernelsmith.examples.orbit;

import dev.kernelsmith.intrinsic.Float3;
import java.util.Random;

/** The start: two heavy cores on course for a near miss, each with a disc of stars in circular orbits. */
final class Galaxies {
    private static final float CORE_MASS = 1;
    private static final float DISC_MASS = 0.08f;
    private static final double INNER_RADIUS = 0.02;
    private static final double OUTER_RADIUS = 1.3;
    private static final Float3 START = new Float3(-2.05f, -1.3f, 0);
    private static final Float3 APPROACH = new Float3(0.32f, -0.01f, 0);

    private Galaxies() {}

    static Particle[] create(int count) {
        Random random = new Random(1);
        Particle[] particles = new Particle[count];
        for (int i = 0; i < count; i++) {
            int galaxy = i % 2;
            float side = galaxy == 0 ? 1 : -1;
            Particle core = new Particle(START.times(side), APPROACH.times(side), CORE_MASS, galaxy);
            particles[i] = i < 2 ? core : star(core, 2 * DISC_MASS / count, galaxy == 0 ? 0.2 : 0.8, random);
        }
        return particles;
    }

    private static Particle star(Particle core, float mass, double tilt, Random random) {
        double shareInside = random.nextDouble();
        float radius = (float) (INNER_RADIUS + (OUTER_RADIUS - INNER_RADIUS) * shareInside);
        double angle = random.nextDouble(2 * Math.PI);
        Float3 position = core.position().plus(direction(angle, tilt).times(radius));
        double pull = core.pullAt(position).length() * (1 + shareInside * DISC_MASS / CORE_MASS);
        Float3 circling = direction(angle + Math.PI / 2, tilt).times((float) Math.sqrt(pull * radius));
        return new Particle(position, core.velocity().plus(circling), mass, core.galaxy());
    }

    private static Float3 direction(double angle, double tilt) {
        double sine = Math.sin(angle);
        return new Float3((float) Math.cos(angle), (float) (sine * Math.cos(tilt)), (float) (sine * Math.sin(tilt)));
    }
}
