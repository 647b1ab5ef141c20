package dev.kernelsmith.conformance.fuzz.generator;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Generates kernels whose indices depend on no data, so that the host can prove their bounds: clamped, wrapped, guarded and
 * counted ones, on ints and bytes. The scalar {@code far} may be near an end of the ints, where sums wrap around.
 */
final class Stencils {
    static final String PARAMETERS =
            "@GlobalId int i, @GlobalId(Axis.Y) int j, @GridSize int width, int n, int far, int base, "
                    + "int[] a, byte[] b, int[] out, byte[] pixels, short[] levels";

    private static final List<String> TERMS = Formula.list("""
            X ; X ; X ; 2 * X ; X * n ; X * width ; (X + Y) * n ; X * (n - 1) ; -X ; ~X ; (X - Y) ; X * Y % 50
            X / 4 ; X % 3 ; X / (n + 1) ; X % (n + 1) ; (X - 5) / 2 ; (X >> 1) ; (X - 7 >> 2) ; (X - 7 >>> 28)
            (X << (n & 3)) ; (X >> n) ; (X & 7) ; (X ^ Y) ; (X | 2) ; (X - 3 & n) ; Math.abs(X - 9) ; Math.min(X, n)
            Math.max(X - 1, 0) ; Math.min(Math.max(X - 2, 0), width - 3) ; (X == 0 ? X : X - 1) ; (X < n ? X : n - X)
            (X + far - far) ; (X + far) % 8 ; (X + far & 3) ; (s & 3) ; t
            X * 9 / width ; X * n % width ; (s / far & 3) ; s % far % 5 ; (int) (s * 1000003L % far & 7) ; (int) (s * -77L / far) % 3
            """);

    private static final List<String> CONDITIONS = Formula.list("""
            X < n ; X <= n ; X > 0 ; X >= 2 ; X != 0 ; X == 3 ; X != width - 1 ; X < Y ; X + Y < n ; 2 * X + 1 < width
            X * n + Y < 200 ; X - 1 >= 0 && Y + 1 < width ; !(X < 1 || X >= n) ; X + far < far + 5 ; X * far > 0 ; n > 20
            X % 4 > 0 ; X > 1 && a[base + X] > 0 ; X < 2 || b[base + X] < 0
            """);

    private static final List<String> LOOPS = Formula.paragraphs("""
            K = 0; K < n; K++

            K = 0; K < n; K += 4

            K = X; K < n; K += 3

            K = 1; K <= X; K++

            K = n - 1; K >= 0; K--

            K = n; K > X; K -= 2

            K = -1; K <= 1; K++

            K = 0; K < 30 && K < X; K += n + 1

            K = far; K < far + 3; K++
            """);

    private final Dice dice;
    private final boolean hasLoops;
    private final List<String> names = new ArrayList<>(List.of("i", "i", "j"));

    private Stencils(Dice dice) {
        this.dice = dice;
        hasLoops = dice.oneIn(2);
    }

    static Node generate(Dice dice) {
        String results = dice.pick(List.of(
                "out[id] = s;",
                "pixels[id] = (byte) s;",
                "levels[id] = (short) s;\nout[id] = t;",
                "pixels[3 * id] = (byte) s;\npixels[3 * id + 1] = (byte) (s >> 8);\npixels[3 * id + 2] += (byte) t;",
                "levels[2 * id + 1] = (short) s;\nlevels[2 * id] = (short) t;"));
        Node body = Node.statement(
                "int id = j * width + i, s = 0, t = 0;\n#" + results + "\n",
                new Stencils(dice).sequence(0, 2 + dice.below(3)));
        return Node.statement("##", Node.statements(List.of()), body);
    }

    private Node sequence(int depth, int length) {
        return Node.statements(
                Stream.generate(() -> statement(depth)).limit(length).toList());
    }

    private Node statement(int depth) {
        return switch (dice.below(depth > 2 ? 6 : hasLoops ? 11 : 8)) {
            case 0, 1, 2, 3 -> Node.statement("s = s * 31 + " + dice.word("a b") + "[" + index() + "];");
            case 4 -> Node.statement(dice.word("t=X; t++; t+=2; t=n-X;").replace("X", dice.pick(names)));
            case 5 ->
                Node.statement("if (" + condition() + ") "
                        + (names.size() > 3 ? dice.word("break; continue;") : dice.word("return; t=1; t=i;")));
            case 6, 7 -> {
                Node branch = Node.statement("if (" + condition() + ") {\n#}", sequence(depth + 1, 1 + dice.below(2)));
                yield dice.oneIn(2) ? branch : branch.then(" else {\n#}", sequence(depth + 1, 1));
            }
            default -> names.size() > 4 ? statement(3) : loop(depth);
        };
    }

    private Node loop(int depth) {
        String counter = dice.name("k");
        String head = dice.pick(LOOPS).strip();
        String filled = filled(head).replace("K", counter);
        names.add(head.contains("far") ? "(" + counter + " - far)" : counter);
        Node body = sequence(depth + 1, 1 + dice.below(2));
        names.remove(names.size() - 1);
        return Node.statement("for (int " + filled + ") {\n#}", body);
    }

    private String index() {
        StringBuilder sum = new StringBuilder("base");
        for (int left = dice.below(3); left >= 0; left--) sum.append(" + ").append(filled(dice.pick(TERMS)));
        return sum.toString();
    }

    private String condition() {
        return filled(dice.pick(CONDITIONS));
    }

    private String filled(String formula) {
        return formula.replace("X", dice.oneIn(2) ? names.get(names.size() - 1) : dice.pick(names))
                .replace("Y", dice.pick(names));
    }
}
