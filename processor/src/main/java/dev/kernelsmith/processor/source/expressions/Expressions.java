package dev.kernelsmith.processor.source.expressions;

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
import dev.kernelsmith.processor.diagnostic.Location;
import dev.kernelsmith.processor.diagnostic.Problem;
import dev.kernelsmith.processor.front.Operations;
import dev.kernelsmith.processor.front.calls.ImplicitMembers;
import dev.kernelsmith.processor.front.calls.Messages;
import dev.kernelsmith.processor.front.emit.ValueKinds;
import dev.kernelsmith.processor.front.model.JavaType;
import dev.kernelsmith.processor.front.model.Scalar;
import dev.kernelsmith.processor.front.model.Value;
import dev.kernelsmith.processor.front.references.ArrayVariable;
import dev.kernelsmith.processor.ir.Constant;
import dev.kernelsmith.processor.ir.Expr;
import dev.kernelsmith.processor.ir.Exprs;
import dev.kernelsmith.processor.ir.Op;
import dev.kernelsmith.processor.source.Frame;
import dev.kernelsmith.processor.source.calls.CallExpression;
import dev.kernelsmith.processor.source.calls.Lambdas;
import dev.kernelsmith.processor.source.calls.MethodChoice;
import dev.kernelsmith.processor.source.calls.Throws;
import dev.kernelsmith.processor.source.names.Names;
import dev.kernelsmith.processor.source.names.Nulls;
import dev.kernelsmith.processor.source.parse.Syntax;
import dev.kernelsmith.processor.source.statements.SwitchStatement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Supplier;

/** Translates expressions. */
public final class Expressions {
    private final Frame frame;
    private final Operations operations;

    public Expressions(Frame frame) {
        this.frame = frame;
        operations = frame.operations();
    }

    public Value evaluate(Expression expression, Location at) {
        if (expression instanceof EnclosedExpr e) return frame.evaluate(e.getInner());
        if (expression.isNullLiteralExpr()) return Nulls.use(Value.Null.LITERAL, expression, frame);
        if (expression instanceof LiteralExpr e) return Literals.value(e);
        if (expression instanceof NameExpr || expression instanceof FieldAccessExpr)
            return new Names(frame).value(expression);
        if (Syntax.assignedBy(expression) != null) return new Assignments(frame, true, at).translate(expression);
        if (frame.patterns().testsClass(expression))
            return frame.patterns().test(expression).value();
        if (expression instanceof BinaryExpr e) return binary(e, at);
        if (expression instanceof UnaryExpr e) return unary(e.getOperator(), frame.scalar(e.getExpression()), at);
        if (expression instanceof ArrayAccessExpr e) return element(e, at);
        if (expression instanceof CastExpr e) return cast(e, at);
        if (expression instanceof ArrayCreationExpr e) return new NewArrays(frame, "array").create(e, at);
        if (expression instanceof MethodCallExpr e) return new CallExpression(frame, e, at).evaluate();
        if (expression instanceof ConditionalExpr e) return conditional(e);
        if (expression instanceof SwitchExpr e) return new SwitchStatement(frame, at).expression(e);
        if (expression instanceof ObjectCreationExpr e) return create(e, at);
        if (expression instanceof LambdaExpr e) return new Lambdas(frame).lambda(e);
        if (expression instanceof MethodReferenceExpr e) return new Lambdas(frame).reference(e, at);
        if (expression instanceof ThisExpr) return self(at);
        if (expression instanceof SuperExpr) throw Problem.INSTANCE_STATE.at(at, "`super`");
        throw Problem.TYPE.at(at, "java.lang.Class");
    }

    private Value binary(BinaryExpr binary, Location at) {
        Op op = Syntax.op(binary.getOperator());
        if (Syntax.isConditional(binary)) {
            Location first = frame.at(binary.getLeft());
            return frame.emitter()
                    .deciding(
                            first,
                            () -> frame.scalar(binary.getLeft()),
                            left -> operations
                                    .choices()
                                    .shortCircuit(op, left, () -> frame.evaluate(binary.getRight()), first));
        }
        List<Value> operands = frame.evaluateInOrder(List.of(binary.getLeft(), binary.getRight()), at);
        Value left = operands.get(0);
        Value right = operands.get(1);
        if (op == Op.ADD && (left instanceof Value.Text || right instanceof Value.Text)) {
            return Messages.text(left, at).followedBy(Messages.text(right, at));
        }
        if ((op == Op.EQUAL || op == Op.NOT_EQUAL)
                && (right instanceof Value.Null || !(left instanceof Scalar || left instanceof Value.Text))) {
            operands.forEach(operand -> operations.assumeNotNull(operand, at));
            Expr same = ImplicitMembers.same(left, right, at);
            return Scalar.of(op == Op.EQUAL ? same : Exprs.not(same));
        }
        // A fault belongs to the line of its operator, which lies between the operands.
        Location operator = op.isDivision() ? frame.at(binary.getRight()) : at;
        return operations.arithmetic().binary(op, ValueKinds.scalar(left, at), ValueKinds.scalar(right, at), operator);
    }

