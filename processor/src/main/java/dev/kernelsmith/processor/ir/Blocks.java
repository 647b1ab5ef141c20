package dev.kernelsmith.processor.ir;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes conditions in place of blocks, where they say the same. */
public final class Blocks {
    /** Past this depth of added {@code else} branches, a block is easier on the reader and the shader compiler. */
    public static final int DEEPEST_REWRITE = 8;

    private Blocks() {}

    /** {@return the body of a block with conditions in place of its breaks, or null if that would repeat code} */
    public static @Nullable List<Stmt> withoutBreaks(List<Stmt> code, Label label) {
        return withoutBreaks(code, label, 0);
    }

    private static @Nullable List<Stmt> withoutBreaks(List<Stmt> code, Label label, int depth) {
        for (int i = 0; i < code.size(); i++) {
            Stmt statement = code.get(i);
            if (!Code.breaksTo(List.of(statement), label)) continue;
            if (statement instanceof Stmt.Break) return code.subList(0, i);
            if (!(statement instanceof Stmt.If choice) || depth == DEEPEST_REWRITE) return null;
            List<Stmt> rest = code.subList(i + 1, code.size());
            if (!rest.isEmpty() && choice.bodies().stream().allMatch(Code::completes)) return null;
            List<Stmt> then = withoutBreaks(followedBy(choice.then(), rest), label, depth + 1);
            List<Stmt> otherwise = withoutBreaks(followedBy(choice.otherwise(), rest), label, depth + 1);
            if (then == null || otherwise == null) return null;
            Stmt.If plain = then.isEmpty()
                    ? new Stmt.If(choice.at(), Exprs.not(choice.condition()), otherwise)
                    : new Stmt.If(choice.at(), choice.condition(), then, otherwise);
            return Code.concat(code.subList(0, i), List.of(plain));
        }
        return code;
    }

    /** {@return the branch with the rest after it, unless it never gets there} */
    public static List<Stmt> followedBy(List<Stmt> branch, List<Stmt> rest) {
        return Code.completes(branch) ? Code.concat(branch, rest) : branch;
    }
}
