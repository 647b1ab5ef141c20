package dev.kernelsmith.processor.library;

import static org.assertj.core.api.Assertions.fail;

import dev.kernelsmith.processor.library.emulation.SoftCasts;
import dev.kernelsmith.processor.library.emulation.SoftDivision;
import dev.kernelsmith.processor.library.emulation.SoftDouble;
import dev.kernelsmith.processor.library.emulation.SoftFma;
import dev.kernelsmith.processor.library.emulation.SoftLong;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** The arithmetic for devices without 64-bit types, as plain Java against the JVM's own. */
class EmulationTest {
    private static final int SAMPLES = Integer.getInteger("emulation.samples", 200_000);

    private static final long[] LONGS = LongStream.of(
                    0,
                    3,
                    10,
                    1L << 15,
                    1L << 16,
                    1L << 24,
                    1L << 31,
                    1L << 32,
                    1L << 53,
                    1L << 62,
                    1L << 63,
                    0x8000FFFFL,
                    0x8000FFFF00000000L)
            .flatMap(x -> LongStream.of(x - 1, x, x + 1))
            .flatMap(x -> LongStream.of(x, -x))
            .toArray();

    private static final double[] DOUBLES = DoubleStream.of(
                    0,
                    Double.MIN_NORMAL,
                    0x1p-537,
                    0x1p-150,
                    Float.MIN_VALUE,
                    Float.MIN_NORMAL,
                    0x1p-53,
                    0.5,
                    1,
                    1.5,
                    2.5,
                    3,
                    0x1p31,
                    0x1p52,
                    0x1p63,
                    0x1.ffffffp127,
                    0x1p512,
                    0x1p970,
                    Double.MAX_VALUE,
                    Double.NaN)
            .flatMap(x -> DoubleStream.of(Math.nextDown(x), x, Math.nextUp(x)))
            .flatMap(x -> DoubleStream.of(x, -x))
            .toArray();

    private final SplittableRandom random = new SplittableRandom(64);

    @Test
    void longsAreExact() {
        for (long a : LONGS) {
            for (long b : LONGS) longs(a, b);
        }
        for (int i = 0; i < SAMPLES; i++) {
            long b = anyLong();
            longs(anyLong(), b);
            longs(b * (anyLong() >>> 32) + random.nextInt(-1, 2), b);
        }
    }

    @Test
    void doublesHaveJavasBits() {
        for (double a : DOUBLES) {
            for (double b : DOUBLES) doubles(a, b);
        }
        for (int i = 0; i < SAMPLES; i++) {
            double a = anyDouble();
            doubles(a, anyDouble());
            doubles(a, near(a));
        }
    }

    @Test
    void fmaRoundsOnce() {
        for (double a : DOUBLES) {
            for (double b : DOUBLES) {
                for (int k = random.nextInt(7); k < DOUBLES.length; k += 7) fma(a, b, DOUBLES[k]);
            }
        }
        for (int i = 0; i < SAMPLES; i++) {
            double a = anyDouble();
            double b = anyDouble();
            fma(a, b, anyDouble());
            fma(a, b, -(a * b));
            fma(a, b, near(a * b));
        }
    }

    @Test
    void conversionsRoundAsJavaDoes() {
        for (long x : LONGS) fromInteger(x);
        for (double x : DOUBLES) fromDouble(x);
        for (int i = 0; i < SAMPLES; i++) {
            fromInteger(anyLong());
            fromDouble(anyDouble());
        }
    }

    @Test
    void quotientsAndRootsSurviveRoughFloats() throws Throwable {
        Class<?> rough = new RoughDevice(false).version(SoftDouble.class);
        MethodType unary = MethodType.methodType(long.class, long.class);
        MethodHandle sqrt = MethodHandles.lookup().findStatic(rough, "sqrt", unary);
        MethodHandle divide =
                MethodHandles.lookup().findStatic(rough, "divide", unary.appendParameterTypes(long.class));
        for (int i = 0; i < SAMPLES; i++) {
            double a = anyDouble();
            double b = anyDouble();
            real("/", a / b, (long) divide.invokeExact(bits(a), bits(b)), a, b);
            real("sqrt", Math.sqrt(a), (long) sqrt.invokeExact(bits(a)), a);
            real("sqrt", Math.sqrt(a * a), (long) sqrt.invokeExact(bits(a * a)), a * a);
        }
    }

    private static void longs(long a, long b) {
        same("+", a + b, SoftLong.add(a, b), a, b);
        same("-", a - b, SoftLong.subtract(a, b), a, b);
        same("*", a * b, SoftLong.multiply(a, b), a, b);
        same("negate", -a, SoftLong.negate(a), a);
        same("abs", Math.abs(a), SoftLong.abs(a), a);
        same("min", Math.min(a, b), SoftLong.min(a, b), a, b);
        same("max", Math.max(a, b), SoftLong.max(a, b), a, b);
        same("<<", a << b, SoftLong.shiftLeft(a, (int) b), a, b);
        same(">>", a >> b, SoftLong.shiftRight(a, (int) b), a, b);
        same(">>>", a >>> b, SoftLong.shiftRightUnsigned(a, (int) b), a, b);
        holds("==", a == b, SoftLong.equal(a, b), a, b);
        holds("<", a < b, SoftLong.less(a, b), a, b);
        holds("unsigned <", Long.compareUnsigned(a, b) < 0, SoftLong.unsignedLess(a, b), a, b);
        int bits = 1 + Math.floorMod(b, 62);
        same("/ 2^n", a / (1L << bits), SoftDivision.divideByPowerOfTwo(a, bits), a, bits);
        same("% 2^n", a % (1L << bits), SoftDivision.remainderByPowerOfTwo(a, bits), a, bits);
        if (b == 0) return;
        same("/", a / b, SoftDivision.divide(a, b), a, b);
        same("%", a % b, SoftDivision.remainder(a, b), a, b);
        same("unsigned /", Long.divideUnsigned(a, b), SoftDivision.divideUnsigned(a, b), a, b);
        same("unsigned %", Long.remainderUnsigned(a, b), SoftDivision.remainderUnsigned(a, b), a, b);
    }

