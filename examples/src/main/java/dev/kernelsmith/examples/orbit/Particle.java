package dev.kernelsmith.examples.orbit;

import dev.kernelsmith.intrinsic.FastMath;
import dev.kernelsmith.intrinsic.Float3;

/** A star, or a galaxy's core. The same record serves on the host and on the device. */
record Particle(Float3 position, Float3 velocity, float mass, int galaxy) {
    /** Spreads each mass out a little, so that a close encounter needs no tiny steps. */
    static final float SOFTENING = 0.15f;

    /** The acceleration that this particle gives to one at {@code point}. At its own position that is zero. */
    Float3 pullAt(Float3 point) {
        Float3 apart = position.minus(point);
        float nearness = FastMath.inverseSqrt(apart.dot(apart) + SOFTENING * SOFTENING);
        return apart.times(mass * nearness * nearness * nearness);
    }

    /** Moves with the new velocity, which keeps the energy from drifting. */
    Particle after(float time, Float3 acceleration) {
        Float3 faster = velocity.plus(acceleration.times(time));
        return new Particle(position.plus(faster.times(time)), faster, mass, galaxy);
    }
}
