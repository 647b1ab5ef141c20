package dev.kernelsmith.processor.targets.wgsl.writer;

import dev.kernelsmith.processor.ir.Array;
import dev.kernelsmith.processor.ir.AtomicOp;
import dev.kernelsmith.processor.ir.Code;
import dev.kernelsmith.processor.ir.Constant;
import dev.kernelsmith.processor.ir.Expr;
import dev.kernelsmith.processor.ir.Stmt;
import dev.kernelsmith.processor.ir.Type;
import dev.kernelsmith.processor.ir.Variable;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The atomic updates of floats and doubles, which WGSL lacks, as loops on their bits. */
final class FloatAtomics {
    /** This many lanes of one subgroup can make each other fail, and they still finish soonest by trying again. */
    private static final int MOST_FAILURES = 32;

    private FloatAtomics() {}

    /** {@return the buffers of floats that the code only adds to, without ever seeing what they hold} */
    static Set<Array> unseenSums(List<Stmt> code) {
        Set<Variable> used = Code.used(code);
        Set<Array> seen = new HashSet<>();
        Code.forEachExpr(code, part -> {
            if (part instanceof Expr.Load load) seen.add(load.array());
        });
        for (Stmt.Write write : Code.all(code, Stmt.Write.class)) {
            if (!(write instanceof Stmt.Atomic atomic
                    && atomic.op() == AtomicOp.ADD
                    && !used.contains(atomic.variable()))) seen.add(write.array());
        }
        Set<Array> sums = Code.written(code);
        sums.removeIf(array -> seen.contains(array) || !array.isBuffer() || array.element() != Type.FLOAT);
        return sums;
    }

    /** {@return a function that gives the old value}, for a pointer to the element at {@code index} */
    static String update(AtomicOp op, Type type, String pointer, Helpers helpers) {
        String real = Spelling.type(type);
        String next = op == AtomicOp.ADD
                ? "bitcast<%s>(bitcast<%s>(old) + value)".formatted(Spelling.type(type.bitsType()), real)
                : extreme(op, type.bitsType(), helpers);
        return """
                fn $name(index: i32, value: %3$s) -> %3$s {
                    var old = atomicLoad(%1$s);
                    loop {
                        let next = %2$s;
                        if (next == old) { break; }
                        let attempt = atomicCompareExchangeWeak(%1$s, old, next);
                        if (attempt.exchanged) { break; }
                        old = attempt.old_value;
                    }
                    return bitcast<%3$s>(old);
                }""".formatted(pointer, next, real);
    }

    /**
     * {@return a function that adds to one of the {@link #unseenSums}} Of all the invocations that compare and swap one
     * element at a time, only one succeeds, so the work grows with the square of their number. After many failures an
     * invocation therefore takes the sum out, leaving zero, and puts it back with its own term. Whatever has arrived
     * meanwhile comes out in exchange, and is its next term. Terms thus merge on their way, and no step is in vain.
     */
    static String addUnseen(String pointer) {
        return """
                fn $name(index: i32, value: f32) {
                    var old = atomicLoad(%s);
                    var failures = 0u;
                    loop {
                        let next = bitcast<i32>(bitcast<f32>(old) + value);
                        if (next == old) { break; }
                        let attempt = atomicCompareExchangeWeak(%1$s, old, next);
                        if (attempt.exchanged) { break; }
                        old = attempt.old_value;
                        failures = failures + 1u;
                        if (failures == %2$su) { break; }
                    }
                    if (failures == %2$su) {
                        var term = value;
                        loop {
                            let sum = bitcast<f32>(atomicExchange(%1$s, 0i)) + term;
                            let arrived = atomicExchange(%1$s, bitcast<i32>(sum));
                            if (arrived == 0i) { break; }
                            term = bitcast<f32>(arrived);
                        }
                    }
                }""".formatted(pointer, MOST_FAILURES);
    }

    private static String extreme(AtomicOp op, Type integer, Helpers helpers) {
        boolean isMin = op == AtomicOp.MIN;
        Constant ofNan = integer.isWide()
                ? Constant.integer(integer, isMin ? Long.MIN_VALUE : Long.MAX_VALUE)
                : Constant.of(isMin ? Integer.MIN_VALUE : Integer.MAX_VALUE);
        return "select(old, %1$s, %2$s(%1$s, %3$s) %4$s %2$s(old, %3$s))"
                .formatted(
                        "bitcast<" + Spelling.type(integer) + ">(value)",
                        integer.isWide() ? doubleRank(helpers) : floatRank(helpers),
                        Spelling.literal(ofNan),
                        isMin ? "<" : ">");
    }

    /** Orders the bits of floats as {@code Math.min} and {@code Math.max} do. */
    private static String floatRank(Helpers helpers) {
        return helpers.need("float_rank", () -> """
                fn $name(bits: i32, of_nan: i32) -> i32 {
                    return select(bits ^ ((bits >> 31u) & 0x7FFFFFFFi), of_nan, (bits & 0x7FFFFFFFi) > 0x7F800000i);
                }""");
    }

    private static String doubleRank(Helpers helpers) {
        return helpers.need("double_rank", () -> """
                fn $name(bits: i64, of_nan: i64) -> i64 {
                    let largest = 0x7FFFFFFFFFFFFFFFli;
                    return select(bits ^ ((bits >> 63u) & largest), of_nan, (bits & largest) > 0x7FF0000000000000li);
                }""");
    }
}