    private static void doubles(double a, double b) {
        long x = bits(a);
        long y = bits(b);
        real("+", a + b, SoftDouble.add(x, y), a, b);
        real("-", a - b, SoftDouble.subtract(x, y), a, b);
        real("*", a * b, SoftDouble.multiply(x, y), a, b);
        real("/", a / b, SoftDouble.divide(x, y), a, b);
        real("sqrt", Math.sqrt(a), SoftDouble.sqrt(x), a);
        holds("==", a == b, SoftDouble.equal(x, y), x, y);
        holds("<", a < b, SoftDouble.less(x, y), x, y);
        holds("<=", a <= b, SoftDouble.lessOrEqual(x, y), x, y);
        if (Double.isNaN(a) || Double.isNaN(b)) return;
        real("min", Math.min(a, b), SoftDouble.min(x, y), a, b);
        real("max", Math.max(a, b), SoftDouble.max(x, y), a, b);
    }

    private static void fma(double a, double b, double c) {
        real("fma", Math.fma(a, b, c), SoftFma.fma(bits(a), bits(b), bits(c)), a, b, c);
    }

    private static void fromInteger(long x) {
        same("(long) int", (int) x, SoftLong.fromInt((int) x), x);
        same("(double) int", bits((int) x), SoftCasts.intToDouble((int) x), x);
        same("(double) long", bits((double) x), SoftCasts.longToDouble(x), x);
        same("(float) long", Float.floatToIntBits((float) x), SoftCasts.longToFloat(x), x);
        float real = Float.intBitsToFloat((int) x);
        real("(double) float", real, SoftCasts.floatToDouble((int) x), real);
        if (Math.abs(real) < 0x1p63f) same("(long) float", (long) real, SoftCasts.floatToLong((int) x), x);
    }

    private static void fromDouble(double a) {
        long x = bits(a);
        real("floor", Math.floor(a), SoftCasts.floor(x), a);
        real("ceil", Math.ceil(a), SoftCasts.ceil(x), a);
        real("rint", Math.rint(a), SoftCasts.rint(x), a);
        same("(float)", Float.floatToIntBits((float) a), SoftCasts.doubleToFloat(x), x);
        if (Math.abs(a) < 0x1p63) same("(long)", (long) a, SoftCasts.doubleToLong(x), x);
        if (Math.abs(a) < 0x1p31) same("(int)", (int) a, SoftCasts.doubleToInt(x), x);
    }

    /** Runs of equal bits bring out carries and ties. */
    private long anyLong() {
        long bits = random.nextLong();
        long run = (-1L >>> random.nextInt(64)) << random.nextInt(64);
        return switch (random.nextInt(6)) {
            case 0 -> bits;
            case 1 -> bits >> random.nextInt(64);
            case 2 -> bits << random.nextInt(64);
            case 3 -> bits | run;
            case 4 -> bits & ~run;
            default -> run ^ (1L << random.nextInt(64));
        };
    }

    private double anyDouble() {
        long field = switch (random.nextInt(6)) {
            case 0 -> random.nextInt(2048);
            case 1 -> Math.max(0, random.nextInt(-20, 60));
            case 2 -> random.nextInt(2000, 2048);
            case 3 -> random.nextInt(860, 1160);
            default -> random.nextInt(1000, 1090);
        };
        return Double.longBitsToDouble((anyLong() & 0x800FFFFFFFFFFFFFL) | (field << 52));
    }

    /** A number whose digits overlap those of {@code x}, or nearly cancel them. */
    private double near(double x) {
        double close = Double.longBitsToDouble(bits(x) ^ (anyLong() >>> random.nextInt(11, 64)));
        return Math.scalb(random.nextBoolean() ? close : -close, random.nextBoolean() ? 0 : random.nextInt(-130, 130));
    }

    private static long bits(double x) {
        return Double.doubleToRawLongBits(x);
    }

    private static void real(String operation, double expected, long actual, double... operands) {
        if (Double.compare(expected, Double.longBitsToDouble(actual)) != 0)
            fail(operation + " of " + Arrays.toString(operands) + " gave " + Double.longBitsToDouble(actual) + ", not "
                    + expected);
    }

    private static void holds(String operation, boolean expected, boolean actual, long... operands) {
        same(operation, expected ? 1 : 0, actual ? 1 : 0, operands);
    }

    private static void same(String operation, long expected, long actual, long... operands) {
        if (expected != actual)
            fail(operation + " of " + Arrays.toString(operands) + " gave " + actual + ", not " + expected);
    }
}
