package dev.kernelsmith.examples.pathtracer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.kernelsmith.examples.ExampleException;
import dev.kernelsmith.examples.ProgressBar;
import dev.kernelsmith.examples.TestDevice;
import dev.kernelsmith.intrinsic.Float3;
import java.io.OutputStream;
import java.io.PrintStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class PathTracerTest {
    private static final Float3 UP = new Float3(0, 1, 0);

    @ParameterizedTest
    @EnumSource
    void thePixelsArePlainJavasAndTheCheckNoticesOtherNoise(TestDevice device) {
        Camera camera = Scene.camera(41, 23);
        Sphere[] scene = Scene.spheres();
        ProgressBar quiet = new ProgressBar(new PrintStream(OutputStream.nullOutputStream()), 3);
        int[] pixels = PathTracer.render(device.gpu(), camera, scene, 41 * 23, 3, quiet);
        assertThat(PathTracer.check(pixels, camera, scene, 3).getAverage()).isLessThan(0.2);
        assertThatThrownBy(() -> PathTracer.check(pixels, camera, scene, 4)).isInstanceOf(ExampleException.class);
    }

    @Test
    void aSphereIsHitFromOutsideAndInside() {
        Sphere sphere = new Sphere(new Float3(0, 5, 0), 2, Finish.GLASS, UP);
        assertThat(sphere.distanceAlong(new Ray(new Float3(0, 0, 0), UP))).isEqualTo(3);
        assertThat(sphere.distanceAlong(new Ray(new Float3(0, 3, 0), UP))).isEqualTo(4);
        assertThat(sphere.distanceAlong(new Ray(new Float3(0, 7, 0), UP))).isEqualTo(Sphere.MISS);
        assertThat(sphere.distanceAlong(new Ray(new Float3(3, 0, 0), UP))).isEqualTo(Sphere.MISS);
    }

    @Test
    void glassBendsBySnellsLawAndTrapsAShallowRay() {
        Float3 entering = Finish.GLASS.scatter(new Float3(0.6f, -0.8f, 0), UP, UP, 0.9f);
        assertThat(entering.x()).isCloseTo(0.6f / 1.5f, within(1e-6f));
        assertThat(entering.y()).isNegative();
        assertThat(Finish.GLASS.scatter(new Float3(0.8f, 0.6f, 0), UP, UP, 0.9f).y())
                .isCloseTo(-0.6f, within(1e-6f));
    }
}