    private Value unary(UnaryExpr.Operator operator, Scalar operand, Location at) {
        return switch (operator) {
            case PLUS -> operations.arithmetic().promote(operand, at);
            case MINUS -> operations.arithmetic().negate(operand, at);
            case BITWISE_COMPLEMENT -> operations.arithmetic().complement(operand, at);
            default ->
                Scalar.of(Exprs.not(ValueKinds.condition(operand, at)))
                        .constantIf(operand.isConstant())
                        .decidedIf(operand.isDecided());
        };
    }

    private Value element(ArrayAccessExpr access, Location at) {
        Value.View array = ValueKinds.array(frame.evaluate(access.getName()), at);
        return operations.arrays().read(array, ValueKinds.index(frame.evaluate(access.getIndex()), at), at);
    }

    private Value cast(CastExpr cast, Location at) {
        JavaType type = frame.types().require(cast.getType());
        if (type instanceof JavaType.Primitive primitive) {
            return operations.conversions().cast(frame.scalar(cast.getExpression()), primitive.type(), at);
        }

        Value value = frame.evaluate(cast.getExpression());
        if (!value.isInstance()) return operations.conversions().assign(value, type, at);
        return frame.patterns().isInstance(value, type, at)
                ? value.as(type)
                : ValueKinds.failedCast(frame.emitter(), value, type, at);
    }

    /** The operands assign an array themselves, and give the choice a number in its place. */
    private Value conditional(ConditionalExpr choice) {
        Location at = frame.at(choice.getCondition());
        ArrayVariable array = operations.references().declare("?:", "choice", null, frame.at(choice));
        List<Value> operands = new ArrayList<>();
        BiFunction<Map<String, Supplier<Value>>, Expression, Value> operand = (bindings, expression) -> {
            Value value = frame.locals().with(bindings, () -> frame.evaluate(expression));
            operands.add(value);
            if (!(value instanceof Value.View view)) return value;
            array.assign(view, at);
            return Scalar.of(Constant.ZERO);
        };
        Value result = frame.emitter()
                .deciding(
                        at,
                        () -> frame.patterns().test(choice.getCondition()),
                        test -> operations
                                .choices()
                                .choose(
                                        test.value(),
                                        () -> operand.apply(test.whenTrue(), choice.getThenExpr()),
                                        () -> operand.apply(test.whenFalse(), choice.getElseExpr()),
                                        at));
        if (operands.stream().noneMatch(Value.View.class::isInstance)) return result;
        if (!operands.stream().allMatch(Value.View.class::isInstance)) throw ValueKinds.differentClasses(at);
        return array.last(at);
    }

    private Value create(ObjectCreationExpr creation, Location at) {
        if (creation.getAnonymousClassBody().isPresent() || creation.hasScope()) throw Problem.ALLOCATION.at(at);
        String owner = frame.types().className(creation.getType(), at);
        Throws exceptions = new Throws(frame);
        if (exceptions.creates(owner)) return exceptions.create(owner, creation.getArguments(), at);
        if (!(frame.scope().javaType(owner, List.of()) instanceof JavaType.RecordType)) throw Problem.ALLOCATION.at(at);
        MethodChoice dispatch = new MethodChoice(frame, at);
        return dispatch.withArguments(
                () -> dispatch.construct(owner, frame.evaluateInOrder(creation.getArguments(), at)));
    }

    /** In a method of an interface, {@code this} has the interface's type, which chooses other overloads. */
    private Value self(Location at) {
        Value self = frame.self();
        String owner = frame.method().owner();
        if (self != null && self.javaType().toString().equals(owner)) return self;
        if (self == null || !self.isInstance()) throw Problem.INSTANCE_STATE.at(at, "`this` here");
        return self.as(frame.scope().javaType(owner, List.of()));
    }
}
