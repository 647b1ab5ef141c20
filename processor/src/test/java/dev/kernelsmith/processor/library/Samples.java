package dev.kernelsmith.processor.library;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/** Arguments for the library's functions: the values at which such code goes wrong, and seeded random ones. */
final class Samples {
    private static final double[] REALS = {
        0,
        0.25,
        0.49999997f,
        0.49999999999999994,
        0.5,
        0.5625,
        0.625,
        1,
        Math.nextDown(1f),
        Math.nextUp(1f),
        Math.nextDown(1.0),
        Math.nextUp(1.0),
        1.5,
        2,
        2.5,
        3,
        4,
        10,
        18,
        38,
        86,
        88.7,
        89.4,
        103.9,
        128,
        709.7,
        710.4,
        745.1,
        1024,
        Math.PI / 2,
        Math.PI,
        8192,
        0x1p20,
        0x1p23 - 0.5,
        0x1p23 + 1,
        0x1p24,
        0x1p31,
        0x1p52 - 0.5,
        0x1p52 + 1,
        0x1p53,
        0x1p63,
        1e10,
        1e-10,
        1e22,
        // The float and the double that come closest to a multiple of pi/2.
        16367173 * 0x1p72,
        6381956970095103.0 * 0x1p797,
        Float.MIN_VALUE,
        3.0 * Float.MIN_VALUE,
        Float.MIN_NORMAL,
        Float.MAX_VALUE,
        Double.MIN_VALUE,
        3 * Double.MIN_VALUE,
        Double.MIN_NORMAL,
        Double.MAX_VALUE,
        Double.POSITIVE_INFINITY
    };
    private static final long[] INTEGERS = {
        0,
        1,
        2,
        3,
        7,
        31,
        32,
        33,
        64,
        127,
        149,
        277,
        1074,
        2098,
        46341,
        65536,
        Integer.MAX_VALUE,
        1L << 31,
        3037000500L,
        1L << 32,
        Long.MAX_VALUE,
        Long.MIN_VALUE
    };

    private Samples() {}

    /** Every combination of edge values for the types, then {@code count} random rows. */
    static List<Object[]> rows(Class<?>[] types, int count) {
        List<Object[]> rows = new ArrayList<>();
        rows.add(new Object[types.length]);
        for (int position = 0; position < types.length; position++) {
            List<Object[]> longer = new ArrayList<>();
            List<Object> edges = edges(types[position]);
            int stride = types.length > 2 ? 5 : 1;
            for (Object[] row : rows) {
                for (int k = 0; k < edges.size(); k += stride) {
                    row[position] = edges.get(k);
                    longer.add(row.clone());
                }
            }
            rows = longer;
        }
        SplittableRandom random = new SplittableRandom(1);
        for (int n = 0; n < count; n++) {
            Object[] row = new Object[types.length];
            for (int position = 0; position < types.length; position++) {
                row[position] = random(types[position], random);
            }
            rows.add(row);
        }
        return rows;
    }

    static Object real(Class<?> type, double value) {
        return type == float.class ? (Object) (float) value : (Object) value;
    }

    private static Object integer(Class<?> type, long value) {
        return type == int.class ? (Object) (int) value : (Object) value;
    }

    private static List<Object> edges(Class<?> type) {
        List<Object> edges = new ArrayList<>();
        if (type == int.class || type == long.class) {
            for (long value : INTEGERS) {
                edges.add(integer(type, value));
                edges.add(integer(type, -value));
            }
        } else {
            edges.add(real(type, Double.NaN));
            for (double value : REALS) {
                edges.add(real(type, value));
                edges.add(real(type, -value));
            }
        }
        return edges;
    }

    private static Object random(Class<?> type, SplittableRandom random) {
        if (type == int.class || type == long.class) {
            return integer(type, random.nextLong() >> random.nextInt(64));
        }
        double unit = random.nextDouble(-1, 1);
        return real(
                type,
                switch (random.nextInt(8)) {
                    case 0 ->
                        type == float.class
                                ? Float.intBitsToFloat(random.nextInt())
                                : Double.longBitsToDouble(random.nextLong());
                    case 1, 2 -> unit;
                    case 3, 4 -> Math.scalb(unit, random.nextInt(11));
                    case 5 -> Math.scalb(unit, random.nextInt(-30, 30));
                    case 6 -> 1 + Math.scalb(unit, -random.nextInt(30));
                    default -> random.nextInt(1 << random.nextInt(1, 22)) * (Math.PI / 2);
                });
    }
}
