package dev.kernelsmith.algorithms.fourier;

import static dev.kernelsmith.algorithms.fourier.Pass.GROUP;

import dev.kernelsmith.algorithms.fourier.Pass.Seat;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.annotation.LocalId;
import dev.kernelsmith.annotation.Shared;
import dev.kernelsmith.annotation.WorkgroupId;
import dev.kernelsmith.intrinsic.Workgroup;
import java.util.List;
import java.util.function.IntConsumer;

/**
 * The pass for any length without a prime factor above 61. Its tile stays in shared memory, numbered by the place in
 * the line and then by the line, and goes through one stage for each factor.
 */
final class MixedPass {
    /** The values of a tile of floats, or twice those of doubles. It leaves the 16 bytes of a vote in WebGPU's least 16 KiB. */
    static final int TILE = 2046;

    /** Those with a butterfly. Odd ones go first, since their stores do not meet in banks even if the tile has one line. */
    static final List<Integer> RADICES = List.of(5, 3, 8, 4, 2);

    /** Their stages take time in proportion to the prime. Beyond these, a convolution is quicker. */
    static final List<Integer> PRIMES = List.of(7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47, 53, 59, 61);

    private static final int RADIX_BITS = 4;
    private static final int PRIME_BITS = 6;

    /** The most values that an invocation has in a stage, which are two butterflies of 5, or five pairs of a 7. */
    private static final int MOST_ITEMS = 10;

    /** The factors of a length, each list from the lowest bits on. */
    record Stages(int primes, int radices) {
        static Stages of(int length) {
            int rest = length;
            int primes = 0;
            for (int prime : PRIMES) {
                for (; rest % prime == 0; rest /= prime) primes = (primes << PRIME_BITS) | prime;
            }
            int radices = 0;
            int shift = 0;
            for (int radix : RADICES) {
                for (; rest % radix == 0; rest /= radix, shift += RADIX_BITS) radices |= radix << shift;
            }
            return new Stages(primes, radices);
        }
    }

    private MixedPass() {}

    @Kernel(workgroupSize = GROUP)
    static void ofFloats(
            @LocalId int lane,
            @WorkgroupId int group,
            @Shared(2 * TILE) float[] tile,
            Pass pass,
            Stages stages,
            FloatComplex signs,
            FloatComplex step,
            FloatComplex scale,
            float[] roots,
            float[] factors,
            float[] in,
            float[] out) {
        run(
                lane,
                group,
                pass,
                stages,
                TILE,
                signs,
                step,
                scale,
                new FloatComplex.Array(roots),
                new FloatComplex.Array(factors),
                new FloatComplex.Array(in),
                new FloatComplex.Array(out),
                new FloatComplex.Array(tile),
                new FloatComplex.Array(new float[2 * MOST_ITEMS]),
                new FloatComplex.Array(new float[2 * MOST_ITEMS]));
    }

    @Kernel(workgroupSize = GROUP)
    static void ofDoubles(
            @LocalId int lane,
            @WorkgroupId int group,
            @Shared(TILE) double[] tile,
            Pass pass,
            Stages stages,
            DoubleComplex signs,
            DoubleComplex step,
            DoubleComplex scale,
            double[] roots,
            double[] factors,
            double[] in,
            double[] out) {
        run(
                lane,
                group,
                pass,
                stages,
                TILE / 2,
                signs,
                step,
                scale,
                new DoubleComplex.Array(roots),
                new DoubleComplex.Array(factors),
                new DoubleComplex.Array(in),
                new DoubleComplex.Array(out),
                new DoubleComplex.Array(tile),
                new DoubleComplex.Array(new double[2 * MOST_ITEMS]),
                new DoubleComplex.Array(new double[2 * MOST_ITEMS]));
    }

    private static <C extends Complex<C>, A extends ComplexArray<C>> void run(
            int lane,
            int group,
            Pass pass,
            Stages stages,
            int capacity,
            C signs,
            C step,
            C scale,
            A roots,
            A factors,
            A in,
            A out,
            A tile,
            A values,
            A results) {
        int items = (capacity + GROUP - 1) / GROUP;
        int lines = pass.linesPerGroup();
        Seat loading = pass.seat(pass.from(), lane);
        Transfers.load(pass, loading, group, in, factors, signs, values, items, true);
        for (int item = 0; item < items; item++) {
            if (pass.has(loading, item)) tile.set(inTile(number(loading, item, lines), capacity), values.get(item));
        }
        Workgroup.barrier();

        int done = 1;
        int rest = pass.radix();
        for (int left = stages.primes(); left != 0; left >>>= PRIME_BITS) {
            int prime = left & ((1 << PRIME_BITS) - 1);
            rest = SmallDivisor.of(prime).divide(rest);
            primeStage(lane, pass, prime, done, rest, capacity, roots, tile, results);
            done *= prime;
        }
        for (int left = stages.radices(); left != 0; left >>>= RADIX_BITS) {
            int radix = left & ((1 << RADIX_BITS) - 1);
            rest = SmallDivisor.of(radix).divide(rest);
            switch (radix) {
                case 2 ->
                    stage(
                            lane,
                            pass,
                            2,
                            done,
                            rest,
                            capacity,
                            roots,
                            tile,
                            values,
                            at -> Butterflies.ofTwo(values, at, 1));
                case 3 ->
                    stage(
                            lane,
                            pass,
                            3,
                            done,
                            rest,
                            capacity,
                            roots,
                            tile,
                            values,
                            at -> Butterflies.ofThree(values, at));
                case 4 ->
                    stage(
                            lane,
                            pass,
                            4,
                            done,
                            rest,
                            capacity,
                            roots,
                            tile,
                            values,
                            at -> Butterflies.ofFour(values, at, 1));
                case 5 ->
                    stage(
                            lane,
                            pass,
                            5,
                            done,
                            rest,
                            capacity,
                            roots,
                            tile,
                            values,
                            at -> Butterflies.ofFive(values, at));
                default ->
                    stage(
                            lane,
                            pass,
                            8,
                            done,
                            rest,
                            capacity,
                            roots,
                            tile,
                            values,
                            at -> Butterflies.ofEight(values, at, 1));
            }
            done *= radix;
        }

        Seat storing = pass.seat(pass.to(), lane);
        for (int item = 0; item < items; item++)
            values.set(item, tile.get(inTile(number(storing, item, lines), capacity)));
        Transfers.store(pass, storing, group, values, items, step, factors, scale, out, true);
    }

