package dev.kernelsmith.algorithms.fourier;

import dev.kernelsmith.algorithms.fourier.End.Form;
import dev.kernelsmith.algorithms.fourier.Pass.Seat;

/** The two ends of a {@link Pass}: between a buffer and an invocation's own values. */
final class Transfers {
    /**
     * A seat's values in a buffer.
     *
     * @param signal where their signal starts in the buffer
     * @param first the place of the first in the signal
     * @param step from one to the next
     * @param limit the place in the signal at which they end
     * @param power what multiplies a value's place in its line, to give the power of its root
     */
    private record Run(int signal, int first, int step, int limit, int power) {
        static Run of(Pass pass, End end, Seat seat, int group) {
            int line = group * pass.linesPerGroup() + seat.column();
            int signal = quotient(line, pass.from().stride());
            int inSignal = line - signal * pass.from().stride();
            int block = end.stride() == pass.from().stride() ? 0 : quotient(inSignal, end.stride());
            int start = inSignal + block * end.stride() * (pass.radix() - 1);
            boolean exists = line < pass.lines() && pass.has(seat, 0);
            return new Run(
                    end.start() + signal * end.pitch(),
                    start + seat.first() * end.stride(),
                    seat.sharers() * end.stride(),
                    exists ? Math.min(end.length(), start + (pass.radix() - 1) * end.stride() + 1) : 0,
                    block);
        }

        int place(int item) {
            return first + item * step;
        }

        boolean has(int item) {
            return place(item) < limit;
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
        if (anyForm && end.form() == Form.REAL) {
            for (int item = 0; item < items; item++)
                values.set(item, run.has(item) ? in.withPart(run.signal() + run.place(item), zero, false) : zero);
        } else {
            for (int item = 0; item < items; item++) {
                int place = run.place(item);
                boolean isMirrored = anyForm && end.form() == Form.HALF && place > end.length() - place;
                C value = run.has(item) ? in.get(run.signal() + (isMirrored ? end.length() - place : place)) : zero;
                values.set(item, value.timesParts(isMirrored ? signs.conjugate() : signs));
            }
        }
        if (anyForm && end.form() == Form.HALF && run.first() == 0) values.set(0, zero.withReal(values.get(0)));
        multiply(pass, end, run, factors, false, values, items);
    }

    /**
     * @param step that of the roots of order {@code pass.remaining()}
     * @param scale multiplies the parts of each value, last of all
     */
    static <C extends Complex<C>, A extends ComplexArray<C>> void store(
            Pass pass, Seat seat, int group, A values, int items, C step, A factors, C scale, A out, boolean anyForm) {
        End end = pass.to();
        Run run = Run.of(pass, end, seat, group);
        if (pass.remaining() > pass.radix()) twiddle(values, items, seat, run.power(), pass.remaining(), step);
        multiply(pass, end, run, factors, true, values, items);
        if (anyForm && end.form() == Form.REAL) {
            for (int item = 0; item < items; item++) {
                if (run.has(item)) out.setPart(run.signal() + run.place(item), values.get(item).timesParts(scale), false);
            }
        } else {
            for (int item = 0; item < items; item++) {
                if (run.has(item)) out.set(run.signal() + run.place(item), values.get(item).timesParts(scale));
            }
        }
    }

    private static <C extends Complex<C>, A extends ComplexArray<C>> void multiply(
            Pass pass, End end, Run run, A factors, boolean conjugates, A values, int items) {
        if (end.factors() == End.NO_FACTORS) return;
        int first = end.factors() + quotient(run.first(), pass.inner());
        int step = quotient(run.step(), pass.inner());
        for (int item = 0; item < items; item++) {
            C factor = factors.get(run.has(item) ? first + item * step : 0);
            values.set(item, values.get(item).times(conjugates ? factor.conjugate() : factor));
        }
    }

    /** Each root is the product of two at most, so few are computed and errors do not build up. */
    private static <C extends Complex<C>, A extends ComplexArray<C>> void twiddle(
            A values, int items, Seat seat, int power, int order, C step) {
        for (int fine = 0; fine < 4; fine++) {
            C root = Roots.of((seat.first() + fine * seat.sharers()) * power, order, step);
            for (int item = fine; item < items; item += 4) values.set(item, values.get(item).times(root));
        }
        for (int coarse = 4; coarse < items; coarse += 4) {
            C root = Roots.of(coarse * seat.sharers() * power, order, step);
            for (int item = coarse; item < coarse + 4; item++) values.set(item, values.get(item).times(root));
        }
    }
}
