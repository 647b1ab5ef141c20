package dev.kernelsmith.conformance.fuzz.generator;

import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.LongStream;

/** A kind of random kernel. */
public enum Family {
    INDEPENDENT("", Independence.PARAMETERS, Independence::onSlices),
    ELEMENTWISE("", Independence.PARAMETERS, Independence::onElements),
    ROW_SWEEP("", Sweeps.ROW_PARAMETERS, Sweeps::generate),
    PLANE_SWEEP("", Sweeps.PARAMETERS, Sweeps::generate),
    COOPERATIVE(Cooperation.ATTRIBUTES, Cooperation.PARAMETERS, Cooperation::generate),
    EXACT_FLOATS("(exactFloats = true)", FloatKernels.PARAMETERS, FloatKernels::exact),
    DEFAULT_FLOATS("", FloatKernels.PARAMETERS, FloatKernels::byDefault),
    CHAINS("", Independence.PARAMETERS, Chains::generate),
    LOCAL_ARRAYS("", Independence.PARAMETERS, LocalArrays::generate),
    STENCILS("", Stencils.PARAMETERS, Stencils::generate),
    WINDOWS("", Stencils.PARAMETERS, Windows::generate),
    ARRAY_VARIABLES("", Independence.PARAMETERS, ArrayVariables::generate),
    ATOMICS_AND_HALVES("", Independence.PARAMETERS, AtomicsAndHalves::generate),
    SHORTCUTS("", Shortcuts.PARAMETERS, Shortcuts::generate);

    /** The seeds below this one are those that tests name, and have only the first five families. */
    public static final long FIRST_MIXED_SEED = 1000;

    /** From here on, every seventh seed has {@link #ARRAY_VARIABLES}. */
    private static final long FIRST_LATE_SEED = 100_001;

    /** From here on, every eleventh seed has {@link #ATOMICS_AND_HALVES}. */
    private static final long FIRST_ATOMIC_SEED = 1_000_001;

    /** From here on, every thirteenth seed has {@link #SHORTCUTS}. */
    public static final long FIRST_SHORTCUT_SEED = 2_000_001;

    private static final List<Family> FIRST_FIVE =
            List.of(INDEPENDENT, INDEPENDENT, INDEPENDENT, ELEMENTWISE, COOPERATIVE, ROW_SWEEP, PLANE_SWEEP);

    /** Its length is a prime, because a seed's remainders by 2, 3 and 5 choose how its kernel is launched. */
    private static final List<Family> MIXED = List.of(
            EXACT_FLOATS,
            DEFAULT_FLOATS,
            CHAINS,
            EXACT_FLOATS,
            DEFAULT_FLOATS,
            CHAINS,
            EXACT_FLOATS,
            DEFAULT_FLOATS,
            CHAINS,
            LOCAL_ARRAYS,
            STENCILS,
            WINDOWS,
            ELEMENTWISE,
            COOPERATIVE,
            ROW_SWEEP,
            PLANE_SWEEP,
            INDEPENDENT,
            INDEPENDENT,
            INDEPENDENT);

    final String attributes;
    final String parameters;
    final Function<Dice, Node> generator;

    Family(String attributes, String parameters, Function<Dice, Node> generator) {
        this.attributes = attributes;
        this.parameters = parameters;
        this.generator = generator;
    }

    public static Family of(long seed) {
        if (seed >= FIRST_SHORTCUT_SEED && seed % 13 == 0) return SHORTCUTS;
        if (seed >= FIRST_ATOMIC_SEED && seed % 11 == 0) return ATOMICS_AND_HALVES;
        if (seed >= FIRST_LATE_SEED && seed % 7 == 0) return ARRAY_VARIABLES;
        List<Family> cycle = seed < FIRST_MIXED_SEED ? FIRST_FIVE : MIXED;
        return cycle.get((int) (seed % cycle.size()));
    }

    /** The first seeds from this one on whose kernels are of these families. */
    public static List<Long> seeds(List<Family> families, long first, int count) {
        return LongStream.iterate(first, seed -> seed + 1)
                .filter(seed -> families.contains(of(seed)))
                .limit(count)
                .boxed()
                .toList();
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
