package dev.kernelsmith.algorithms.fourier;

import dev.kernelsmith.algorithms.fourier.End.Form;
import dev.kernelsmith.runtime.GpuBuffer;

/**
 * Signals in a buffer, as the host describes them. {@link End} has the meaning of the other components.
 *
 * @param scale multiplies the parts of each value that is loaded or stored
 */
record Port<A>(GpuBuffer<A> buffer, Form form, int start, int pitch, int length, int factors, DoubleComplex scale) {
    static <A> Port<A> of(GpuBuffer<A> buffer, Form form, int pitch, int length) {
        return new Port<>(buffer, form, 0, pitch, length, End.NO_FACTORS, new DoubleComplex(1, 1));
    }

    /** {@return complex signals with no gaps between them} */
    static <A> Port<A> packed(GpuBuffer<A> buffer, int length) {
        return of(buffer, Form.COMPLEX, length, length);
    }

    Port<A> skipping(int values) {
        return new Port<>(buffer, form, start + values, pitch, length, factors, scale);
    }

    Port<A> withFactors(int first) {
        return new Port<>(buffer, form, start, pitch, length, first, scale);
    }

    Port<A> conjugated() {
        return new Port<>(buffer, form, start, pitch, length, factors, scale.conjugate());
    }

    Port<A> dividedBy(int divisor) {
        DoubleComplex less = new DoubleComplex(scale.re() / divisor, scale.im() / divisor);
        return new Port<>(buffer, form, start, pitch, length, factors, less);
    }

    /** {@return the same memory, for values on their way between two passes} */
    Port<A> plain() {
        return of(buffer, form, pitch, length).skipping(start);
    }

    End end(int stride) {
        return new End(form, start, pitch, length, stride, factors);
    }
}
