package dev.kernelsmith.processor.bytecode.structure;

import dev.kernelsmith.processor.bytecode.instructions.Coercions;
import dev.kernelsmith.processor.bytecode.instructions.Operand;
import dev.kernelsmith.processor.diagnostic.Location;
import dev.kernelsmith.processor.front.calls.Sketches;
import dev.kernelsmith.processor.front.emit.ValueKinds;
import dev.kernelsmith.processor.front.model.Scalar;
import dev.kernelsmith.processor.front.model.Value;
import dev.kernelsmith.processor.front.model.Widened;
import dev.kernelsmith.processor.front.references.ArrayReference;
import dev.kernelsmith.processor.front.references.ArrayReferences;
import dev.kernelsmith.processor.ir.Constant;
import dev.kernelsmith.processor.ir.Exprs;
import dev.kernelsmith.processor.ir.Stmt;
import dev.kernelsmith.processor.ir.Type;
import dev.kernelsmith.processor.ir.Variable;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** Brings together the stacks with which several jumps arrive at one step. */
public final class Joins {
    /** A jump, with the stack that it brings. */
    public record Arrival(Step.Edge edge, List<Operand> stack, Location at) {}

    private final Set<Variable> variables = new LinkedHashSet<>();
    private final ArrayReferences references;

    public Joins(ArrayReferences references) {
        this.references = references;
    }

    /** {@return the variables that the jumps assign, which nothing declares yet} */
    public Set<Variable> variables() {
        return variables;
    }

    /**
     * @param isLoop whether the step is the head of a loop, whose passes may change what the stack was computed from
     * @param isThrowing whether it only makes an exception
     */
    public List<Operand> join(List<Arrival> arrivals, boolean isLoop, boolean isThrowing) {
        List<Operand> joined = new ArrayList<>();
        for (int i = 0; i < arrivals.get(0).stack().size(); i++) {
            int position = i;
            List<Operand> operands = arrivals.stream()
                    .map(arrival -> arrival.stack().get(position))
                    .toList();
            Operand first = operands.get(0);
            boolean mayChange = isLoop
                    && first instanceof Operand.Plain plain
                    && !plain.value().parts().isEmpty();
            boolean same = operands.stream().allMatch(operand -> isSame(operand, first));
            if (same && !mayChange) joined.add(first);
            else if (isThrowing && operands.stream().anyMatch(Joins::isMessage))
                joined.add(new Operand.Plain(Sketches.ofCode("...")));
            else joined.add(new Operand.Plain(choose(arrivals, operands, same)));
        }
        return joined;
    }

    /** Equal values that the arms have each pushed are still a choice, as the overshoot guard sees it. */
    @SuppressWarnings("ReferenceEquality")
    private static boolean isSame(Operand a, Operand b) {
        boolean isData =
                a instanceof Operand.Plain plain && plain.value().javaType().isData();
        return isData ? a == b : a.equals(b);
    }

    private Value choose(List<Arrival> arrivals, List<Operand> operands, boolean same) {
        Location at = arrivals.get(0).at();
        List<Value.View> views = operands.stream()
                .flatMap(operand -> operand instanceof Operand.Plain plain && plain.value() instanceof Value.View view
                        ? Stream.of(view)
                        : Stream.empty())
                .toList();
        if (views.size() == operands.size()) return chooseArray(arrivals, views, at);

        List<Value> values = new ArrayList<>();
        for (Operand operand : operands) {
            if (!(operand instanceof Operand.Plain plain)) throw ValueKinds.differentClasses(at);
            if (!same && !plain.value().javaType().isData())
                throw ValueKinds.unstorable(plain.value().javaType(), at);
            values.add(plain.value());
        }
        boolean widened = values.stream()
                .allMatch(value -> value instanceof Scalar scalar && Widened.asFloat(scalar.expr()) != null);
        if (widened) {
            values.replaceAll(value -> Scalar.of(
                    Objects.requireNonNull(Widened.asFloat(value.parts().get(0)))));
        } else if (values.stream().allMatch(Joins::isTruth)) {
            values.replaceAll(value -> Scalar.of(Coercions.truth((Scalar) value)));
        } else {
            values.replaceAll(value -> value instanceof Scalar scalar ? Coercions.number(scalar) : value);
        }
        if (values.stream().map(Value::javaType).distinct().count() > 1) throw ValueKinds.differentClasses(at);
        Value result = values.get(0).map(part -> new Variable("choice", part.type()));
        for (int part = 0; part < result.parts().size(); part++) {
            Variable variable = (Variable) result.parts().get(part);
            variables.add(variable);
            for (int i = 0; i < arrivals.size(); i++) {
                Arrival arrival = arrivals.get(i);
                arrival.edge()
                        .code()
                        .add(new Stmt.Assign(
                                arrival.at(), variable, values.get(i).parts().get(part)));
            }
        }
        return widened ? Scalar.of(Exprs.convert(result.parts().get(0), Type.DOUBLE)) : result;
    }

    private Value chooseArray(List<Arrival> arrivals, List<Value.View> views, Location at) {
        ArrayReference choice = references.among(views, at);
        variables.addAll(choice.variables());
        for (int i = 0; i < views.size(); i++)
            arrivals.get(i)
                    .edge()
                    .code()
                    .addAll(choice.assign(views.get(i), arrivals.get(i).at()));
        return choice.view();
    }

    private static boolean isTruth(Value value) {
        return value instanceof Scalar scalar
                && (scalar.type() == Type.BOOLEAN
                        || scalar.expr().equals(Constant.ZERO)
                        || scalar.expr().equals(Constant.ONE));
    }

    private static boolean isMessage(Operand operand) {
        return operand instanceof Operand.Plain plain
                && (plain.value() instanceof Value.Text || plain.value() instanceof Value.Thrown);
    }
}
