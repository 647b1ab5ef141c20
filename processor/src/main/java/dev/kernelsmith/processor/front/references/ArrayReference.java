package dev.kernelsmith.processor.front.references;

import dev.kernelsmith.processor.diagnostic.Location;
import dev.kernelsmith.processor.front.model.Value;
import dev.kernelsmith.processor.ir.Array;
import dev.kernelsmith.processor.ir.Code;
import dev.kernelsmith.processor.ir.Constant;
import dev.kernelsmith.processor.ir.Expr;
import dev.kernelsmith.processor.ir.Stmt;
import dev.kernelsmith.processor.ir.Type;
import dev.kernelsmith.processor.ir.Variable;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Variables of the IR that say which array is meant, and which part of it. Compared by identity. */
public final class ArrayReference {
    private final ArrayReferences all;
    private final Value.View view;
    private final Variable selector;
    private final Set<Array> assigned = new LinkedHashSet<>();

    ArrayReference(ArrayReferences all, Value.View view) {
        this.all = all;
        this.view = view;
        selector = new Variable(view.array().name(), Type.INT);
    }

    /** {@return the array that it holds whenever the view is used} */
    public Value.View view() {
        return view;
    }

    public List<Variable> variables() {
        return Stream.concat(Stream.of(selector), parts(view))
                .filter(Variable.class::isInstance)
                .map(Variable.class::cast)
                .toList();
    }

    /** {@return the declarations of its variables, which hold no array yet} */
    public List<Stmt> declare(Location at) {
        return variables().stream()
                .<Stmt>map(variable -> new Stmt.Declare(at, variable, Constant.ZERO))
                .toList();
    }

    /** {@return the statements that make it hold an array of its form} */
    public List<Stmt> assign(Value.View value, Location at) {
        assigned.add(value.array());
        List<Stmt> code = new ArrayList<>(List.of(new Stmt.Assign(at, selector, all.numberOf(value.array()))));
        Iterator<Expr> values = parts(value).iterator();
        for (Expr part : parts(view).toList()) {
            Expr next = values.next();
            if (part instanceof Variable variable) code.add(new Stmt.Assign(at, variable, next));
        }
        return code;
    }

    /** {@return the declarations that do the same} */
    List<Stmt> initialise(Value.View value, Location at) {
        return Code.all(assign(value, at), Stmt.Assign.class).stream()
                .<Stmt>map(first -> new Stmt.Declare(at, first.variable(), first.value()))
                .toList();
    }

    /** {@return the variable with the number of the array} */
    Variable selector() {
        return selector;
    }

    /** {@return the arrays and placeholders that it is given anywhere} */
    Set<Array> assigned() {
        return assigned;
    }

    private static Stream<Expr> parts(Value.View view) {
        return Stream.concat(Stream.of(view.offset()), view.shape().stream());
    }
}
