package dev.kernelsmith.processor.check;

import dev.kernelsmith.annotation.Axis;
import java.util.EnumSet;
import java.util.Set;

/**
 * How a value differs between the invocations of a workgroup.
 *
 * @param bits none if it is uniform, all if it varies in any way, else one for each axis whose global id it is linear in
 */
public record Spread(int bits) {
    static final Spread UNIFORM = new Spread(0);
    static final Spread VARYING = new Spread(-1);

    static Spread linear(Axis axis) {
        return new Spread(1 << axis.ordinal());
    }

    static Spread uniformIf(boolean uniform) {
        return uniform ? UNIFORM : VARYING;
    }

    boolean isUniform() {
        return bits == 0;
    }

    public boolean isLinear() {
        return bits > 0;
    }

    /** {@return the axes of a linear value} */
    public Set<Axis> axes() {
        Set<Axis> axes = EnumSet.allOf(Axis.class);
        axes.removeIf(axis -> (bits & linear(axis).bits) == 0);
        return axes;
    }

    /** {@return the spread of a sum} */
    Spread plus(Spread other) {
        return new Spread(bits | other.bits);
    }

    /** {@return the spread of a value that all invocations take from the one or all from the other} */
    Spread join(Spread other) {
        return equals(other) ? this : VARYING;
    }
}
