package dev.kernelsmith.algorithms.fourier;

import static dev.kernelsmith.algorithms.fourier.Pass.GROUP;

import dev.kernelsmith.runtime.GpuInfo;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Splits a length into passes, by an estimate of their time. Its unit is one copy of the data. */
final class Planner {
    /** Memory that is touched in runs of this many bytes takes about twice as long. */
    private static final double SHORT_RUN = 12;

    private static final double MIXED_PASS = 1.2;
    private static final double STAGE = 0.15;
    private static final double PRIME_TERM = 0.06;

    /** So many invocations share a line that lies along memory, if it is that long, since they then fill a sector. */
    private static final int FEWEST_SHARERS = 4;

    /** The odd parts of the lengths that a convolution is padded to. */
    private static final List<Integer> PADDINGS = List.of(1, 3, 5, 9, 15, 25);

    private record Split(List<Integer> radices, double cost) {}

    private final int valueBytes;
    private final int mixedTile;
    private final boolean usesBinary;
    private final Map<Integer, Split> strided = new HashMap<>();

    /** @param isComplex whether all signals are, which a {@link BinaryPass} needs */
    Planner(Precision<?> precision, boolean isComplex) {
        valueBytes = 2 * precision.bytes();
        mixedTile = MixedPass.TILE * Float.BYTES / precision.bytes();
        GpuInfo device = precision.gpu.info();
        // Emulated, that pass needs a few bytes beside its tile, which alone fills a Mac's workgroup memory.
        boolean isEmulated =
                precision.bytes() == Double.BYTES && !device.features().containsAll(List.of("f64", "i64"));
        usesBinary =
                isComplex && !isEmulated && BinaryPass.TILE * precision.bytes() <= device.maxWorkgroupMemoryBytes();
    }

    /** {@return whether passes can transform this length} */
    static boolean isSmooth(int length) {
        int rest = length;
        for (int factor : Stream.concat(MixedPass.RADICES.stream(), MixedPass.PRIMES.stream())
                .toList()) {
            while (rest % factor == 0) rest /= factor;
        }
        return rest == 1;
    }

    /** {@return the quickest length from {@code least} to {@code most}, or 0 if there is none} */
    int padded(long least, int most, int inner) {
        return PADDINGS.stream()
                .map(odd -> odd * Long.highestOneBit(2 * ((least + odd - 1) / odd) - 1))
                .filter(length -> length <= most)
                .map(Long::intValue)
                .min(Comparator.comparingDouble(
                        length -> length * split(length, inner).cost()))
                .orElse(0);
    }

    /** {@return the radices of a smooth length's passes} The largest is first, as that pass stores along memory. */
    List<Integer> radices(int length, int inner) {
        return split(length, inner).radices().stream()
                .sorted(Comparator.reverseOrder())
                .toList();
    }

    boolean isBinary(int radix) {
        return usesBinary && Integer.bitCount(radix) == 1 && radix >= BinaryPass.SHORTEST && radix <= BinaryPass.TILE;
    }

    int linesPerGroup(int radix, boolean storesAlongLines) {
        if (isBinary(radix)) return BinaryPass.TILE / radix;
        int items = (mixedTile + GROUP - 1) / GROUP;
        int sharers = Math.max((radix + items - 1) / items, storesAlongLines ? Math.min(radix, FEWEST_SHARERS) : 1);
        int lines = Math.min(GROUP / sharers, mixedTile / radix);
        // Along a line the tile's stride is the number of lines, which must not put all in a few banks.
        if (storesAlongLines) return lines % 8 == 0 ? lines - 1 : lines;
        return lines > FEWEST_SHARERS ? lines - lines % FEWEST_SHARERS : lines;
    }

    private Split split(int length, int inner) {
        return inner == 1 && fitsTile(length) ? new Split(List.of(length), cost(length)) : strided(length);
    }

    private Split strided(int length) {
        if (length == 1) return new Split(List.of(), 0);
        Split best = strided.get(length);
        if (best != null) return best;
        best = IntStream.rangeClosed(2, Math.min(length, BinaryPass.TILE))
                .filter(radix -> length % radix == 0 && fitsTile(radix))
                .mapToObj(radix -> before(strided(length / radix), radix))
                .min(Comparator.comparingDouble(Split::cost))
                .orElseThrow();
        strided.put(length, best);
        return best;
    }

    private Split before(Split rest, int radix) {
        List<Integer> radices = new ArrayList<>(rest.radices());
        radices.add(radix);
        return new Split(radices, rest.cost() + cost(radix) + SHORT_RUN / (linesPerGroup(radix, false) * valueBytes));
    }

    private boolean fitsTile(int radix) {
        return isBinary(radix) || radix <= mixedTile;
    }

    private double cost(int radix) {
        if (isBinary(radix)) return 1;
        double cost = MIXED_PASS;
        int rest = radix;
        for (int prime : MixedPass.PRIMES) {
            for (; rest % prime == 0; rest /= prime) cost += 2 * STAGE + PRIME_TERM * prime;
        }
        for (int factor : MixedPass.RADICES) {
            for (; rest % factor == 0; rest /= factor) cost += STAGE;
        }
        return cost * mixedTile / (radix * linesPerGroup(radix, false));
    }
}
