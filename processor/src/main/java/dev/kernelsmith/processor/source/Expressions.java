package dev.kernelsmith.processor.source;

import com.github.javaparser.ast.expr.ArrayAccessExpr;
import com.github.javaparser.ast.expr.ArrayCreationExpr;
import com.github.javaparser.ast.expr.BinaryExpr;
import com.github.javaparser.ast.expr.CastExpr;
import com.github.javaparser.ast.expr.ConditionalExpr;
import com.github.javaparser.ast.expr.EnclosedExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.FieldAccessExpr;
import com.github.javaparser.ast.expr.LambdaExpr;
import com.github.javaparser.ast.expr.LiteralExpr;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.MethodReferenceExpr;
import com.github.javaparser.ast.expr.NameExpr;
import com.github.javaparser.ast.expr.ObjectCreationExpr;
import com.github.javaparser.ast.expr.SuperExpr;
import com.github.javaparser.ast.expr.SwitchExpr;
import com.github.javaparser.ast.expr.ThisExpr;
import com.github.javaparser.ast.expr.UnaryExpr;
import dev.kernelsmith.processor.diagnostic.CompileError;
import dev.kernelsmith.processor.diagnostic.Location;
import dev.kernelsmith.processor.diagnostic.Problem;
import dev.kernelsmith.processor.front.JavaType;
import dev.kernelsmith.processor.front.Messages;
import dev.kernelsmith.processor.front.Operations;
import dev.kernelsmith.processor.front.Scalar;
import dev.kernelsmith.processor.front.Value;
import dev.kernelsmith.processor.front.Values;
import dev.kernelsmith.processor.ir.Exprs;
import dev.kernelsmith.processor.ir.Op;
import java.util.List;

/** Translates expressions. */
final class Expressions {
    private final Frame frame;
    private final Operations operations;

    Expressions(Frame frame) {
        this.frame = frame;
        operations = frame.operations();
    }

    Value evaluate(Expression expression, Location at) {
        if (expression instanceof EnclosedExpr e) return frame.evaluate(e.getInner());
        if (expression instanceof LiteralExpr e) return Literals.value(e, at);
        if (expression instanceof NameExpr || expression instanceof FieldAccessExpr)
            return new Names(frame).value(expression);
        if (Syntax.assignedBy(expression) != null) return new Assignments(frame, true, at).translate(expression);
        if (expression instanceof BinaryExpr e) return binary(e, at);
        if (expression instanceof UnaryExpr e) return unary(e.getOperator(), frame.scalar(e.getExpression()), at);
        if (expression instanceof ArrayAccessExpr e) return element(e, at);
        if (expression instanceof CastExpr e) return cast(e, at);
        if (expression instanceof ArrayCreationExpr e) return new NewArrays(frame, "array").create(e, at);
        if (expression instanceof MethodCallExpr e)
            return frame.emitter().asUnit(at, new Calls(frame, e, at)::evaluate);
        if (expression instanceof ConditionalExpr e) return frame.emitter().asUnit(at, () -> conditional(e));
        if (expression instanceof SwitchExpr e)
            return frame.emitter().asUnit(at, () -> new Switches(frame, at).expression(e));
        throw unsupported(expression, at);
    }

    private Value binary(BinaryExpr binary, Location at) {
        Op op = Syntax.op(binary.getOperator());
        if (binary.getOperator() == BinaryExpr.Operator.AND || binary.getOperator() == BinaryExpr.Operator.OR) {
            return frame.emitter()
                    .asUnit(
                            at,
                            () -> operations
                                    .choices()
                                    .shortCircuit(
                                            op,
                                            frame.scalar(binary.getLeft()),
                                            () -> frame.evaluate(binary.getRight()),
                                            frame.at(binary.getLeft())));
        }
        List<Value> operands = frame.evaluateInOrder(List.of(binary.getLeft(), binary.getRight()), at);
        Value left = operands.get(0);
        Value right = operands.get(1);
        if (op == Op.ADD && (left instanceof Value.Text || right instanceof Value.Text)) {
            return Messages.text(left, at).followedBy(Messages.text(right, at));
        }
        // A fault belongs to the line of its operator, which lies between the operands.
        Location operator = op.isDivision() ? frame.at(binary.getRight()) : at;
        return operations.arithmetic().binary(op, Values.scalar(left, at), Values.scalar(right, at), operator);
    }

    private Value unary(UnaryExpr.Operator operator, Scalar operand, Location at) {
        return switch (operator) {
            case PLUS -> operations.arithmetic().promote(operand, at);
            case MINUS -> operations.arithmetic().negate(operand, at);
            case BITWISE_COMPLEMENT -> operations.arithmetic().complement(operand, at);
            default -> Scalar.of(Exprs.not(Values.condition(operand, at))).constantIf(operand.isConstant());
        };
    }

    private Value element(ArrayAccessExpr access, Location at) {
        Value.View array = Values.array(frame.evaluate(access.getName()), at);
        return operations.arrays().read(array, Values.index(frame.evaluate(access.getIndex()), at), at);
    }

    private Value cast(CastExpr cast, Location at) {
        JavaType type = Syntax.type(cast.getType(), at);
        if (type instanceof JavaType.Primitive primitive) {
            return operations.conversions().cast(frame.scalar(cast.getExpression()), primitive.type(), at);
        }
        if (type == null) throw Problem.INVALID_JAVA.at(at, "`var` is not a type to cast to");
        return operations.conversions().assign(frame.evaluate(cast.getExpression()), type, at);
    }

    private Value conditional(ConditionalExpr choice) {
        return operations
                .choices()
                .choose(
                        frame.scalar(choice.getCondition()),
                        () -> frame.evaluate(choice.getThenExpr()),
                        () -> frame.evaluate(choice.getElseExpr()),
                        frame.at(choice.getCondition()));
    }

    private static CompileError unsupported(Expression expression, Location at) {
        if (expression instanceof ObjectCreationExpr) return Problem.ALLOCATION.at(at);
        if (expression instanceof ThisExpr || expression instanceof SuperExpr) {
            return Problem.INSTANCE_STATE.at(at, "`" + expression + "`");
        }
        if (expression instanceof LambdaExpr || expression instanceof MethodReferenceExpr) {
            return Problem.CONSTRUCT.at(at, "a lambda or method reference", "Call a static helper");
        }
        return Problem.CONSTRUCT.at(at, "a test or use of an object's class", "Use an int to tell the cases apart");
    }
}
