package dev.kernelsmith.conformance.fuzz.generator;

import java.util.List;
import java.util.stream.Stream;

/**
 * Generates the shapes for which the optimiser has a shorter way: windows with borders, searches, chains of tests, short
 * sorts, runs of bytes, neighbouring stores and crowded sums. The terms of the sums are small whole numbers, so any order is exact.
 */
final class Shortcuts {
    static final String PARAMETERS = Independence.PARAMETERS.replace(
            "char[] c", "char[] c, int[] triples, float[] sums, byte[] text, short[] marks");

    static final int SUMS = 64;
    static final int TEXT = 101;

    private static final List<String> FORMULAS = Formula.paragraphs("""
            int from_ = X % 80, length_ = Y % 65;
            for (int k_ = 0; k_ < (x & 15); k_++) {
            if (from_ + k_ >= 0 && from_ + k_ < length_) trace = trace * 31 + table[from_ + k_];
            }

            int from_ = X, most_ = Y;
            for (int k_ = -(n & 7); k_ <= (n & 7); k_++) {
            int at_ = from_ - 2 * k_;
            if (x < 0 || x > most_ || at_ < 0 || at_ > most_) continue;
            trace = trace * 31 + at_;
            }

            int j_ = X & 31, end_ = Y & 63;
            while (j_ < end_ && table[j_] % 4 != (x & 3)) j_++;
            trace = trace * 31 + j_;

            int j_ = X & 7;
            for (; j_ >= 0 && (j_ > 5 || r[o + j_] % 2 == 1 || table[j_] < x); j_--) trace += j_;

            int v_ = X, u_ = Y;
            if (v_ < u_) v_ = (byte) (u_ + 3);
            else if (v_ == u_ + 1) u_ = v_ >> 2;
            else if (v_ % 2 == 0) v_ = (byte) (v_ - u_);
            else { int t_ = v_; v_ = u_; u_ = t_; }
            trace = (trace * 31 + v_) * 31 + u_;

            int[] s_ = {X, Y, x, trace, n};
            for (int k_ = 1; k_ < 5; k_++) {
            int v_ = s_[k_], j_ = k_;
            for (; j_ > 0 && s_[j_ - 1] > v_; j_--) s_[j_] = s_[j_ - 1];
            s_[j_] = v_;
            }
            trace = trace * 31 + s_[x & 3] - s_[4];

            triples[3 * i] = X;
            if (trace > x) trace ^= table[x & 63];
            triples[3 * i + 1] = trace + Y;
            triples[3 * i + 2] += p[o];

            p[o] = X;
            if (x > 0) trace += q[o + (x & 1)];
            p[o + 1] = trace;

            int from_ = X & 63;
            trace = trace * 31 + text[from_] - 3 * text[from_ + 1] + (text[from_ + 2] ^ text[from_ + 4] << 8) * text[from_ + 5];

            int at_ = X & 127;
            for (int k_ = -(n & 3); k_ < (x & 15); k_++) trace = trace * 31 + text[at_ - k_];

            for (int k_ = 0; k_ < (n & 15); k_++) {
            if (i - k_ >= 0) trace = trace * 31 + table[(i - k_) & 63];
            if (i + k_ < n) trace ^= k_;
            }

            int end_ = n & 127;
            for (int k_ = 0, j_ = end_ - 1; k_ < end_; j_ = k_++) trace = trace * 31 + text[k_] * text[j_];

            int j_ = X & 7;
            while (j_ < (n & 63)) trace = trace * 31 + table[j_++];

            int v_ = X & 3, u_ = Y & 3;
            if (v_ < u_) v_++;
            else if (v_ > u_) u_ += 2;
            else trace += table[v_];
            trace = (trace * 31 + v_) * 31 + u_;

            int[] s_ = new int[24];
            s_[X & 15] = Y;
            for (int k_ = 0; k_ < (x & 15); k_++) s_[k_] = s_[k_] * 3 + s_[k_ + 1] + s_[x & 7] + 1;
            trace = trace * 31 + s_[n & 15];

            Atomics.add(sums, n & 63, (X & 7) - 3);

            Atomics.add(sums, i / (20 + (n & 63)), X & 3);

            if ((X & 63) != 0) Atomics.add(sums, i >> 6, 1f);
            """);

    private final Dice dice;
    private final Scope scope = Independence.scope(List.of(), false);

    private Shortcuts(Dice dice) {
        this.dice = dice;
        Stream.of("x", "n", "trace").forEach(name -> scope.variables.add(new Scope.Variable(name, Kind.INT, false)));
    }

    static Node generate(Dice dice) {
        Node statements = Node.statements(Stream.generate(new Shortcuts(dice)::statement)
                .limit(2 + dice.below(4))
                .toList());
        Node body = Node.statement(
                "int o = i * " + Scope.SLICE
                        + ", trace = 0, x = r[o];\n#p[o + 2] ^= trace;\nmarks[i + (n & 3)] = (short) trace;\n",
                statements);
        return Node.statement("##", Node.statements(List.of()), body);
    }

    private Node statement() {
        String formula = dice.pick(FORMULAS) + "\n";
        return Formula.statement(
                dice, Kind.INT, formula, letter -> new Statements(dice, 0).expression(Kind.INT, scope));
    }
}
