package dev.kernelsmith.algorithms.fourier;

import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;

/**
 * A real signal of even length is transformed as a complex one of half that length. These kernels turn that spectrum
 * into the real signal's, or back. An invocation takes a frequency and its mirror image, so they also work in place.
 */
final class RealSpectra {
    private RealSpectra() {}

    static int pairs(int half) {
        return half / 2 + 1;
    }

    @Kernel(workgroupSize = Pass.GROUP)
    static void ofFloats(@GlobalId int i, int half, boolean inverse, FloatComplex step, float[] in, float[] out) {
        convert(i, half, inverse, step, new FloatComplex.Array(in), new FloatComplex.Array(out));
    }

    @Kernel(workgroupSize = Pass.GROUP)
    static void ofDoubles(@GlobalId int i, int half, boolean inverse, DoubleComplex step, double[] in, double[] out) {
        convert(i, half, inverse, step, new DoubleComplex.Array(in), new DoubleComplex.Array(out));
    }

    /** A spectrum in {@code in} takes {@code half + 1} values. One in {@code out} does too, unless it is for an inverse. */
    private static <C extends Complex<C>, A extends ComplexArray<C>> void convert(
            int i, int half, boolean inverse, C step, A in, A out) {
        int signal = i / pairs(half);
        int k = i - signal * pairs(half);
        int source = signal * (half + 1);
        int target = inverse ? signal * half : source;
        C a = in.get(source + k);
        C b = in.get(source + (k == 0 && !inverse ? 0 : half - k)).conjugate();
        if (k == 0 && inverse) {
            a = step.constant(0, 0).withReal(a);
            b = step.constant(0, 0).withReal(b);
        }
        a = a.timesParts(step.constant(0.5, 0.5));
        b = b.timesParts(step.constant(0.5, 0.5));
        C root = Roots.of(k, 2 * half, step).turned();
        C even = a.plus(b);
        C odd = a.minus(b).times(inverse ? root.conjugate() : root);
        out.set(target + k, even.plus(odd));
        if (k != 0 || !inverse) out.set(target + half - k, even.minus(odd).conjugate());
    }
}
