package dev.kernelsmith.processor.front.operators;

import dev.kernelsmith.processor.diagnostic.Limit;
import dev.kernelsmith.processor.diagnostic.Location;
import dev.kernelsmith.processor.diagnostic.Problem;
import dev.kernelsmith.processor.front.emit.Emitter;
import dev.kernelsmith.processor.front.emit.ValueKinds;
import dev.kernelsmith.processor.front.model.JavaType;
import dev.kernelsmith.processor.front.model.Layout;
import dev.kernelsmith.processor.front.model.Value;
import dev.kernelsmith.processor.ir.Array;
import dev.kernelsmith.processor.ir.Constant;
import dev.kernelsmith.processor.ir.Expr;
import dev.kernelsmith.processor.ir.Exprs;
import dev.kernelsmith.processor.ir.FaultSite;
import dev.kernelsmith.processor.ir.Op;
import dev.kernelsmith.processor.ir.Stmt;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Creates, reads and writes arrays, with Java's bounds checks. */
public final class ArrayAccess {
    private final Emitter emitter;
    private final boolean checked;

    /** By the elements of a ragged table: where each row starts. */
    private final Map<Array, Array> rowStarts = new HashMap<>();

    public ArrayAccess(Emitter emitter, boolean checked) {
        this.emitter = emitter;
        this.checked = checked;
    }

    /** {@return a new local array of zeros or nulls} */
    public Value.View create(String name, JavaType element, List<Integer> shape, Location at) {
        if (!element.isData()) throw ValueKinds.unstorable(element, at);
        long length = Layout.of(element, Array.Space.LOCAL).stride();
        for (int extent : shape) {
            length *= extent;
            Limit.LOCAL_ARRAY_BYTES.check(4L * Layout.storage(element).words() * length, at);
        }
        Array array = Array.local(name, Layout.storage(element), (int) length);
        emitter.add(new Stmt.DeclareArray(at, array));
        return Value.View.whole(array, element, shape.stream().map(Constant::of).toList(), null);
    }

    /** {@return a new local array with these elements, the last dimension running fastest} */
    public Value.View create(String name, JavaType element, List<Integer> shape, List<Value> elements, Location at) {
        Value.View view = create(name, element, shape, at);
        for (int i = 0; i < elements.size(); i++) store(view, Constant.of(i), elements.get(i), at);
        return view;
    }

    /** {@return a new local array whose rows are copies of these whole local arrays} */
    public Value.View stack(String name, List<Value.View> rows, Location at) {
        Value.View first = rows.get(0);
        if (rows.stream().anyMatch(row -> !row.shape().equals(first.shape()))) throw ValueKinds.ragged(at);
        List<Integer> shape = new ArrayList<>(List.of(rows.size()));
        first.shape().forEach(length -> shape.add(((Constant) length).intValue()));
        Value.View view = create(name, first.element(), shape, at);
        int length = first.array().fixedLength();
        for (int i = 0; i < view.array().fixedLength(); i++) {
            Expr word = new Expr.Load(rows.get(i / length).array(), Constant.of(i % length), true);
            emitter.add(new Stmt.Store(at, view.array(), Constant.of(i), word, true));
        }
        return view;
    }

    /** {@return a table whose rows lie one after another in the values} */
    public Value.View ragged(Value.View values, Array starts) {
        rowStarts.put(values.array(), starts);
        return Value.View.whole(
                values.array(), values.element(), List.of(Exprs.add(starts.length(), -1), Value.View.RAGGED), null);
    }

    /** {@return an element or a row} */
    public Value read(Value.View view, Expr index, Location at) {
        Expr reused = emitter.reusable(at, "index", index);
        Constant pad = view.pad();
        List<Stmt.Check> checks = new ArrayList<>(view.rowChecks());
        checks.add(bounds(
                view, pad != null && view.shape().size() > 1 ? emitter.snapshot(at, "index", reused) : reused, at));
        if (pad == null) require(checks);
        if (view.shape().size() > 1) return row(view, reused, pad == null ? List.of() : checks, at);
        Value element = element(view, Exprs.add(view.offset(), reused), checked && pad == null, at);
        if (pad == null) return element;
        Expr inside = checks.stream().map(Stmt.Check::holds).reduce(Constant.TRUE, Exprs::and);
        return element.map(load -> Exprs.select(inside, load, pad));
    }

