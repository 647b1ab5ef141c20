package dev.kernelsmith.processor.front.calls;

import dev.kernelsmith.processor.diagnostic.Location;
import dev.kernelsmith.processor.diagnostic.Problem;
import dev.kernelsmith.processor.front.Operations;
import dev.kernelsmith.processor.front.emit.Emitter;
import dev.kernelsmith.processor.front.emit.ValueKinds;
import dev.kernelsmith.processor.front.model.JavaMethod;
import dev.kernelsmith.processor.front.model.JavaType;
import dev.kernelsmith.processor.front.model.Layout;
import dev.kernelsmith.processor.front.model.Scalar;
import dev.kernelsmith.processor.front.model.Value;
import dev.kernelsmith.processor.front.operators.ArrayAccess;
import dev.kernelsmith.processor.ir.Array;
import dev.kernelsmith.processor.ir.Code;
import dev.kernelsmith.processor.ir.Constant;
import dev.kernelsmith.processor.ir.Expr;
import dev.kernelsmith.processor.ir.Exprs;
import dev.kernelsmith.processor.ir.Input;
import dev.kernelsmith.processor.ir.Label;
import dev.kernelsmith.processor.ir.Op;
import dev.kernelsmith.processor.ir.Stmt;
import dev.kernelsmith.processor.ir.Variable;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** The JDK's methods that fill, copy and sort arrays. Each is the loop that it stands for, and faults where that would. */
public final class ArrayCalls {
    private static final Set<String> METHODS = Set.of(
            "java.util.Arrays.fill", "java.util.Arrays.copyOf", "java.util.Arrays.sort", "java.lang.System.arraycopy");

    private final Operations operations;
    private final Emitter emitter;
    private final ArrayAccess arrays;
    private final Location at;

    public ArrayCalls(Operations operations, Location at) {
        this.operations = operations;
        this.at = at;
        emitter = operations.emitter();
        arrays = operations.arrays();
    }

    public static boolean has(JavaMethod method) {
        return isSearch(method)
                || (method.owner().startsWith("java.") && METHODS.contains(method.owner() + "." + method.name()));
    }

    private static boolean isSearch(JavaMethod method) {
        return method.owner().equals("java.util.Arrays") && ArraySearches.METHODS.contains(method.name());
    }

    /** @param method stands for all its overloads */
    public Value call(JavaMethod method, List<Value> given) {
        List<Value> arguments = given.stream()
                .map(value -> emitter.snapshot(at, "argument", value))
                .toList();
        // With an empty range, they read no element.
        arguments.forEach(argument -> operations.assumeNotNull(argument, at));
        if (isSearch(method)) return new ArraySearches(operations, method, at).call(arguments);
        switch (method.name() + arguments.size()) {
            case "fill2" -> {
                Value.View array = row(arguments.get(0));
                fill(array, Constant.ZERO, array.length(), arguments.get(1));
            }
            case "fill4" ->
                fillRange(row(arguments.get(0)), index(arguments.get(1)), index(arguments.get(2)), arguments.get(3));
            case "arraycopy5" ->
                copy(
                        row(arguments.get(0)),
                        index(arguments.get(1)),
                        row(arguments.get(2)),
                        index(arguments.get(3)),
                        index(arguments.get(4)));
            case "sort1" -> sort(row(arguments.get(0)));
            case "copyOf2" -> {
                return copyOf(row(arguments.get(0)), index(arguments.get(1)));
            }
            default -> throw UnknownCalls.of(method.shortName(), at);
        }
        return Value.None.VOID;
    }

    /** {@return {@code array.clone()}} */
    public Value cloneOf(Value.View array) {
        if (!(array.length() instanceof Constant)) {
            throw Problem.CONSTRUCT.at(
                    at,
                    "a clone of an array whose length the build does not know",
                    "Use Arrays.copyOf with a constant length");
        }
        return copyOf(row(array), array.length());
    }

    private Value copyOf(Value.View source, Expr length) {
        if (!(length instanceof Constant known) || known.intValue() < 0) throw Problem.ARRAY_LENGTH.at(at);
        Value.View copy = arrays.create("copy", source.element(), List.of(known.intValue()), at);
        repeat(
                Constant.ZERO,
                Exprs.of(Op.MIN, length, source.length()),
                k -> store(copy, k, arrays.read(source, k, at)));
        return copy;
    }

    private void fillRange(Value.View array, Expr from, Expr to, Value value) {
        require(Exprs.of(Op.LESS, from, to), Exprs.and(Exprs.of(Op.EQUAL, from, to), isPosition(from, array)));
        fill(array, from, to, value);
    }

    private void fill(Value.View array, Expr from, Expr to, Value value) {
        Value element = operations.conversions().assign(value, array.element(), at);
        repeat(from, to, k -> store(array, k, element));
    }

