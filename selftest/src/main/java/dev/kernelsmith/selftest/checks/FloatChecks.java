package dev.kernelsmith.selftest.checks;

import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.runtime.Gpu;
import java.util.List;

/** Shader compilers assume that there is no NaN, simplify sums as if they were exact, and have rough functions. */
final class FloatChecks {
    private static final float[] EDGES = {
        0f, -0f, 1f, -1f, 2.5f, -3.5f, 3e9f, -3e9f, Float.POSITIVE_INFINITY, Float.NEGATIVE_INFINITY, Float.NaN
    };

    /** No result of theirs is subnormal, which a device may take as zero. */
    private static final float[] ORDINARY = {1f, 3f, -2f, 0.1f, 1e-3f, 7.654321f, 1e4f, 1e10f, -12_345.678f};

    private FloatChecks() {}

    @Kernel
    static void compare(@GlobalId int i, float[] values, float[] out) {
        float a = values[i / values.length];
        float b = values[i % values.length];
        out[8 * i] = a < b ? 1 : 0;
        out[8 * i + 1] = !(a < b) ? 1 : 0;
        out[8 * i + 2] = a != b ? 1 : 0;
        out[8 * i + 3] = a < b || a >= b ? 1 : 0;
        out[8 * i + 4] = a < 0 ? 0 : a;
        out[8 * i + 5] = Math.min(a, b);
        out[8 * i + 6] = Float.isNaN(a - b) ? 1 : 0;
        // The count ends the loop also where the comparison is wrong.
        int passes = 0;
        for (float x = a; x < b && passes < values.length; x += 1) passes++;
        out[8 * i + 7] = passes;
    }

    @Kernel
    static void cast(@GlobalId int i, float[] values, int[] out) {
        float a = values[i / values.length];
        float b = values[i % values.length];
        out[3 * i] = (int) a;
        out[3 * i + 1] = Math.round(a);
        out[3 * i + 2] = Float.floatToIntBits((float) ((int) b + 16_777_217));
    }

    @Kernel(exactFloats = true)
    static void round(@GlobalId int i, float[] values, float[] out) {
        float a = values[i / values.length];
        float b = values[i % values.length];
        out[5 * i] = (a + b) - a;
        out[5 * i + 1] = a * b + a;
        out[5 * i + 2] = a / b;
        out[5 * i + 3] = (float) Math.sqrt(Math.abs(a));
        out[5 * i + 4] = a % b;
    }

    @Kernel
    static void evaluate(@GlobalId int i, float[] values, float[] out) {
        float a = values[i / values.length];
        float b = values[i % values.length];
        out[4 * i] = (float) Math.sin(a);
        out[4 * i + 1] = (float) Math.exp(a);
        out[4 * i + 2] = (float) Math.log(a);
        out[4 * i + 3] = (float) Math.pow(a, b);
    }

    static void comparisons(Gpu gpu, Differences found) {
        List<String> expressions = List.of(
                "a < b",
                "!(a < b)",
                "a != b",
                "a < b || a >= b",
                "a < 0 ? 0 : a",
                "Math.min(a, b)",
                "Float.isNaN(a - b)",
                "the passes of for (x = a; x < b; x++)");
        new Pairs(EDGES, expressions, 0)
                .compare(
                        float[]::new,
                        (grid, out) -> new FloatChecksGpu(gpu).compare(grid, EDGES, out),
                        (i, out) -> compare(i, EDGES, out),
                        found);
    }

    static void casts(Gpu gpu, Differences found) {
        new Pairs(EDGES, List.of("(int) a", "Math.round(a)", "the bits of (float) ((int) b + 16777217)"), 0)
                .compare(
                        int[]::new,
                        (grid, out) -> new FloatChecksGpu(gpu).cast(grid, EDGES, out),
                        (i, out) -> cast(i, EDGES, out),
                        found);
    }

    static void exact(Gpu gpu, Differences found) {
        new Pairs(ORDINARY, List.of("(a + b) - a", "a * b + a", "a / b", "Math.sqrt(Math.abs(a))", "a % b"), 0)
                .compare(
                        float[]::new,
                        (grid, out) -> new FloatChecksGpu(gpu).round(grid, ORDINARY, out),
                        (i, out) -> round(i, ORDINARY, out),
                        found);
    }

    static void functions(Gpu gpu, Differences found) {
        new Pairs(ORDINARY, List.of("Math.sin(a)", "Math.exp(a)", "Math.log(a)", "Math.pow(a, b)"), 4)
                .compare(
                        float[]::new,
                        (grid, out) -> new FloatChecksGpu(gpu).evaluate(grid, ORDINARY, out),
                        (i, out) -> evaluate(i, ORDINARY, out),
                        found);
    }
}