    private static int inTile(int number, int capacity) {
        return Math.max(0, Math.min(number, capacity - 1));
    }

    private static int number(Seat seat, int item, int lines) {
        return (seat.first() + item * seat.sharers()) * lines + seat.column();
    }

    /**
     * @param done the product of the earlier stages' radices
     * @param rest that of the later ones
     */
    private static <C extends Complex<C>, A extends ComplexArray<C>> void stage(
            int lane,
            Pass pass,
            int radix,
            int done,
            int rest,
            int capacity,
            A roots,
            A tile,
            A values,
            IntConsumer butterflyAt) {
        int rounds = (capacity / radix + GROUP - 1) / GROUP;
        int span = done * pass.linesPerGroup();
        int butterflies = rest * span;
        SmallDivisor bySpan = SmallDivisor.of(span);
        for (int round = 0; round < rounds; round++) {
            int butterfly = lane + round * GROUP;
            if (butterfly >= butterflies) continue;
            for (int k = 0; k < radix; k++)
                values.set(round * radix + k, tile.get(inTile(butterfly + k * butterflies, capacity)));
            butterflyAt.accept(round * radix);
            if (rest == 1) continue;
            int power = bySpan.divide(butterfly) * done;
            C first = roots.get(power);
            C second = radix > 2 ? roots.get(2 * power) : first;
            C third = first.times(second);
            C fourth = radix > 4 ? roots.get(4 * power) : first;
            for (int k = 1; k < radix; k++) {
                C fine = k % 4 == 1 ? first : k % 4 == 2 ? second : third;
                C root = k < 4 ? fine : k == 4 ? fourth : fine.times(fourth);
                values.set(round * radix + k, values.get(round * radix + k).times(root));
            }
        }
        Workgroup.barrier();
        for (int round = 0; round < rounds; round++) {
            int butterfly = lane + round * GROUP;
            if (butterfly >= butterflies) continue;
            int target = butterfly + bySpan.divide(butterfly) * span * (radix - 1);
            for (int k = 0; k < radix; k++)
                tile.set(inTile(target + k * span, capacity), values.get(round * radix + k));
        }
        Workgroup.barrier();
    }

    /**
     * Works out each result and its mirror image as sums, which share their products. Neighbouring invocations take
     * the same result of neighbouring butterflies, so they load the same roots.
     */
    private static <C extends Complex<C>, A extends ComplexArray<C>> void primeStage(
            int lane, Pass pass, int prime, int done, int rest, int capacity, A roots, A tile, A results) {
        int span = done * pass.linesPerGroup();
        int butterflies = rest * span;
        int pairs = (prime / 2 + 1) * butterflies;
        for (int pair = lane; pair < pairs; pair += GROUP) {
            int k = SmallDivisor.of(butterflies).divide(pair);
            int butterfly = pair - k * butterflies;
            C even = tile.get(inTile(butterfly, capacity));
            C odd = even.constant(0, 0);
            int power = 0;
            for (int term = 1; 2 * term < prime; term++) {
                power += k * done * rest;
                if (power >= pass.radix()) power -= pass.radix();
                C root = roots.get(power);
                C a = tile.get(inTile(butterfly + term * butterflies, capacity));
                C b = tile.get(inTile(butterfly + (prime - term) * butterflies, capacity));
                even = even.plus(a.plus(b).timesParts(root.realTwice()));
                odd = odd.plus(a.minus(b).timesParts(root.imaginaryTwice()));
            }
            int twiddle = SmallDivisor.of(span).divide(butterfly) * done;
            results.set(2 * (pair / GROUP), even.minusTurned(odd).times(roots.get(k * twiddle)));
            results.set(2 * (pair / GROUP) + 1, even.plusTurned(odd).times(roots.get(mirrored(k, prime) * twiddle)));
        }
        Workgroup.barrier();
        for (int pair = lane; pair < pairs; pair += GROUP) {
            int k = SmallDivisor.of(butterflies).divide(pair);
            int butterfly = pair - k * butterflies;
            int target = butterfly + SmallDivisor.of(span).divide(butterfly) * span * (prime - 1);
            tile.set(inTile(target + k * span, capacity), results.get(2 * (pair / GROUP)));
            tile.set(inTile(target + mirrored(k, prime) * span, capacity), results.get(2 * (pair / GROUP) + 1));
        }
        Workgroup.barrier();
    }

    private static int mirrored(int k, int prime) {
        return k == 0 ? 0 : prime - k;
    }
}
