package dev.kernelsmith.processor.source;

import com.github.javaparser.ast.expr.ArrayAccessExpr;
import com.github.javaparser.ast.expr.AssignExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.NameExpr;
import com.github.javaparser.ast.expr.UnaryExpr;
import dev.kernelsmith.processor.diagnostic.Location;
import dev.kernelsmith.processor.diagnostic.Problem;
import dev.kernelsmith.processor.front.ArrayAccess;
import dev.kernelsmith.processor.front.Emitter;
import dev.kernelsmith.processor.front.Operations;
import dev.kernelsmith.processor.front.Scalar;
import dev.kernelsmith.processor.front.Value;
import dev.kernelsmith.processor.front.Values;
import dev.kernelsmith.processor.ir.Expr;
import dev.kernelsmith.processor.ir.Op;
import dev.kernelsmith.processor.ir.Stmt;
import dev.kernelsmith.processor.ir.Type;
import dev.kernelsmith.processor.ir.Variable;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Translates one assignment, compound assignment, {@code ++} or {@code --}. */
final class Assignments {
    private final Frame frame;
    private final Emitter emitter;
    private final Operations operations;
    private final boolean isValueUsed;
    private final Location at;
    private boolean givesOldValue;

    Assignments(Frame frame, boolean isValueUsed, Location at) {
        this.frame = frame;
        this.isValueUsed = isValueUsed;
        this.at = at;
        emitter = frame.emitter();
        operations = frame.operations();
    }

    Value translate(Expression expression) {
        Expression target = Objects.requireNonNull(Syntax.assignedBy(expression));
        if (expression instanceof AssignExpr assign) {
            Op op = assign.getOperator().toBinaryOperator().map(Syntax::op).orElse(null);
            return assign(target, op, () -> frame.evaluate(assign.getValue()));
        }
        UnaryExpr step = (UnaryExpr) expression;
        givesOldValue = isValueUsed && step.isPostfix();
        return assign(
                target, step.getOperator().asString().equals("++") ? Op.ADD : Op.SUBTRACT, () -> Scalar.literal(1));
    }

    private Value assign(Expression target, @Nullable Op op, Supplier<Value> operand) {
        if (target instanceof ArrayAccessExpr element) return assignElement(element, op, operand);
        if (target instanceof NameExpr name && frame.locals().has(name.getNameAsString())) {
            return assignLocal(name.getNameAsString(), op, operand);
        }
        if (new Names(frame).resolve(target) instanceof Names.Field field
                && field.field().isStatic()) {
            throw Problem.STATIC_STATE.at(at, field.field().name(), "Write the result to an array parameter");
        }
        frame.evaluate(target);
        throw Problem.INVALID_JAVA.at(at, "this cannot be assigned");
    }

    Value assignLocal(String name, @Nullable Op op, Supplier<Value> operand) {
        if (!(frame.locals().get(name) instanceof Scalar local)) {
            throw Problem.ARRAY_REFERENCE.at(
                    at,
                    "assign to the array variable `" + name + "`",
                    "To swap arrays, use one with two rows or halves");
        }
        if (!(local.expr() instanceof Variable variable)) throw Problem.INVALID_JAVA.at(at, "`" + name + "` is final");
        Scalar old = givesOldValue ? local.map(value -> emitter.declare(at, "old", value)) : local;
        List<Value> operands = emitter.inOrder(at, List.of(() -> op == null ? Value.None.VOID : old, operand));
        emitter.add(new Stmt.Assign(
                at,
                variable,
                combine(op, operands.get(0), operands.get(1), local.type()).expr()));
        return old;
    }

    private Value assignElement(ArrayAccessExpr target, @Nullable Op op, Supplier<Value> operand) {
        Location access = frame.at(target);
        Value.View array = Values.array(frame.evaluate(target.getName()), access);
        Expr index = Values.index(frame.evaluate(target.getIndex()), access);
        ArrayAccess arrays = operations.arrays();
        Type type = array.array().element();
        if (op == null) {
            // Java checks the index only after it has the value.
            List<Value> operands = emitter.inOrder(at, List.of(() -> Scalar.of(index), operand));
            Expr position = arrays.position(array, Values.index(operands.get(0), access), access);
            return store(array, position, combine(null, Value.None.VOID, operands.get(1), type));
        }
        Expr position = arrays.position(array, index, access);
        Scalar element = arrays.element(array, position);
        Scalar old = givesOldValue ? element.map(value -> emitter.declare(at, "old", value)) : element;
        List<Value> operands = emitter.inOrder(at, List.of(() -> Scalar.of(position), () -> old, operand));
        Scalar stored = store(
                array, Values.index(operands.get(0), access), combine(op, operands.get(1), operands.get(2), type));
        return givesOldValue ? old : stored;
    }

    private Scalar store(Value.View array, Expr position, Scalar value) {
        Scalar kept = isValueUsed && !givesOldValue ? value.map(part -> emitter.reusable(at, "value", part)) : value;
        emitter.add(new Stmt.Store(at, array.array(), position, kept.expr()));
        return kept.constantIf(false);
    }

    private Scalar combine(@Nullable Op op, Value old, Value operand, Type type) {
        Scalar right = Values.scalar(operand, at);
        if (op == null) return operations.conversions().assign(right, type, at);
        return operations.conversions().cast(operations.arithmetic().binary(op, (Scalar) old, right, at), type, at);
    }
}
