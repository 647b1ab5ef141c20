package dev.kernelsmith.conformance.language;

import static dev.kernelsmith.conformance.harness.Inputs.SLOTS;

import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.conformance.harness.KernelTable;
import java.util.List;

/** Static finals: constants that javac folds, and values that exist only once the class is loaded. */
class StaticFinalsTest extends KernelTable {
    static final int FOLDED = 6 * 7 + Byte.MAX_VALUE;
    static final char LETTER = 'a' + 2;
    static final boolean DEBUG = false;
    static final float THIRD = 1f / 3;

    static final int LOADED = Integer.parseInt("-12");
    static final long WIDE = Long.parseLong("-81985529216486895");
    static final byte SMALL = Byte.parseByte("-3");
    static final char LAST = "\uffff".charAt(0);
    static final boolean FLAG = Boolean.parseBoolean("true");
    static final float ROOT = (float) Math.sqrt(2);
    static final double LOGARITHM = Math.log(10);
    private static final int IN_BLOCK;

    static {
        IN_BLOCK = "seven".length();
    }

    static final class Elsewhere {
        static final int LOADED = List.of(1, 2, 3).size();
    }

    @Kernel
    static void compileTimeConstants(@GlobalId int i, int[] out, float[] p) {
        if (DEBUG) out[-1] = 0;
        out[i] = FOLDED * i + LETTER + Integer.BYTES + Character.MAX_VALUE + HelpersTest.Mixing.PRIME;
        p[i] = THIRD;
    }

    @Kernel
    static void valuesOfTheLoadedClass(@GlobalId int i, long[] out, double[] outReals) {
        int o = i * SLOTS;
        outReals[o] = ROOT;
        outReals[o + 1] = LOGARITHM;
        out[o++] = LOADED * i;
        out[o++] = WIDE + i;
        out[o++] = SMALL + LAST;
        out[o++] = FLAG ? Elsewhere.LOADED : 0;
        for (int k = 0; k < IN_BLOCK; k++) out[o++] = k;
    }

    static int scaled(int value) {
        return value * LOADED;
    }

    @Kernel
    static void localsHideFields(@GlobalId int i, int[] out) {
        int before = FOLDED;
        int FOLDED = i;
        int LOADED = 2;
        out[i] = before + FOLDED * StaticFinalsTest.FOLDED + scaled(LOADED);
    }
}
