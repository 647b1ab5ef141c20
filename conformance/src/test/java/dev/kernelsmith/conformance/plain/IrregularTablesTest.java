package dev.kernelsmith.conformance.plain;

import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.conformance.harness.Device;
import dev.kernelsmith.conformance.harness.Extent;
import dev.kernelsmith.conformance.harness.Faults;
import dev.kernelsmith.conformance.harness.KernelMethod;
import dev.kernelsmith.conformance.harness.OnTranslatedCode;

/** Tables that are ragged, null, or of plain objects. */
public class IrregularTablesTest extends BothFrontEndsTable {
    static final class Step {
        final long scale;
        final byte by;

        Step(int by, long scale) {
            this.by = (byte) by;
            this.scale = scale;
        }
    }

    record Named(int id, Step step) {}

    enum Pace {
        SLOW(new Step(1, 5)),
        FAST(new Step(-9, 7));

        final Step step;

        Pace(Step step) {
            this.step = step;
        }
    }

    static final Step UNIT = new Step(3, -1);
    static final Step[][] STEPS = {{new Step(1, 1L << 40), new Step(2, 3)}, {new Step(-4, 5), UNIT}};
    static final Named[] NAMED = {new Named(7, UNIT), new Named(8, new Step(0, 9))};
    static final short[][] ROWS = {{2}, {}, {-3, 5, 7}};
    static final boolean LOOKUP = Boolean.getBoolean("conformance.neverSet");
    static final int[] HALVES = LOOKUP ? new int[] {0, 0, 1} : null;

    @Kernel
    public static void objects(@GlobalId int i, long[] out) {
        Step step = STEPS[i % 2][i / 2 % 2];
        out[i] = step.scale * step.by
                + UNIT.by
                + NAMED[i % 2].id() * NAMED[i % 2].step().scale
                + Pace.values()[i % 2].step.by;
    }

    @Kernel
    public static void ragged(@GlobalId int i, int[] out) {
        for (short[] row : ROWS) out[i] = out[i] * 5 + row.length;
        for (int value : ROWS[i % ROWS.length]) out[i] = out[i] * 3 + value;
    }

    @Kernel
    @Faults("index 1 is out of bounds for ROWS of length 1")
    public static void pastAShortRow(@GlobalId int i, int[] out) {
        out[i] = ROWS[0][i % 2];
    }

    @Kernel
    public static void nullAndNeverRead(@GlobalId int i, int[] out) {
        out[i] = LOOKUP ? HALVES[i % 3] : i / 2;
    }

    static final class Tested {
        static int lengthOf(int[] table) {
            return table == null ? -1 : 1;
        }

        @Kernel
        static void run(@GlobalId int i, int[] out) {
            out[i] = lengthOf(HALVES);
        }
    }

    @OnTranslatedCode
    void aNullTableThatIsTestedIsRefused(Device device) {
        assertThatExceptionOfType(NullPointerException.class)
                .isThrownBy(() -> KernelMethod.of(Tested.class, "run")
                        .launchWithArrays(device.gpu(), Extent.of(1), new Object[] {new int[1]}))
                .withMessageContaining("HALVES");
    }
}
