package dev.kernelsmith.algorithms.fourier;

/** The roots of unity, {@code exp(-2 pi i power / order)}, as kernels get them without a table. */
final class Roots {
    private Roots() {}

    /** {@return the angle that {@link #of} needs for an order} */
    static double step(int order) {
        return Math.PI / 2 / order;
    }

    /**
     * {@return a root, to about one ULP} Whole quarter turns are taken off in integers, so no error grows with the order.
     *
     * @param step has {@link #step} as both parts
     */
    static <C extends Complex<C>> C of(int power, int order, C step) {
        int quarters = (int) (power * (4f / order) + 0.5f);
        // Both products may wrap around, but their difference is small.
        C angle = step.timesWhole(4 * power - quarters * order);
        C square = angle.timesParts(angle);
        C series = coefficients(step.seriesTerms() - 1, step);
        for (int term = step.seriesTerms() - 2; term > 0; term--)
            series = series.timesParts(square).plus(coefficients(term, step));
        C first = angle.withReal(step.constant(1, 0)).conjugate();
        C root = series.timesParts(square).timesParts(first).plus(first);
        if ((quarters & 1) != 0) root = root.turned();
        return (quarters & 2) != 0 ? root.turned().turned() : root;
    }

    /** {@return a term's coefficients in the series of {@code cos x} and {@code sin x / x}} */
    private static <C extends Complex<C>> C coefficients(int term, C like) {
        return switch (term) {
            case 1 -> like.constant(-1.0 / 2, -1.0 / 6);
            case 2 -> like.constant(1.0 / 24, 1.0 / 120);
            case 3 -> like.constant(-1.0 / 720, -1.0 / 5040);
            case 4 -> like.constant(1.0 / 40320, 1.0 / 362880);
            case 5 -> like.constant(-1.0 / 3628800, -1.0 / 39916800);
            case 6 -> like.constant(1.0 / 479001600, 1.0 / 6227020800.0);
            case 7 -> like.constant(-1.0 / 87178291200.0, -1.0 / 1307674368000.0);
            default -> like.constant(1.0 / 20922789888000.0, 1.0 / 355687428096000.0);
        };
    }
}
