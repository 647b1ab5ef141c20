package dev.kernelsmith.processor.front;

import dev.kernelsmith.processor.diagnostic.Limit;
import dev.kernelsmith.processor.diagnostic.Location;
import dev.kernelsmith.processor.diagnostic.Problem;
import dev.kernelsmith.processor.ir.Array;
import dev.kernelsmith.processor.ir.Constant;
import dev.kernelsmith.processor.ir.Expr;
import dev.kernelsmith.processor.ir.Exprs;
import dev.kernelsmith.processor.ir.FaultSite;
import dev.kernelsmith.processor.ir.Stmt;
import dev.kernelsmith.processor.ir.Type;
import java.util.List;

/** Creates, reads and writes arrays, with Java's bounds checks. */
public final class ArrayAccess {
    private final Emitter emitter;
    private final boolean checked;

    ArrayAccess(Emitter emitter, boolean checked) {
        this.emitter = emitter;
        this.checked = checked;
    }

    /** {@return a new local array of zeros} */
    public Value.View create(String name, Type element, List<Integer> shape, Location at) {
        long length = 1;
        for (int extent : shape) {
            length *= extent;
            Limit.LOCAL_ARRAY_BYTES.check(4L * element.words() * length, at);
        }
        Array array = Array.local(name, element, (int) length);
        emitter.add(new Stmt.DeclareArray(at, array));
        return Value.View.whole(array, shape);
    }

    /** {@return a new local array with these elements, the last dimension running fastest} */
    public Value.View create(String name, Type element, List<Integer> shape, List<Expr> elements, Location at) {
        Value.View view = create(name, element, shape, at);
        for (int i = 0; i < elements.size(); i++) {
            emitter.add(new Stmt.Store(at, view.array(), Constant.of(i), elements.get(i)));
        }
        return view;
    }

    /** {@return an element or a row} */
    public Value read(Value.View view, Expr index, Location at) {
        if (view.shape().size() > 1) return row(view, index, at);
        Constant pad = view.pad();
        if (pad == null) return element(view, position(view, index, at));
        Expr reused = emitter.reusable(at, "index", index);
        Scalar element = element(view, Exprs.add(view.offset(), reused));
        return element.map(load -> Exprs.select(Exprs.within(reused, view.length()), load, pad));
    }

    public Scalar element(Value.View view, Expr position) {
        return new Scalar(view.array().element(), new Expr.Load(view.array(), position));
    }

    /** {@return where in the flat array an element is, after checking its index} */
    public Expr position(Value.View view, Expr index, Location at) {
        if (view.shape().size() > 1) {
            throw Problem.ARRAY_REFERENCE.at(at, "replace a row of an array", "Copy the row's elements");
        }
        return Exprs.add(view.offset(), check(view, index, at));
    }

    private Value.View row(Value.View view, Expr index, Location at) {
        List<Expr> shape = view.shape().subList(1, view.shape().size());
        Expr stride = shape.stream().reduce(Constant.ONE, Exprs::multiply);
        Expr offset = Exprs.add(view.offset(), Exprs.multiply(check(view, index, at), stride));
        return new Value.View(view.array(), emitter.snapshot(at, "row", offset), shape, view.pad());
    }

    private Expr check(Value.View view, Expr index, Location at) {
        Expr reused = emitter.reusable(at, "index", index);
        Expr inside = Exprs.within(reused, view.length());
        if (checked && !inside.equals(Constant.TRUE)) {
            String name = view.array().name();
            FaultSite site = view.length() instanceof Constant length
                    ? new FaultSite.LocalIndex(at.file(), at.line(), name, length.intValue())
                    : new FaultSite.ParameterIndex(at.file(), at.line(), name);
            emitter.add(new Stmt.Check(at, inside, site, List.of(reused)));
        }
        return reused;
    }
}
