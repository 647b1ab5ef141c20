package dev.kernelsmith.processor.optimise.analysis;

import dev.kernelsmith.processor.ir.Array;
import dev.kernelsmith.processor.ir.Code;
import dev.kernelsmith.processor.ir.Stmt;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** Tells which of a kernel's arrays may be the same, and which keep their contents throughout a launch. */
public final class Aliasing {
    /** For a part of a kernel whose other parts may do anything. */
    static final Aliasing UNKNOWN = new Aliasing(false, array -> false);

    private final boolean distinct;
    private final Predicate<Array> constant;

    private Aliasing(boolean distinct, Predicate<Array> constant) {
        this.distinct = distinct;
        this.constant = constant;
    }

    /** @param distinct whether the launch passes no written array twice */
    public static Aliasing of(List<Stmt> kernel, boolean distinct) {
        Set<Array> written = Code.written(kernel);
        return new Aliasing(
                distinct,
                array -> array.isBuffer()
                        && !written.contains(array)
                        && (distinct || written.stream().noneMatch(other -> arePeers(array, other))));
    }

    /** {@return whether a launch could pass an array that the kernel writes for another of its parameters too} */
    public static boolean isPossibleIn(List<Stmt> kernel) {
        Set<Array> written = Code.written(kernel);
        Set<Array> used = Code.read(kernel);
        used.addAll(written);
        return written.stream().anyMatch(array -> used.stream().anyMatch(other -> arePeers(array, other)));
    }

    /** {@return whether a store to one may change the other} */
    public boolean mayBeSame(Array first, Array second) {
        return first == second || (!distinct && arePeers(first, second));
    }

    /** {@return whether it is a buffer that no invocation changes} */
    boolean isConstant(Array array) {
        return constant.test(array);
    }

    private static boolean arePeers(Array first, Array second) {
        return first != second && isParameter(first) && isParameter(second) && first.element() == second.element();
    }

    private static boolean isParameter(Array array) {
        return array.isBuffer() && !array.isTable();
    }
}
