package dev.kernelsmith.processor.source.statements;

import com.github.javaparser.ast.expr.SimpleName;
import dev.kernelsmith.processor.diagnostic.Location;
import dev.kernelsmith.processor.diagnostic.Problem;
import dev.kernelsmith.processor.front.model.Value;
import dev.kernelsmith.processor.front.references.ArrayVariable;
import dev.kernelsmith.processor.ir.Label;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Where {@code break}, {@code continue}, {@code yield} and {@code return} lead. */
public final class Jumps {
    /**
     * A statement that can be left.
     *
     * @param names its Java labels
     * @param isBreakable whether a {@code break} without a label leaves it
     * @param next the target of {@code continue}, in a loop
     */
    record Target(
            List<String> names,
            boolean isBreakable,
            Label end,
            @Nullable Label next) {}

    private final Label exit;
    private final Deque<Target> targets = new ArrayDeque<>();
    private final Deque<BiConsumer<Value, Location>> yields = new ArrayDeque<>();
    private @Nullable Value result;
    private @Nullable ArrayVariable arrayResult;

    public Jumps(String method) {
        exit = new Label(method);
    }

    public Label exit() {
        return exit;
    }

    /** {@return the variable that {@code return} sets, if the method has one} */
    @Nullable
    public Value result() {
        return result;
    }

    /** {@return the same for a method that returns an array} */
    public @Nullable ArrayVariable arrayResult() {
        return arrayResult;
    }

    public void returnInto(ArrayVariable variable) {
        arrayResult = variable;
    }

    public void returnInto(Value variable) {
        result = variable;
    }

    void within(Target target, Runnable translation) {
        pushing(targets, target, translation);
    }

    void yielding(BiConsumer<Value, Location> receiver, Runnable translation) {
        pushing(yields, receiver, translation);
    }

    void yieldValue(Value value, Location at) {
        if (yields.isEmpty()) throw Problem.INVALID_JAVA.at(at, "yield outside a switch expression");
        yields.element().accept(value, at);
    }

    Label breakTarget(Optional<SimpleName> name, Location at) {
        return find(name, Target::isBreakable, at).end();
    }

    Label continueTarget(Optional<SimpleName> name, Location at) {
        Label next = find(name, target -> target.next() != null, at).next();
        if (next == null) throw Problem.INVALID_JAVA.at(at, "this label is not that of a loop");
        return next;
    }

    private Target find(Optional<SimpleName> name, Predicate<Target> takesUnlabelled, Location at) {
        return targets.stream()
                .filter(target -> name.isPresent()
                        ? target.names().contains(name.get().asString())
                        : takesUnlabelled.test(target))
                .findFirst()
                .orElseThrow(() -> Problem.INVALID_JAVA.at(at, "no enclosing statement matches this jump"));
    }

    private static <T> void pushing(Deque<T> stack, T top, Runnable translation) {
        stack.push(top);
        try {
            translation.run();
        } finally {
            stack.pop();
        }
    }
}