    /** {@return whether an index that {@link #position} has passed is inside its array} */
    public boolean proves() {
        return checked;
    }

    /** {@return the element at a position that needs no check} */
    public Value element(Value.View view, Expr position, boolean proven, Location at) {
        Array array = view.array();
        Layout layout = Layout.of(view.element(), array.space());
        if (array.space() == Array.Space.LOCAL && !(view.element() instanceof JavaType.Primitive)) {
            Expr isSet = Exprs.of(
                    Op.NOT_EQUAL,
                    new Expr.Load(array, layout.index(position, layout.stride() - 1), proven),
                    Constant.ZERO);
            FaultSite site = new FaultSite.Other(
                    at.file(), at.line(), "an element of " + array.name() + " is read while it is null");
            require(List.of(new Stmt.Check(at, isSet, site, List.of())));
        }
        return layout.load(array, position, proven);
    }

    /** {@return where in the whole array an element to be written is, after checking its index} */
    public Expr position(Value.View view, Expr index, Location at) {
        if (view.shape().size() > 1) {
            throw Problem.ARRAY_REFERENCE.at(at, "replace a row of an array", "Copy the row's elements");
        }
        if (view.array().isTable()) {
            throw Problem.STATIC_STATE.at(
                    at, view.array().name(), "A kernel can only read it. To write, pass the array as a parameter");
        }
        Expr reused = emitter.reusable(at, "index", index);
        require(view.rowChecks());
        require(List.of(bounds(view, reused, at)));
        return Exprs.add(view.offset(), reused);
    }

    /** Stores a value of the element type at a position that has been checked. */
    public void store(Value.View view, Expr position, Value value, Location at) {
        Array array = view.array();
        Layout layout = Layout.of(view.element(), array.space());
        // The new element may be made from the old one.
        List<Expr> words =
                layout.encode(layout.stride() > 1 ? emitter.snapshot(at, "element", value) : value, array.space());
        for (int i = 0; i < words.size(); i++)
            emitter.add(new Stmt.Store(at, array, layout.index(position, i), words.get(i), checked));
    }

    private Value.View row(Value.View view, Expr index, List<Stmt.Check> pending, Location at) {
        Array starts = rowStarts.get(view.array());
        if (starts != null) {
            Expr start = emitter.snapshot(at, "row", new Expr.Load(starts, index));
            Expr length =
                    emitter.snapshot(at, "length", Exprs.subtract(new Expr.Load(starts, Exprs.add(index, 1)), start));
            return new Value.View(view.array(), view.element(), start, List.of(length), null, pending);
        }
        List<Expr> shape = view.shape().subList(1, view.shape().size());
        Expr stride = shape.stream().reduce(Constant.ONE, Exprs::multiply);
        Expr offset = emitter.snapshot(at, "row", Exprs.add(view.offset(), Exprs.multiply(index, stride)));
        return new Value.View(view.array(), view.element(), offset, shape, view.pad(), pending);
    }

    private static Stmt.Check bounds(Value.View view, Expr index, Location at) {
        Expr inside = Exprs.within(index, view.length());
        String name = view.array().name();
        if (view.length() instanceof Constant length) {
            return new Stmt.Check(
                    at,
                    inside,
                    new FaultSite.LocalIndex(at.file(), at.line(), name, length.intValue()),
                    List.of(index));
        }
        if (!view.array().isTable() && view.length().equals(view.array().length())) {
            return new Stmt.Check(at, inside, new FaultSite.ParameterIndex(at.file(), at.line(), name), List.of(index));
        }
        return new Stmt.Check(
                at, inside, new FaultSite.Index(at.file(), at.line(), name), List.of(index, view.length()));
    }

    private void require(List<Stmt.Check> checks) {
        for (Stmt.Check check : checks) {
            if (checked && !check.holds().equals(Constant.TRUE)) emitter.add(check);
        }
    }
}
