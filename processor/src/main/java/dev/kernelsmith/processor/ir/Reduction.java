package dev.kernelsmith.processor.ir;

import dev.kernelsmith.format.Parts;
import dev.kernelsmith.processor.diagnostic.Location;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What a kernel returns, and how that is combined.
 *
 * <p>Until the stage {@code reduce}, an invocation returns a value by adding each of its primitives atomically to an array that does
 * not exist. So no pass needs to know of it, and none repeats it or leaves it out.
 *
 * @param op null if a method combines the values
 * @param method that method's name, or nothing
 * @param returned for each primitive of a value, the array that stands for returning it
 * @param result the parameter that takes the result
 * @param stride how many of its flat elements the result fills
 * @param parts where each workgroup leaves its part
 */
public record Reduction(
        @Nullable GroupOp op, String method, List<Array> returned, Array result, int stride, Array parts) {
    /** {@return a launch word that says how the grid is shared out} */
    public static Input.Argument word(Parts.Word word) {
        String name = word.name().toLowerCase(Locale.ROOT);
        return new Input.Argument(Parts.RESULT + " " + name, name, Type.INT);
    }

    public List<Type> types() {
        return returned.stream().map(Array::element).toList();
    }

    /** {@return the statements that return a value with these primitives} */
    public List<Stmt> give(Location at, List<Expr> values) {
        List<Stmt> code = new ArrayList<>();
        for (int i = 0; i < values.size(); i++) {
            Variable unused = new Variable("returned", values.get(i).type());
            code.add(new Stmt.Atomic(
                    at, unused, AtomicOp.ADD, returned.get(i), List.of(Constant.ZERO, values.get(i)), true));
        }
        return code;
    }

    /**
     * {@return the code with other statements wherever it returns a value} Where a thread runs several invocations, they
     * take turns with each primitive, always in the same order.
     */
    public List<Stmt> take(List<Stmt> code, Function<List<Expr>, List<Stmt>> receiver) {
        List<Deque<Expr>> waiting =
                returned.stream().<Deque<Expr>>map(array -> new ArrayDeque<>()).toList();
        return Code.rewrite(code, statement -> {
            if (!(statement instanceof Stmt.Atomic given) || !returned.contains(given.array()))
                return List.of(statement);
            List<Stmt> out = new ArrayList<>();
            waiting.get(returned.indexOf(given.array()))
                    .add(Code.declare(
                            out, given.at(), "returned", given.operands().get(1)));
            if (waiting.stream().noneMatch(Deque::isEmpty))
                out.addAll(receiver.apply(waiting.stream().map(Deque::remove).toList()));
            return out;
        });
    }
}
