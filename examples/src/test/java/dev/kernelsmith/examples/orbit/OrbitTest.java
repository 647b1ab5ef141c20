package dev.kernelsmith.examples.orbit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kernelsmith.examples.ExampleException;
import dev.kernelsmith.examples.TestDevice;
import dev.kernelsmith.intrinsic.Float3;
import dev.kernelsmith.runtime.GpuBuffer;
import dev.kernelsmith.runtime.Grid;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class OrbitTest {
    private static Particle[] after(TestDevice device, int steps, Particle... start) {
        GravityGpu gravity = new GravityGpu(device.gpu());
        try (GpuBuffer<Particle[]> now = device.gpu().upload(start);
                GpuBuffer<Particle[]> next = device.gpu().allocate(Particle[].class, start.length)) {
            for (int step = 0; step < steps; step++) {
                gravity.step(Grid.of(start.length), now, next);
                next.copyTo(now);
            }
            return now.read();
        }
    }

    private static Particle at(float x, float y, int galaxy) {
        return new Particle(new Float3(x, y, 0), new Float3(0, 0, 0), 1, galaxy);
    }

    @ParameterizedTest
    @EnumSource
    void aPlanetTakesKeplersTimeForHalfAnOrbit(TestDevice device) {
        Particle planet = new Particle(new Float3(2, 0, 0), new Float3(0, (float) Math.sqrt(0.5), 0), 0, 0);
        int steps = (int) Math.round(Math.PI * Math.pow(2, 1.5) / Gravity.TIME_STEP);
        Particle[] end = after(device, steps, at(0, 0, 0), planet);
        assertThat(end[0]).isEqualTo(at(0, 0, 0));
        // The softening weakens the pull by 1%, which widens the orbit and slows it.
        assertThat(end[1].position().minus(new Float3(-2, 0, 0)).length()).isLessThan(0.15f);
    }

    @ParameterizedTest
    @EnumSource
    void aStepIsPlainJavas(TestDevice device) {
        Particle[] start = Galaxies.create(131);
        Particle[] stepped = after(device, 1, start);
        for (int i = 0; i < start.length; i++) {
            Particle[] expected = new Particle[start.length];
            Gravity.step(i, start, expected);
            assertThat(stepped[i].velocity().minus(expected[i].velocity()).length())
                    .isLessThan(1e-6f);
            assertThat(stepped[i].position().minus(expected[i].position()).length())
                    .isLessThan(1e-6f);
        }
    }

    @Test
    void theCheckNoticesAStepThatWasNotTaken() {
        Particle[] start = Galaxies.create(10);
        assertThatThrownBy(() -> Orbit.checkStep(start, start)).isInstanceOf(ExampleException.class);
    }

    @ParameterizedTest
    @EnumSource
    void aPixelCountsEachGalaxysStarsAndThoseOutsideAreLeftOut(TestDevice device) {
        Particle[] stars = {at(0, 0, 0), at(0, 0, 0), at(0, 0, 1), at(3, 3, 1), at(5, 0, 0), at(0, -1e30f, 0)};
        int[] counts = new int[2 * 6 * 6];
        byte[] frame = new byte[6 * 6];
        TelescopeGpu telescope = new TelescopeGpu(device.gpu());
        telescope.expose(Grid.of(stars.length), 6, 6, stars, counts);
        telescope.develop(Grid.of(frame.length), counts, frame);
        byte[] expected = new byte[6 * 6];
        expected[3 * 6 + 3] = 2 * 4 + 1;
        expected[6 + 5] = 1;
        assertThat(frame).isEqualTo(expected);
    }
}
