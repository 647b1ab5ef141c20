package dev.kernelsmith.runtime.jvm;

import java.util.HashSet;
import java.util.Set;
import org.objectweb.asm.tree.analysis.Value;

/**
 * What is known of a value across a workgroup.
 *
 * @param size the value's slots
 * @param axes {@link #UNIFORM}, {@link #VARYING}, or for a value linear in global ids the bit of each of their axes
 * @param arrays the arrays that it may be
 */
record Fact(int size, int axes, Set<ArrayOrigin> arrays) implements Value {
    static final int UNIFORM = 0;
    static final int VARYING = -1;

    Fact(int size, int axes) {
        this(size, axes, Set.of());
    }

    static Fact array(ArrayOrigin origin) {
        return new Fact(1, UNIFORM, Set.of(origin));
    }

    @Override
    public int getSize() {
        return size;
    }

    boolean isUniform() {
        return axes == UNIFORM;
    }

    boolean isLinear() {
        return axes > 0;
    }

    Fact varying() {
        return new Fact(size, VARYING, arrays);
    }

    Fact join(Fact other) {
        if (equals(other)) {
            return this;
        }
        Set<ArrayOrigin> either = new HashSet<>(arrays);
        either.addAll(other.arrays);
        return new Fact(Math.min(size, other.size), axes == other.axes ? axes : VARYING, Set.copyOf(either));
    }
}
