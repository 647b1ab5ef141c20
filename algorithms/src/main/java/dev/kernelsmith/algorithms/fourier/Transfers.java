package dev.kernelsmith.algorithms.fourier;

import dev.kernelsmith.algorithms.fourier.End.Form;
import dev.kernelsmith.algorithms.fourier.Pass.Seat;

/** The two ends of a {@link Pass}: between a buffer and an invocation's own values. */
final class Transfers {
    /**
     * A seat's values in a buffer. A seat without a line gets the last of its workgroup, so that it can load like the others.
     *
     * @param signal where their signal starts in the buffer
     * @param first the place of the first in the signal
     * @param step from one to the next
     * @param last the last place that the line has in the buffer
     * @param power what multiplies a value's place in its line, to give the power of its root
     */
    private record Run(int signal, int first, int step, int last, int power) {
        static Run of(Pass pass, End end, Seat seat, int group) {
            int column = Math.min(seat.column(), pass.linesPerGroup() - 1);
            int line = Math.min(group * pass.linesPerGroup() + column, pass.lines() - 1);
            int signal = quotient(line, pass.from().stride());
            int inSignal = line - signal * pass.from().stride();
            int block = end.stride() == pass.from().stride() ? 0 : quotient(inSignal, end.stride());
            int start = inSignal + block * end.stride() * (pass.radix() - 1);
            return new Run(
                    end.start() + signal * end.pitch(),
                    start + seat.first() * end.stride(),
                    seat.sharers() * end.stride(),
                    Math.min(end.length() - 1, start + (pass.radix() - 1) * end.stride()),
                    block);
        }

        int place(int item) {
            return first + item * step;
        }
    }

    private Transfers() {}

    private static int quotient(int dividend, int divisor) {
        return divisor == 1 ? dividend : dividend / divisor;
    }

    /** @param signs multiplies the parts of each value */
    static <C extends Complex<C>, A extends ComplexArray<C>> void load(
            Pass pass, Seat seat, int group, A in, A factors, C signs, A values, int items, boolean anyForm) {
        End end = pass.from();
        Run run = Run.of(pass, end, seat, group);
        C zero = signs.constant(0, 0);
        // No branch may keep the loads apart, so those past the end repeat the last value.
        if (anyForm && end.form() == Form.REAL) {
            for (int item = 0; item < items; item++)
                values.set(item, in.withPart(run.signal() + Math.min(run.place(item), run.last()), zero, false));
        } else {
            int middle = end.form() == Form.HALF ? end.length() >> 1 : end.length();
            for (int item = 0; item < items; item++) {
                int place = Math.min(run.place(item), run.last());
                boolean isMirrored = anyForm && place > middle;
                C value = in.get(run.signal() + (isMirrored ? end.length() - place : place));
                values.set(item, value.timesParts(isMirrored ? signs.conjugate() : signs));
            }
            if (anyForm && end.form() == Form.HALF && run.first() == 0) values.set(0, zero.withReal(values.get(0)));
        }
        if (end.factors() != End.NO_FACTORS) multiply(pass, end, run, factors, false, values, items);
    }

    /**
     * @param step that of the roots of order {@code pass.remaining()}
     * @param scale multiplies the parts of each value, last of all
     */
    static <C extends Complex<C>, A extends ComplexArray<C>> void store(
            Pass pass, Seat seat, int group, A values, int items, C step, A factors, C scale, A out, boolean anyForm) {
        End end = pass.to();
        if (group * pass.linesPerGroup() + seat.column() >= pass.lines() || !pass.has(seat, 0)) return;
        Run run = Run.of(pass, end, seat, group);
        if (pass.remaining() > pass.radix()) twiddle(values, items, seat, run.power(), pass.remaining(), step);
        if (end.factors() != End.NO_FACTORS) multiply(pass, end, run, factors, true, values, items);
        if (anyForm && end.form() == Form.REAL) {
            for (int item = 0; item < items; item++) {
                if (run.place(item) <= run.last())
                    out.setPart(run.signal() + run.place(item), values.get(item).timesParts(scale), false);
            }
        } else {
            for (int item = 0; item < items; item++) {
                if (run.place(item) <= run.last())
                    out.set(run.signal() + run.place(item), values.get(item).timesParts(scale));
            }
        }
    }

    /** Only a signal with factors can be shorter than its transform, so this is also where it gets its zeros. */
    private static <C extends Complex<C>, A extends ComplexArray<C>> void multiply(
            Pass pass, End end, Run run, A factors, boolean isStoring, A values, int items) {
        int first = end.factors() + quotient(run.first(), pass.inner());
        int step = quotient(run.step(), pass.inner());
        for (int item = 0; item < items; item++) {
            C value = values.get(item);
            if (run.place(item) <= run.last()) {
                C factor = factors.get(first + item * step);
                values.set(item, value.times(isStoring ? factor.conjugate() : factor));
            } else {
                values.set(item, value.constant(0, 0));
            }
        }
    }

    /** Each root is the product of two at most, so few are computed and errors do not build up. */
    private static <C extends Complex<C>, A extends ComplexArray<C>> void twiddle(
            A values, int items, Seat seat, int power, int order, C step) {
        for (int fine = 0; fine < 4; fine++) {
            C root = Roots.of((seat.first() + fine * seat.sharers()) * power, order, step);
            for (int item = fine; item < items; item += 4)
                values.set(item, values.get(item).times(root));
        }
        for (int coarse = 4; coarse < items; coarse += 4) {
            C root = Roots.of(coarse * seat.sharers() * power, order, step);
            for (int item = coarse; item < coarse + 4; item++)
                values.set(item, values.get(item).times(root));
        }
    }
}
