package dev.kernelsmith.processor.source.expressions;

import com.github.javaparser.ast.expr.ArrayAccessExpr;
import com.github.javaparser.ast.expr.AssignExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.FieldAccessExpr;
import com.github.javaparser.ast.expr.NameExpr;
import com.github.javaparser.ast.expr.UnaryExpr;
import dev.kernelsmith.processor.diagnostic.Location;
import dev.kernelsmith.processor.diagnostic.Problem;
import dev.kernelsmith.processor.front.Operations;
import dev.kernelsmith.processor.front.emit.Emitter;
import dev.kernelsmith.processor.front.emit.ValueKinds;
import dev.kernelsmith.processor.front.model.JavaType;
import dev.kernelsmith.processor.front.model.Scalar;
import dev.kernelsmith.processor.front.model.Value;
import dev.kernelsmith.processor.front.operators.ArrayAccess;
import dev.kernelsmith.processor.front.references.ArrayVariable;
import dev.kernelsmith.processor.ir.Expr;
import dev.kernelsmith.processor.ir.Op;
import dev.kernelsmith.processor.ir.Variable;
import dev.kernelsmith.processor.source.Frame;
import dev.kernelsmith.processor.source.calls.Construction;
import dev.kernelsmith.processor.source.names.Names;
import dev.kernelsmith.processor.source.parse.Syntax;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Translates one assignment, compound assignment, {@code ++} or {@code --}. */
public final class Assignments {
    private final Frame frame;
    private final Emitter emitter;
    private final Operations operations;
    private final boolean isValueUsed;
    private final Location at;
    private boolean givesOldValue;

    public Assignments(Frame frame, boolean isValueUsed, Location at) {
        this.frame = frame;
        this.isValueUsed = isValueUsed;
        this.at = at;
        emitter = frame.emitter();
        operations = frame.operations();
    }

    public Value translate(Expression expression) {
        Expression target = Objects.requireNonNull(Syntax.assignedBy(expression));
        if (expression instanceof AssignExpr assign) {
            Op op = assign.getOperator().toBinaryOperator().map(Syntax::op).orElse(null);
            return assign(expression, target, op, () -> frame.evaluate(assign.getValue()));
        }
        UnaryExpr step = (UnaryExpr) expression;
        givesOldValue = isValueUsed && step.isPostfix();
        return assign(
                expression,
                target,
                step.getOperator().asString().equals("++") ? Op.ADD : Op.SUBTRACT,
                () -> Scalar.literal(1));
    }

    private Value assign(Expression whole, Expression target, @Nullable Op op, Supplier<Value> operand) {
        if (target instanceof ArrayAccessExpr element) return assignElement(element, op, operand);
        if (target instanceof NameExpr name && frame.locals().has(name.getNameAsString())) {
            return assignLocal(name.getNameAsString(), op, operand);
        }
        String own = frame.method().isConstructor() ? ownField(target) : null;
        if (own != null) {
            Construction construction = new Construction(frame);
            return construction.lacksVariables(own)
                    ? construction.assign(own, whole, operand.get(), at)
                    : assignVariable(own, frame.evaluate(target), op, operand);
        }
        if (new Names(frame).resolve(target) instanceof Names.Field field
                && field.field().isStatic()) {
            throw Problem.STATIC_STATE.at(at, field.field().name(), "Write the result to an array parameter");
        }
        frame.evaluate(target);
        throw Problem.INVALID_JAVA.at(at, "this cannot be assigned");
    }

    private @Nullable String ownField(Expression target) {
        if (target instanceof FieldAccessExpr field)
            return field.getScope().isThisExpr() ? field.getNameAsString() : null;
        return target instanceof NameExpr name
                        && frame.self() instanceof Value.Struct self
                        && self.field(name.getNameAsString()) != null
                ? name.getNameAsString()
                : null;
    }

    public Value assignLocal(String name, @Nullable Op op, Supplier<Value> operand) {
        ArrayVariable array = frame.locals().array(name);
        if (array == null)
            return assignVariable(name, Objects.requireNonNull(frame.locals().get(name)), op, operand);
        Value.View value = ValueKinds.array(operand.get(), at);
        array.assign(value, at);
        return value;
    }

    private Value assignVariable(String name, Value local, @Nullable Op op, Supplier<Value> operand) {

        ValueKinds.requireNoNull(List.of(local), at);
        if (!local.javaType().isData()) throw ValueKinds.unstorable(local.javaType(), at);
        if (!local.parts().stream().allMatch(Variable.class::isInstance))
            throw Problem.INVALID_JAVA.at(at, "`" + name + "` is final");
        Value old = givesOldValue ? emitter.variables(at, "old", local) : local;
        List<Value> operands = emitter.inOrder(at, List.of(() -> op == null ? Value.None.VOID : old, operand));
        emitter.assign(at, local, combine(op, operands.get(0), operands.get(1), local.javaType()));
        return old;
    }

    private Value assignElement(ArrayAccessExpr target, @Nullable Op op, Supplier<Value> operand) {
        Location access = frame.at(target);
        Value.View array = ValueKinds.array(frame.evaluate(target.getName()), access);
        Expr index = ValueKinds.index(frame.evaluate(target.getIndex()), access);
        ArrayAccess arrays = operations.arrays();
        if (op == null) {
            // Java checks the index only after it has the value.
            List<Value> operands = emitter.inOrder(at, List.of(() -> Scalar.of(index), operand));
            Expr position = arrays.position(array, ValueKinds.index(operands.get(0), access), access);
            return store(array, position, combine(null, Value.None.VOID, operands.get(1), array.element()));
        }
        // Inside a larger expression the overshoot guard skips only the store, so the read needs a check or padding of
        // its own.
        boolean isApart = isValueUsed && array.array().isBuffer();
        Expr place = isApart ? emitter.reusable(access, "index", index) : arrays.position(array, index, access);
        Value element =
                isApart ? arrays.read(array, place, access) : arrays.element(array, place, arrays.proves(), access);
        Value old = givesOldValue ? emitter.variables(at, "old", element) : element;
        List<Value> operands = emitter.inOrder(at, List.of(() -> Scalar.of(place), () -> old, operand));
        Value result = combine(op, operands.get(1), operands.get(2), array.element());
        Expr kept = ValueKinds.index(operands.get(0), access);
        Value stored = store(array, isApart ? arrays.position(array, kept, access) : kept, result);
        return givesOldValue ? old : stored;
    }

    private Value store(Value.View array, Expr position, Value value) {
        Value kept = isValueUsed && !givesOldValue ? value.map(part -> emitter.reusable(at, "value", part)) : value;
        operations.arrays().store(array, position, kept, at);
        return kept instanceof Scalar scalar ? scalar.constantIf(false) : kept;
    }

    private Value combine(@Nullable Op op, Value old, Value operand, JavaType type) {
        if (op == null) return operations.conversions().assign(operand, type, at);
        Scalar left = ValueKinds.scalar(old, at);
        return operations
                .conversions()
                .cast(operations.arithmetic().binary(op, left, ValueKinds.scalar(operand, at), at), left.type(), at);
    }
}
