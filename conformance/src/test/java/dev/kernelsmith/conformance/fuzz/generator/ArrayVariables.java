package dev.kernelsmith.conformance.fuzz.generator;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Generates kernels that choose, swap and renew the arrays in a few variables, search them, and sometimes throw. */
final class ArrayVariables {
    private static final String HELPERS = """
            static int[] stepped(int[] z, int by) {
            int[] next = new int[4];
            for (int k = 0; k < 3; k++) next[k] += z[k + 1] + by;
            return next;
            }
            static int[] either(int[] first, int[] second, int key) {
            if ((key & 1) == 0) return first;
            second[key & 3]++;
            return (key & 2) == 0 ? second : new int[] {key, first[0], 2, 3, 4};
            }
            """;

    /** Each {@code @} is one of the variables that hold local arrays. {@code seen} may also hold the table. */
    private static final List<String> FORMULAS = Formula.list("""
            @ = @;
            @ = (X & 1) == 0 ? @ : @;
            @ = new int[4];
            @ = new int[] {X, @[1], 5, Y};
            @ = stepped(@, X);
            @ = either(@, @, X);
            @ = switch (X & 3) { case 0 -> @; case 1 -> stepped(@, 1); default -> @; };
            { int[] spare_ = u; u = v; v = spare_; }
            { int[] kept_ = @; @ = stepped(@, 2); kept_[X & 3] += @[0]; trace += kept_[1]; }
            @[X & 3] += Y;
            @[X & 3] = (@ = @)[Y & 3] + 1;
            System.arraycopy(@, X & 1, @, Y & 1, 3);
            trace = trace * 31 + @[X & 3] + @.length;
            trace = trace * 31 + java.util.Arrays.compare(@, @) + java.util.Arrays.mismatch(@, 1, 3, seen, 0, X & 3);
            trace = trace * 31 + java.util.Arrays.binarySearch(seen, X);
            seen = X > 0 ? table : @;
            target = target[o] > X ? p : q;
            target[o + (X & 7)] ^= seen[Y & 3];
            if (X == 77 && trace == 5) throw new IllegalArgumentException("at " + i);
            """);

    private final Dice dice;
    private final Scope scope = Independence.scope(List.of(), false);

    private ArrayVariables(Dice dice) {
        this.dice = dice;
        Stream.of("x", "n", "trace").forEach(name -> scope.variables.add(new Scope.Variable(name, Kind.INT, false)));
    }

    static Node generate(Dice dice) {
        Node body = Node.statement(
                "int o = i * " + Scope.SLICE + ", trace = 0, x = r[o];\n"
                        + "int[] u = {x, 1, 2, 3}, v = new int[4], z = u, seen = table, target = p;\n#"
                        + "for (int k = 0; k < 4; k++) trace = ((trace * 31 + u[k]) * 31 + v[k]) * 31 + z[k] + seen[k];\n"
                        + "target[o] ^= trace;\n",
                new ArrayVariables(dice).sequence(2));
        return Node.statement("##", Node.statements(List.of(Node.statement(HELPERS))), body);
    }

    private Node sequence(int depth) {
        return Node.statements(
                Stream.generate(() -> statement(depth)).limit(2 + dice.below(3)).toList());
    }

    private Node statement(int depth) {
        if (depth > 0 && dice.oneIn(2)) {
            String head = dice.pick(List.of(
                    "for (int k_ = 0; k_ < (x & 7); k_++)",
                    "for (int k_ = 0; k_ < 3; k_++)",
                    "if (((x ^ trace) & 4) == 0)"));
            return Node.statement(head.replace("k_", dice.name("k")) + " {\n#}", sequence(depth - 1));
        }
        String formula = Pattern.compile("@").matcher(dice.pick(FORMULAS)).replaceAll(found -> dice.word("u v z"));
        return Formula.statement(
                dice, Kind.INT, formula, letter -> new Statements(dice, 0).expression(Kind.INT, scope));
    }
}
