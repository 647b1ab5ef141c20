package dev.kernelsmith.conformance.fuzz.generator;

import java.util.List;
import java.util.stream.Stream;

/**
 * Generates filters of images, which treat their edges in the ways that people write. They take the parameters of {@link
 * Stencils}, and a grid that has workgroups away from all its edges.
 */
final class Windows {
    /** Each sets {@code P}, from the position {@code A} and the first one outside, {@code L}. */
    private static final List<String> EDGES = Formula.paragraphs("""
            int P = Math.min(Math.max(A, 0), L - 1);

            int P = Math.max(1, Math.min(L, A));

            int P = A < 0 ? 0 : A >= L ? L - 1 : A;

            int P = A;
            if (P < 0) P = -P;
            if (P > L - 1) P = 2 * L - 2 - P;

            int P = A;
            if (P < 0 || L <= P) continue;

            int P = A == -1 ? L - 1 : A != L ? A : 0;

            int P = (A + L) % L;

            int P = A;
            if (2 < P && P < L - 2) t++;
            """);

    private Windows() {}

    static Node generate(Dice dice) {
        String results =
                dice.pick(List.of("out[id] = s + t;", "pixels[id] = (byte) (s ^ t);", "levels[id] += (short) s;"));
        String guard =
                dice.pick(List.of("", "", "if (i == 0 || j < 2 || i >= width - 1) return;\n", "if (i > far) t = 5;\n"));
        Node windows = Node.statements(
                Stream.generate(() -> window(dice)).limit(1 + dice.below(2)).toList());
        Node body = Node.statement("int id = j * width + i, s = 0, t = 0;\n" + guard + "#" + results + "\n", windows);
        return Node.statement("##", Node.statements(List.of()), body);
    }

    private static Node window(Dice dice) {
        return Node.statement(walk(dice, "j", "y", "70") + walk(dice, "i", "x", "width")
                + dice.pick(List.of(
                        "s = s * 31 + a[base + y * width + x];",
                        "s = s * 3 + b[base + y * width + x] * (dx + 3);",
                        "s = Math.max(s, a[base + y * width + x] + dy);"))
                + "\n}\n}");
    }

    /** {@return the head of a loop over the neighbours along one axis} */
    private static String walk(Dice dice, String id, String position, String extent) {
        String limit = dice.pick(List.of(extent, extent, extent, "(n + 66)", "(" + extent + " - 3)", "64"));
        return "for (int d%s = %d; d%1$s <= %d; d%1$s++) {\n".formatted(position, -dice.below(3), 1 + dice.below(2))
                + dice.pick(EDGES)
                        .strip()
                        .replaceAll("\\bP\\b", position)
                        .replaceAll("\\bA\\b", "(" + id + " + d" + position + ")")
                        .replaceAll("\\bL\\b", limit)
                + "\n";
    }
}