    private void copy(Value.View source, Expr from, Value.View target, Expr to, Expr length) {
        if (!source.element().equals(target.element())) throw ValueKinds.mismatch(source, target.javaType(), at);
        require(
                Exprs.of(Op.GREATER, length, Constant.ZERO),
                Exprs.and(
                        Exprs.of(Op.EQUAL, length, Constant.ZERO),
                        Exprs.and(isPosition(from, source), isPosition(to, target))));
        Consumer<Expr> move = k -> store(target, Exprs.add(to, k), arrays.read(source, Exprs.add(from, k), at));
        List<Stmt> upwards = emitter.collect(() -> repeat(Constant.ZERO, length, move));
        // The caller may pass one array for two parameters.
        boolean mayOverlap = source.array() == target.array()
                || operations.references().isPlaceholder(source.array())
                || operations.references().isPlaceholder(target.array())
                || (source.array().isBuffer()
                        && !source.array().isTable()
                        && target.array().isBuffer());
        if (!mayOverlap) {
            emitter.addAll(upwards);
            return;
        }
        List<Stmt> downwards = emitter.collect(() ->
                repeat(Constant.ZERO, length, k -> move.accept(Exprs.subtract(Exprs.add(length, -1), k))));
        emitter.add(new Stmt.If(
                at, Exprs.of(Op.GREATER, Exprs.add(to, shift(source, target)), from), downwards, upwards));
    }

    /** {@return the elements by which the target starts after the source, where they are shifted ranges of one buffer} */
    private static Expr shift(Value.View source, Value.View target) {
        if (source.array() == target.array()) return Constant.ZERO;
        return Exprs.of(
                Op.DIVIDE,
                Exprs.subtract(new Input.Start(target.array()), new Input.Start(source.array())),
                Constant.of(Layout.of(source.element(), Array.Space.BUFFER).stride()));
    }

    /** Compares the same neighbours whatever the data, so that the optimiser can keep a short array in registers. */
    private void sort(Value.View array) {
        if (array.array().space() != Array.Space.LOCAL || !(array.element() instanceof JavaType.Primitive element)) {
            throw Problem.CONSTRUCT.at(
                    at, "a sort of anything but a local array of primitives", "Sort a copy, or write the loops");
        }
        Expr last = Exprs.add(array.length(), -1);
        repeat(
                Constant.ZERO,
                last,
                pass -> repeat(Constant.ZERO, Exprs.subtract(last, pass), k -> {
                    Scalar first = (Scalar) emitter.snapshot(at, "first", arrays.read(array, k, at));
                    Scalar second = (Scalar) emitter.snapshot(at, "second", arrays.read(array, Exprs.add(k, 1), at));
                    Expr swaps = emitter.snapshot(at, "swaps", comesAfter(first, second));
                    store(array, k, new Scalar(element.type(), Exprs.select(swaps, second.expr(), first.expr())));
                    store(
                            array,
                            Exprs.add(k, 1),
                            new Scalar(element.type(), Exprs.select(swaps, first.expr(), second.expr())));
                }));
    }

    private Expr comesAfter(Scalar a, Scalar b) {
        if (!a.type().isFloating()) return Exprs.of(Op.GREATER, a.expr(), b.expr());
        return Exprs.of(Op.GREATER, ArraySearches.order(operations, a, b, at), Constant.ZERO);
    }

    /** The accesses check a range that has elements. */
    private void require(Expr hasElements, Expr isEmptyAndInside) {
        emitter.require(at, Exprs.of(Op.OR, hasElements, isEmptyAndInside), "the range is out of bounds");
    }

    private static Expr isPosition(Expr index, Value.View array) {
        return Exprs.within(index, Exprs.add(array.length(), 1));
    }

    private void repeat(Expr from, Expr to, Consumer<Expr> body) {
        Label end = new Label("loop");
        Variable index = emitter.declare(at, "index", from);
        emitter.add(new Stmt.Loop(at, end, emitter.collect(() -> {
            emitter.add(Code.breakIf(at, Exprs.of(Op.GREATER_OR_EQUAL, index, to), end));
            emitter.addAll(Code.markIfWrite(at, emitter.collect(() -> body.accept(index))));
            emitter.add(new Stmt.Assign(at, index, Exprs.add(index, 1)));
        })));
    }

    private void store(Value.View array, Expr index, Value value) {
        arrays.store(array, arrays.position(array, index, at), value, at);
    }

    private Expr index(Value value) {
        return ValueKinds.index(value, at);
    }

    private Value.View row(Value value) {
        Value.View array = ValueKinds.array(value, at);
        if (array.shape().size() > 1)
            throw Problem.ARRAY_REFERENCE.at(at, "share rows between arrays", "Fill or copy each row by itself");
        return array;
    }
}
