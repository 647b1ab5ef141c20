package dev.kernelsmith.processor.front.calls;

import dev.kernelsmith.processor.diagnostic.CompileError;
import dev.kernelsmith.processor.diagnostic.Location;
import dev.kernelsmith.processor.diagnostic.Problem;
import dev.kernelsmith.processor.front.Operations;
import dev.kernelsmith.processor.front.emit.Emitter;
import dev.kernelsmith.processor.front.emit.ValueKinds;
import dev.kernelsmith.processor.front.model.JavaMethod;
import dev.kernelsmith.processor.front.model.JavaType;
import dev.kernelsmith.processor.front.model.Scalar;
import dev.kernelsmith.processor.front.model.Value;
import dev.kernelsmith.processor.ir.Code;
import dev.kernelsmith.processor.ir.Constant;
import dev.kernelsmith.processor.ir.Expr;
import dev.kernelsmith.processor.ir.Exprs;
import dev.kernelsmith.processor.ir.Label;
import dev.kernelsmith.processor.ir.Op;
import dev.kernelsmith.processor.ir.Stmt;
import dev.kernelsmith.processor.ir.Type;
import dev.kernelsmith.processor.ir.Variable;
import java.lang.invoke.MethodType;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** The JDK's methods that search and compare arrays of primitives. Each reads what its loop would. */
final class ArraySearches {
    static final Set<String> METHODS = Set.of("binarySearch", "equals", "compare", "mismatch");

    private final Operations operations;
    private final Emitter emitter;
    private final JavaMethod method;
    private final Location at;

    private record Range(Value.View array, Expr from, Expr length) {}

    ArraySearches(Operations operations, JavaMethod method, Location at) {
        this.operations = operations;
        this.method = method;
        this.at = at;
        emitter = operations.emitter();
    }

    /** @param arguments do not change */
    Value call(List<Value> arguments) {
        int count = arguments.size();
        if (method.name().equals("binarySearch")) {
            if (count != 2 && count != 4) throw refusal();
            return search(range(arguments.subList(0, count - 1)), arguments.get(count - 1));
        }
        if (count != 2 && count != 6) throw refusal();
        return walk(range(arguments.subList(0, count / 2)), range(arguments.subList(count / 2, count)));
    }

    /** {@return what {@code compare} of their box class gives for two values of one type} */
    static Expr order(Operations operations, Scalar a, Scalar b, Location at) {
        String box =
                MethodType.methodType(a.type().javaClass()).wrap().returnType().getName();
        JavaMethod compare = new JavaMethod(
                box, "compare", List.of(a.javaType(), b.javaType()), new JavaType.Primitive(Type.INT), true, false);
        return Objects.requireNonNull(operations.intrinsics().call(compare, List.of(a, b), at))
                .parts()
                .get(0);
    }

    private Value search(Range range, Value wanted) {
        Scalar key = ValueKinds.scalar(
                operations.conversions().assign(wanted, range.array().element(), at), at);
        Variable low = emitter.declare(at, "low", range.from());
        Variable high = emitter.declare(at, "high", Exprs.add(Exprs.add(range.from(), range.length()), -1));
        Variable found = emitter.declare(at, "found", Constant.of(-1));
        Label end = new Label("loop");
        emitter.add(new Stmt.Loop(at, end, emitter.collect(() -> {
            emitter.add(Code.breakIf(at, Exprs.of(Op.GREATER, low, high), end));
            Expr middle = emitter.declare(
                    at, "middle", Exprs.of(Op.SHIFT_RIGHT_UNSIGNED, Exprs.add(low, high), Constant.ONE));
            Expr order = emitter.declare(at, "order", order(operations, element(range.array(), middle), key, at));
            emitter.add(new Stmt.If(
                    at, isZero(order), List.of(new Stmt.Assign(at, found, middle), new Stmt.Break(at, end))));
            emitter.add(new Stmt.If(
                    at,
                    Exprs.of(Op.LESS, order, Constant.ZERO),
                    List.of(new Stmt.Assign(at, low, Exprs.add(middle, 1))),
                    List.of(new Stmt.Assign(at, high, Exprs.add(middle, -1)))));
        })));
        return Scalar.of(Exprs.select(Exprs.of(Op.LESS, found, Constant.ZERO), Exprs.not(low), found));
    }

    /** Goes to the first pair of elements that differ. */
    private Value walk(Range a, Range b) {
        if (!a.array().element().equals(b.array().element()))
            throw ValueKinds.mismatch(b.array(), a.array().javaType(), at);
        Expr longer = emitter.snapshot(at, "longer", Exprs.subtract(a.length(), b.length()));
        Expr common = emitter.snapshot(
                at,
                "common",
                method.name().equals("equals")
                        ? Exprs.select(isZero(longer), a.length(), Constant.ZERO)
                        : Exprs.of(Op.MIN, a.length(), b.length()));
        Variable index = emitter.declare(at, "index", Constant.ZERO);
        Variable order = emitter.declare(at, "order", Constant.ZERO);
        Label end = new Label("loop");
        emitter.add(new Stmt.Loop(at, end, emitter.collect(() -> {
            emitter.add(Code.breakIf(at, Exprs.of(Op.GREATER_OR_EQUAL, index, common), end));
            Scalar first = element(a.array(), Exprs.add(a.from(), index));
            Scalar second = element(b.array(), Exprs.add(b.from(), index));
            emitter.add(new Stmt.Assign(at, order, order(operations, first, second, at)));
            emitter.add(Code.breakIf(at, Exprs.not(isZero(order)), end));
            emitter.add(new Stmt.Assign(at, index, Exprs.add(index, 1)));
        })));
        Expr result = Exprs.select(isZero(order), longer, order);
        return Scalar.of(
                switch (method.name()) {
                    case "equals" -> isZero(result);
                    case "mismatch" -> Exprs.select(isZero(result), Constant.of(-1), index);
                    default -> result;
                });
    }

    /** @param arguments an array, and perhaps the two ends of a range in it */
    private Range range(List<Value> arguments) {
        if (!(arguments.get(0) instanceof Value.View array)
                || array.shape().size() > 1
                || !(array.element() instanceof JavaType.Primitive)) throw refusal();
        if (arguments.size() == 1) return new Range(array, Constant.ZERO, array.length());
        Expr from = ValueKinds.index(arguments.get(1), at);
        Expr to = ValueKinds.index(arguments.get(2), at);
        emitter.require(
                at,
                Exprs.and(Exprs.within(to, Exprs.add(array.length(), 1)), Exprs.within(from, Exprs.add(to, 1))),
                "the range is out of bounds");
        return new Range(array, from, Exprs.subtract(to, from));
    }

    private Scalar element(Value.View array, Expr index) {
        return (Scalar) emitter.snapshot(at, "element", operations.arrays().read(array, index, at));
    }

    private static Expr isZero(Expr value) {
        return Exprs.of(Op.EQUAL, value, Constant.ZERO);
    }

    private CompileError refusal() {
        return Problem.UNKNOWN_CALL.at(
                at, method.shortName() + " of objects or rows", "Pass arrays of primitives, or write it as a loop");
    }
}
