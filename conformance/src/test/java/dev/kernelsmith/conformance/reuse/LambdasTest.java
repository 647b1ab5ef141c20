package dev.kernelsmith.conformance.reuse;

import static dev.kernelsmith.conformance.harness.Inputs.SLOTS;

import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.conformance.harness.Faults;
import dev.kernelsmith.conformance.harness.KernelTable;
import java.util.function.IntBinaryOperator;
import java.util.function.IntPredicate;
import java.util.function.IntToLongFunction;
import java.util.function.IntUnaryOperator;

/** Lambdas and method references that are passed to helpers. */
class LambdasTest extends KernelTable {
    interface Curve {
        float at(float t);

        default float rise(float from) {
            return at(from + 1) - at(from);
        }
    }

    interface Visitor {
        void visit(int index, int value);
    }

    record Scale(int factor) {
        int apply(int value) {
            return factor * value;
        }
    }

    static int fold(int[] values, int count, IntBinaryOperator operator) {
        int result = values[0];
        for (int k = 1; k < count; k++) result = operator.applyAsInt(result, values[k]);
        return result;
    }

    static int twice(IntUnaryOperator function, int value) {
        return function.applyAsInt(function.applyAsInt(value));
    }

    static int fourTimes(IntUnaryOperator function, int value) {
        return twice(v -> twice(function, v), value);
    }

    static void each(int[] values, int count, IntPredicate wanted, Visitor visitor) {
        for (int k = 0; k < count; k++) {
            if (wanted.test(values[k])) visitor.visit(k, values[k]);
        }
    }

    static int mix(int p, int q) {
        return p * 31 + q;
    }

    static long mix(long p) {
        return p << 33;
    }

    static long widen(IntToLongFunction function, int value) {
        return function.applyAsLong(value);
    }

    static float slope(Curve curve, float t) {
        return curve.rise(t);
    }

    @Kernel
    static void oneHelperWithManyFunctions(@GlobalId int i, int[] x, int[] n, int[] out) {
        int o = i * SLOTS;
        out[o++] = fold(x, n[i], (p, q) -> p - q);
        out[o++] = fold(x, n[i], Math::max);
        out[o++] = fold(x, n[i], Integer::sum);
        out[o++] = fold(x, n[i], LambdasTest::mix);
        out[o] = fold(x, n[i], (int p, int q) -> {
            for (int k = 0; k < 3; k++) {
                if (q == k) return p;
            }
            return p ^ q;
        });
    }

    @Kernel
    static void capturesAndNesting(@GlobalId int i, int[] x, int[] out) {
        int step = x[i];
        out[2 * i] = fourTimes(v -> v * 3 + step, i);
        for (int k = 0; k < 3; k++) {
            int pass = k;
            out[2 * i + 1] += twice(v -> twice(w -> w * v + pass, x[pass]), i);
        }
    }

    @Kernel
    static void sideEffectsOnCapturedArrays(@GlobalId int i, int[] x, int[] n, int[] out) {
        int[] calls = {0};
        each(x, n[i], value -> ++calls[0] > 2 && value > 0, (index, value) -> out[i] += index * value + calls[0]);
    }

    @Kernel
    static void heldInALocal(@GlobalId int i, int[] out) {
        IntUnaryOperator square = v -> v * v + i;
        out[i] = square.applyAsInt(2) + twice(square, 3);
    }

    @Kernel
    static void referencesConvertAndBindTheirReceiverOnce(@GlobalId int i, long[] out) {
        Scale scale = new Scale(i);
        IntUnaryOperator bound = scale::apply;
        scale = new Scale(0);
        out[i] = widen(LambdasTest::mix, i) + widen(v -> v << 31, i) + twice(bound, 3) + scale.factor();
    }

    @Kernel
    static void anInterfaceOfOnesOwn(@GlobalId int i, float[] x, float[] out) {
        out[i] = slope(t -> t * t + i, x[i]) + slope(Math::abs, x[i]);
    }

    @Kernel
    @Faults("index 961 is out of bounds for x of length 961")
    static void faultInALambda(@GlobalId int i, int[] x, int[] out) {
        out[i] = twice(v -> x[i + 1] + v, 1);
    }
}
