package dev.kernelsmith.conformance.fuzz;

import java.util.function.Function;

/** A kind of random kernel. */
enum Family {
    INDEPENDENT("", Independence.PARAMETERS, Independence::onSlices),
    ELEMENTWISE("", Independence.PARAMETERS, Independence::onElements),
    ROW_SWEEP("", Sweeps.ROW_PARAMETERS, Sweeps::generate),
    PLANE_SWEEP("", Sweeps.PARAMETERS, Sweeps::generate),
    COOPERATIVE(Cooperation.ATTRIBUTES, Cooperation.PARAMETERS, Cooperation::generate);

    final String attributes;
    final String parameters;
    final Function<Dice, Node> generator;

    Family(String attributes, String parameters, Function<Dice, Node> generator) {
        this.attributes = attributes;
        this.parameters = parameters;
        this.generator = generator;
    }

    static Family of(long seed) {
        return switch ((int) (seed % 7)) {
            case 3 -> ELEMENTWISE;
            case 4 -> COOPERATIVE;
            case 5 -> ROW_SWEEP;
            case 6 -> PLANE_SWEEP;
            default -> INDEPENDENT;
        };
    }
}
