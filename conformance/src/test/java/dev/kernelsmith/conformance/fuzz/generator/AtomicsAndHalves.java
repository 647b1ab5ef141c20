package dev.kernelsmith.conformance.fuzz.generator;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Generates kernels that mix atomic operations, plain accesses and 16-bit floats on each invocation's own slices. One in three
 * may need {@code atomics64}.
 */
final class AtomicsAndHalves {
    /** No NaN is narrowed, since its bits are left open. */
    private static final List<String> ANYWHERE = Formula.list("""
            trace = trace * 31 + Atomics.get(p, o + (X & 7));
            trace = trace * 31 + Atomics.get(r, o + (X & 7));
            trace += q[o + 1] + Atomics.add(q, o + (X & 1), Y) + q[o + 1];
            p[o + (X & 7)] += Y;
            q[o] = Atomics.get(p, o) + X;
            Atomics.add(w, o + (X & 7), m * Y);
            Atomics.add(w, o, X);
            Atomics.add(w, o + 1, 0xFFFFFFFFL - (X & 3));
            w[o + (X & 1)] ^= m + Y;
            trace = trace * 31 + Long.hashCode(w[o + (X & 1)]);
            trace = trace * 31 + Float.floatToIntBits(Half.toFloat((short) X));
            trace = trace * 31 + Float.floatToIntBits(BFloat16.toFloat((short) X));
            trace = trace * 31 + Half.fromFloat(Float.intBitsToFloat(X & 0x8FFFFFFF | 0x30000000));
            c[o + (X & 7)] = (char) Half.fromFloat(Y >> (X & 31));
            c[o + (X & 7)] = (char) BFloat16.fromFloat(Float.intBitsToFloat(Y & 0xFF7FFFFF));
            """);

    private static final List<String> WIDE = Formula.list("""
            trace = trace * 31 + Long.hashCode(Atomics.get(w, o + (X & 1)));
            trace = trace * 31 + Long.hashCode(Atomics.add(w, o + (X & 1), m + Y));
            trace += (int) (Atomics.min(w, o + (X & 1), m * Y) >> 20);
            Atomics.max(w, o + (X & 7), Y);
            Atomics.and(w, o, ~(m << X));
            Atomics.or(w, o + 1, Atomics.xor(w, o, m - X));
            w[o + 2] += Atomics.exchange(w, o + (X & 3), Y);
            if (Atomics.compareAndSet(w, o, w[o] ^ (long) (X & 1) << 32, m)) trace++;
            """);

    private final Dice dice;
    private final List<String> formulas = new ArrayList<>(ANYWHERE);
    private final Scope scope = Independence.scope(List.of(), false);

    private AtomicsAndHalves(Dice dice) {
        this.dice = dice;
        if (dice.oneIn(3)) formulas.addAll(WIDE);
        Stream.of("x", "n", "trace").forEach(name -> scope.variables.add(new Scope.Variable(name, Kind.INT, false)));
    }

    static Node generate(Dice dice) {
        Node body = Node.statement(
                "int o = i * " + Scope.SLICE + ", trace = 0, x = r[o];\n#p[o] ^= trace;\n",
                new AtomicsAndHalves(dice).sequence(2));
        return Node.statement("##", Node.statements(List.of()), body);
    }

    private Node sequence(int depth) {
        return Node.statements(
                Stream.generate(() -> statement(depth)).limit(3 + dice.below(3)).toList());
    }

    private Node statement(int depth) {
        if (depth > 0 && dice.oneIn(3)) {
            String head = dice.pick(List.of(
                    "for (int k_ = 0; k_ < (x & 7); k_++)",
                    "for (int k_ = 0; k_ < 3; k_++)",
                    "if (((x ^ trace) & 4) == 0)"));
            return Node.statement(head.replace("k_", dice.name("k")) + " {\n#}", sequence(depth - 1));
        }
        return Formula.statement(
                dice, Kind.INT, dice.pick(formulas), letter -> new Statements(dice, 0).expression(Kind.INT, scope));
    }
}
