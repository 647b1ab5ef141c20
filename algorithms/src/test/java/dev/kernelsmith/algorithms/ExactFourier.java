package dev.kernelsmith.algorithms;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** The reference for {@link Fft}: the defining sum, split by factors, with about 100 bits in each number. */
final class ExactFourier {
    private static final BigDecimal TURN = new BigDecimal("6.283185307179586476925286766559005768394339");
    private static final Exact ZERO = new Exact(new Wide(0, 0), new Wide(0, 0));

    /** A sum of two doubles. */
    private record Wide(double high, double low) {
        static Wide of(BigDecimal value) {
            double high = value.doubleValue();
            return new Wide(high, value.subtract(new BigDecimal(high)).doubleValue());
        }

        static Wide normal(double large, double small) {
            double high = large + small;
            return new Wide(high, small - (high - large));
        }

        Wide plus(Wide other, int sign) {
            double added = sign * other.high;
            double sum = high + added;
            double taken = sum - high;
            return normal(sum, (high - (sum - taken)) + (added - taken) + low + sign * other.low);
        }

        Wide times(Wide other) {
            double product = high * other.high;
            return normal(product, Math.fma(high, other.high, -product) + high * other.low + low * other.high);
        }
    }

    private record Exact(Wide re, Wide im) {
        Exact plus(Exact other) {
            return new Exact(re.plus(other.re, 1), im.plus(other.im, 1));
        }

        Exact times(Exact other) {
            return new Exact(
                    re.times(other.re).plus(im.times(other.im), -1),
                    re.times(other.im).plus(im.times(other.re), 1));
        }
    }

    private final Map<Integer, Exact[]> roots = new HashMap<>();

    private ExactFourier() {}

    /** {@return the spectra of a batch, laid out as {@link Fft} has them, and rounded to doubles} */
    static double[] forward(double[] signals, boolean isReal, int... shape) {
        Exact[] values = new Exact[isReal ? signals.length : signals.length / 2];
        Arrays.setAll(
                values,
                i -> new Exact(new Wide(signals[isReal ? i : 2 * i], 0), new Wide(isReal ? 0 : signals[2 * i + 1], 0)));
        ExactFourier fourier = new ExactFourier();
        int stride = 1;
        for (int axis = shape.length - 1; axis >= 0; stride *= shape[axis--]) {
            for (int first = 0; first < values.length; first++) {
                if (first / stride % shape[axis] != 0) continue;
                Exact[] line = fourier.transform(values, first, stride, shape[axis]);
                for (int k = 0; k < line.length; k++) values[first + k * stride] = line[k];
            }
        }
        int columns = shape[shape.length - 1];
        int bins = isReal ? columns / 2 + 1 : columns;
        double[] spectra = new double[values.length / columns * bins * 2];
        Arrays.setAll(spectra, i -> {
            Exact value = values[i / 2 / bins * columns + i / 2 % bins];
            return (i % 2 == 0 ? value.re : value.im).high;
        });
        return spectra;
    }

    private Exact[] transform(Exact[] values, int first, int stride, int length) {
        if (length == 1) return new Exact[] {values[first]};
        int factor = 2;
        while (length % factor != 0) factor++;
        Exact[] powers = roots.computeIfAbsent(length, ExactFourier::roots);
        Exact[] result = new Exact[length];
        Arrays.fill(result, ZERO);
        for (int j = 0; j < factor; j++) {
            Exact[] part = transform(values, first + j * stride, stride * factor, length / factor);
            for (int k = 0; k < length; k++)
                result[k] = result[k].plus(part[k % part.length].times(powers[j * k % length]));
        }
        return result;
    }

    private static Exact[] roots(int order) {
        MathContext digits = new MathContext(45);
        BigDecimal angle = TURN.divide(BigDecimal.valueOf(-order), digits);
        BigDecimal[] parts = {BigDecimal.ZERO, BigDecimal.ZERO};
        BigDecimal term = BigDecimal.ONE;
        for (int k = 0; k < 50; k++) {
            parts[k % 2] = parts[k % 2].add(k % 4 < 2 ? term : term.negate(), digits);
            term = term.multiply(angle).divide(BigDecimal.valueOf(k + 1), digits);
        }
        Exact root = new Exact(Wide.of(parts[0]), Wide.of(parts[1]));
        Exact[] powers = new Exact[order];
        powers[0] = new Exact(new Wide(1, 0), new Wide(0, 0));
        for (int k = 1; k < order; k++) powers[k] = powers[k - 1].times(root);
        return powers;
    }
}
