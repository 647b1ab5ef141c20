package dev.kernelsmith.processor.source.calls;

import com.github.javaparser.ast.expr.BinaryExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.stmt.ThrowStmt;
import dev.kernelsmith.processor.diagnostic.Location;
import dev.kernelsmith.processor.front.calls.Exceptions;
import dev.kernelsmith.processor.front.calls.Sketches;
import dev.kernelsmith.processor.front.model.JavaMethod;
import dev.kernelsmith.processor.front.model.Value;
import dev.kernelsmith.processor.source.Frame;
import dev.kernelsmith.processor.source.parse.Syntax;
import java.util.List;
import java.util.function.Supplier;

/** Translates {@code throw}. Whatever only goes into the exception is never refused, but at worst sketched. */
public final class Throws {
    private final Frame frame;

    public Throws(Frame frame) {
        this.frame = frame;
    }

    public void statement(ThrowStmt statement, Location at) {
        frame.operations().messages().raise(describe(statement.getExpression()), at);
    }

    /** {@return whether {@code new} of this class is {@link #create}} */
    public boolean creates(String className) {
        return frame.translation().isThrowing()
                && new Callees(frame.translation(), frame.scope()).isException(className);
    }

    /** {@return a new exception} */
    public Value create(String className, List<Expression> operands, Location at) {
        List<Value> arguments = describe(operands, at);
        String binaryName = frame.scope().binaryName(className);
        if (className.startsWith("java.")) return Exceptions.ofJdk(binaryName, arguments);
        List<JavaMethod> constructors = frame.scope().methods(className, JavaMethod.CONSTRUCTOR);
        return frame.translation()
                .attempt(() -> new MethodChoice(frame, at).call(constructors, "new " + className, null, arguments))
                .orElseGet(() -> Sketches.ofException(binaryName, arguments));
    }

    private List<Value> describe(List<Expression> operands, Location at) {
        return frame.emitter()
                .inOrder(
                        at,
                        operands.stream()
                                .<Supplier<Value>>map(each -> () -> describe(each))
                                .toList());
    }

    private Value describe(Expression expression) {
        return frame.translation()
                .attempt(() -> frame.evaluate(expression))
                .orElseGet(() -> sketch(Syntax.bare(expression)));
    }

    private Value sketch(Expression expression) {
        Location at = frame.at(expression);
        if (expression instanceof MethodCallExpr call)
            return Sketches.ofCall(
                    call.getScope().map(scope -> scope + ".").orElse("") + call.getName(),
                    describe(call.getArguments(), at));
        if (expression instanceof BinaryExpr sum && joinsText(sum)) {
            List<Value> operands = describe(List.of(sum.getLeft(), sum.getRight()), at);
            return Sketches.of(operands.get(0)).followedBy(Sketches.of(operands.get(1)));
        }
        return Sketches.ofCode(expression.toString());
    }

    private static boolean joinsText(Expression expression) {
        return expression.isStringLiteralExpr()
                || (Syntax.bare(expression) instanceof BinaryExpr sum
                        && sum.getOperator() == BinaryExpr.Operator.PLUS
                        && (joinsText(sum.getRight()) || joinsText(sum.getLeft())));
    }
}
