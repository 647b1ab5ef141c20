package dev.kernelsmith.examples.orbit;

import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.intrinsic.Float3;

/** Every particle pulls every other. */
final class Gravity {
    static final float TIME_STEP = 0.04f;

    private Gravity() {}

    /** Writes to a second buffer, because the other invocations still need this particle's old position. */
    @Kernel
    static void step(@GlobalId int i, Particle[] now, Particle[] next) {
        Float3 acceleration = new Float3(0, 0, 0);
        for (Particle other : now) acceleration = acceleration.plus(other.pullAt(now[i].position()));
        next[i] = now[i].after(TIME_STEP, acceleration);
    }
}
